package render

import (
	"bytes"
	"fmt"
	"image/color"
	"log/slog"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/render/internal/glsl"
)

// ballAlongX returns a quick frame of a ball, on the cut whose normal is along x.
func ballAlongX(t *testing.T) (*resident.Sight, *scene.Frame) {
	shot := atQuality(tiny(small(hyper.Point{}, hyper.Angles{XW: hyper.Degrees(90)}, 0, 0)), config.Low)
	ball, shot := openShape(t, 4, inBall, shot)
	return ball.settle(t, shot, true)
}

// folderWith returns the embedded shaders, with others in place of some.
func folderWith(others glsl.Files) fstest.MapFS {
	folder := fstest.MapFS{}
	for _, files := range []glsl.Files{glsl.Embedded(), others} {
		for name, text := range files {
			folder[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	return folder
}

// faultWith draws a frame with other shaders, on a renderer of its own.
func faultWith(t *testing.T, others glsl.Files, sight *resident.Sight, f *scene.Frame) string {
	withChecks(t)
	onGL(t, func() error {
		_, err := renderer.UseShaders(folderWith(others))
		return err
	})
	return fmt.Sprint(faultIn(t, sight, f))
}

func TestChecksFindEachKindOfFaultEvenWhereItIsHidden(t *testing.T) {
	slow(t)
	sight, f := ballAlongX(t)
	// The first pass over a whole target is the quickest to reach. Its uGrowth is 0.005, and its uStep 0.
	const pixel = "#include \"frame\"\nuniform sampler2D uSource; uniform int uStep; const float TWO[2] = float[](1.0, 2.0);\n" +
		"out vec2 oValue;\nvoid main() { float zero = float(uStep), one = zero + 1.0;\n%s\n}"
	for statement, want := range map[string]string{
		"oValue = clamp(normalize(vec2(zero)), 0.0, 1.0);":          ":5: normalize",
		"oValue = normalize(vec2(zero) + 1e-20);":                   ":5: normalize",
		"oValue = vec2(2.0 * one / (one - 1.0) > 0.0);":             ":5: a divisor",
		"oValue = vec2(1.0); oValue /= one - one;":                  ":5: a divisor",
		"oValue = vec2(3 + -(uStep + 1) * 2 % 3);":                  ":5: a dividend",
		"oValue = vec2(1 << uStep + 32);":                           ":5: a shift",
		"oValue = vec2(TWO[uStep + 2]);":                            ":5: an index",
		"oValue = vec2(pow(zero, zero));":                           ":5: pow",
		"oValue = vec2(pow(-one, 2.0));":                            ":5: pow",
		"oValue = vec2(sqrt(-one));":                                ":5: sqrt",
		"oValue = vec2(acos(one + uGrowth));":                       ":5: acos",
		"oValue = vec2(atan(zero, zero));":                          ":5: atan",
		"oValue = vec2(mix(1.0, exp(100.0 * one), zero));":          ":5: exp",
		"oValue = vec2(min(1.0, (1e30 + one) * (1e30 - one)));":     ":5: min",
		"oValue = texelFetch(uSource, ivec2(0, COVER_SIZE), 0).xy;": ":5: texelFetch",
		"oValue.x = one;":                                           ":3: oValue is unset",
	} {
		t.Run(statement, func(t *testing.T) {
			got := faultWith(t, glsl.Files{"skyline.frag": fmt.Sprintf(pixel, statement)}, sight, f)
			if !strings.HasPrefix(got, "the sky-light pass: skyline.frag"+want) {
				t.Error(got)
			}
		})
	}
}

func TestChecksFindFaultsInTheRealShaders(t *testing.T) {
	slow(t)
	sight, f := ballAlongX(t)
	f.Look.AO = 1
	for _, c := range []struct{ name, file, old, new, want string }{
		{"the sky's normal", "common.glsl", "max(dot(axis, axis), 1e-30)", "dot(axis, axis)", "the ao pass: common.glsl:"},
		{"a lost vertex", "section.vert", "vSurface = ", "gl_Position.x *= 1e30 / uGrowth * 1e30; vSurface = ", "gl_Position"},
		{"a vertex's output", "section.vert", "vSurface = ", "int unused = ", "vSurface is unset"},
		{"too much for a half float", "scatter.frag", "3.5)), 1.0)", "3.5)), 7e4)", "oColour is unset, too large"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := faultWith(t, glsl.Files{c.file: strings.Replace(glsl.Embedded()[c.file], c.old, c.new, 1)}, sight, f)
			if !strings.Contains(got, c.want) {
				t.Error(got)
			}
		})
	}
}

func TestChecksChangeNoPixelAndRefuseBadInputs(t *testing.T) {
	slow(t)
	sight, f := ballAlongX(t)
	stamped := func() (picture frame) {
		onGL(t, func() error {
			if err := renderer.Draw(sight, f); err != nil {
				return err
			}
			var c canvas.Canvas
			c.Begin(f.Output.Width, f.Output.Height)
			c.Rect(0, 0, 8, 4, color.NRGBA{R: 255, A: 255})
			err := renderer.Stamp(&c)
			picture.RGBA = renderer.Pixels()
			return err
		})
		return picture
	}
	unchecked := stamped()
	withChecks(t)
	unlit := *sight
	unlit.Light = nil
	if got := fmt.Sprint(faultIn(t, &unlit, f)); !strings.Contains(got, "which nothing has written") {
		t.Errorf("with no lamps' light: %s", got)
	}
	if n := stamped().differences(unchecked); n > 0 {
		t.Errorf("%d pixels differ", n)
	}
	f.Sky.Sun[0] = math.NaN()
	if got := fmt.Sprint(faultIn(t, sight, f)); !strings.Contains(got, "uSun is [NaN") {
		t.Errorf("with no sun: %s", got)
	}
}

func TestTheDriversWholeLogIsShownWithOurFilesAndLines(t *testing.T) {
	sight, f := ballAlongX(t)
	withNewRenderer(t)
	var logged bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))
	const mistakes = 400
	wind := "// The first line is right.\n"
	for i := range mistakes {
		wind += fmt.Sprintf("float f%d() { return missing%[1]d; }\n", i)
	}
	onGL(t, func() error {
		_, err := renderer.UseShaders(folderWith(glsl.Files{"wind.glsl": wind}))
		return err
	})
	got := fmt.Sprint(faultIn(t, sight, f))
	if !strings.Contains(got, "section.vert does not compile: wind.glsl:2: ") || !strings.Contains(got, "missing0") {
		t.Error(got)
	}
	if !strings.Contains(logged.String(), fmt.Sprintf("wind.glsl:%d: ", mistakes+1)) {
		t.Errorf("the last mistake is not among the %d bytes that were logged", logged.Len())
	}
}
