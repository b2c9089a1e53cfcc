package cli

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/shot"
)

// Flags returns the arguments that reproduce a picture exactly. Unless they are to be full, they leave defaults out.
func (o *Options) Flags(spec *shot.Spec, full bool) []string {
	args := o.WorldFlags()
	add := func(name, value string, needed bool) {
		if needed {
			args = append(args, "--"+name, value)
		}
	}
	toggle := func(name string, on bool) {
		if on {
			args = append(args, "--"+name)
		}
	}
	usual, angles := shot.Default(), spec.Pose.Angles
	add("seed", fmt.Sprint(o.Seed), true)
	add("pose-4d", fmt.Sprintf("%v,%s,%s", spec.Pose.Eye, parse.Plain(spec.Yaw), parse.Plain(spec.Pitch)), true)
	add("slice-tilt", parse.FormatAngle(angles.ZW), true)
	add("slice-tilt-xw", parse.FormatAngle(angles.XW), true)
	add("slice-tilt-yw", parse.FormatAngle(angles.YW), angles.YW != 0)
	add("time-of-day", parse.Plain(spec.Hour), true)
	add("size", fmt.Sprintf("%dx%d", spec.Width, spec.Height), true)
	add("radius", fmt.Sprint(spec.Radius), spec.Radius > 0 && (full || spec.InStudio() || spec.Radius != usual.Radius))
	add("fov", parse.Plain(spec.Fov), full || spec.Fov != usual.Fov)
	add("screenshot-after", fmt.Sprint(spec.Clock), full || spec.Clock != 0)
	add("quality", shot.QualityNames[spec.Quality], full || spec.Quality != usual.Quality)
	for e, scale := range spec.Scales {
		add(shot.Effects[e].Name, parse.Plain(scale.Value), scale.Given)
	}
	add("weather", parse.Plain(spec.Weather.Value), spec.Weather.Given)
	add("supersample", fmt.Sprint(spec.Samples), spec.Samples > 1)
	toggle("ortho", spec.Ortho)
	add("ortho-span", parse.Plain(spec.Span), spec.Ortho)
	toggle("transparent", spec.Transparent)
	toggle("exact", spec.Exact)
	toggle("legend", spec.Legend)
	toggle("cubes", spec.Cubes)
	toggle("wireframe", spec.Wireframe)
	toggle("naive-mesh", o.Naive)
	return args
}

// SheetFlags returns the arguments that make a picture the sheet that was asked for.
func (o *Options) SheetFlags() []string {
	args := []string{"--sheet", clip.Kinds[*o.sheet], "--grid", fmt.Sprintf("%dx%d", o.columns, o.rows), "--sweep-plane", clip.Planes[o.plane]}
	if o.span != "" {
		args = append(args, "--sweep", o.span)
	}
	if o.distance > 0 {
		args = append(args, "--orbit-distance", parse.Plain(o.distance))
	}
	return args
}

// replaces lists, for a flag of the command line, those of a picture's settings that it makes void.
var replaces = map[string][]string{
	"view":    {"pose-4d", "slice-tilt", "slice-tilt-xw", "slice-tilt-yw", "time-of-day", "weather"},
	"pose-at": {"pose-4d"},
	"array":   {"threshold", "values"},
	"sheet":   {"sweep", "sweep-plane"},
	"clip":    {"sheet", "grid", "sweep", "sweep-plane"},
}

// stored is what came from a picture's or a save's settings, and not from the command line.
type stored struct {
	read, pose, span bool
	angles           hyper.Angles
}

// Over returns the options that the same command line gives on top of a picture's or a save's settings. Those may only say what
// the picture shows: a stranger's PNG cannot have a file written or a script run.
func (o *Options) Over(settings []string, from string) (*Options, error) {
	over := defaults()
	err := over.read(settings, func(f flag, pictorial bool) (bool, error) {
		if !pictorial {
			return false, fmt.Errorf("--%s has no place there", f.name)
		}
		for name, void := range replaces {
			if o.given[name] && slices.Contains(void, f.name) {
				return false, nil
			}
		}
		return true, nil
	})
	if err != nil {
		// It is the file that is at fault, not the command line.
		return nil, fmt.Errorf("cannot take the settings from %q: %s", from, err.Error())
	}
	// Only what was typed can be at odds with the rest, or ask for a screenshot.
	over.stored = stored{true, over.pose4D != nil, over.given["ortho-span"], hyper.Angles{}}
	for i, angle := range [...]*hyper.Angle{&over.stored.angles.ZW, &over.stored.angles.XW, &over.stored.angles.YW} {
		if over.angles[i] != nil {
			*angle, over.angles[i] = *over.angles[i], nil
		}
	}
	clear(over.given)
	if err = over.finish(o.args); err == nil && !over.Batch() {
		over.sheet = nil
		over.edit(func(s *shot.Spec) { s.Transparent, s.Samples = false, 1 })
	}
	return over, err
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Command returns a line that this system's shell reads as hypercut with those arguments.
func Command(args []string) string {
	words := []string{"hypercut"}
	for _, word := range args {
		switch {
		case plainWord.MatchString(word):
		case runtime.GOOS == "windows":
			word = `"` + word + `"`
		default:
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}
