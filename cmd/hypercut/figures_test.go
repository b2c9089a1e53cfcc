package main

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
)

func nrgba(img image.Image, x, y int) color.NRGBA {
	return color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
}

// apart returns the largest difference of any channel.
func apart(a, b color.NRGBA) float64 {
	return max(math.Abs(float64(a.R)-float64(b.R)), math.Abs(float64(a.G)-float64(b.G)), math.Abs(float64(a.B)-float64(b.B)))
}

// countPixels returns how many within a rectangle pass a test.
func countPixels(r image.Rectangle, test func(x, y int) bool) (count int) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if test(x, y) {
				count++
			}
		}
	}
	return count
}

var white = color.NRGBA{255, 255, 255, 255}

const classic = "--world tesseract --cut vertex --sheet w --exact --ortho --look 20,-10 --background ffffff --size 750x200 "

func TestASheetStopsAtTheVertexLayersAndItsSVGHasTheLabelsAsText(t *testing.T) {
	dir := t.TempDir()
	texts := func(args ...string) (all []string) {
		t.Helper()
		if o := finish(t, program(t, dir, append(strings.Fields(classic+"--shot-file a.svg"), args...)...)); o.code != 0 {
			t.Fatal(o.stderr)
		}
		var file struct {
			Texts []string `xml:"text"`
		}
		check(t, xml.Unmarshal(read(t, dir, "a.svg"), &file))
		return file.Texts
	}
	point, tetrahedron := []string{"a point", "volume 0"}, []string{"4 faces, 6 edges, 4 corners", "volume 0.333333"}
	want := slices.Concat([]string{"depth 0", "depth 1/4", "depth 1/2", "depth 3/4", "depth 1"},
		point, tetrahedron, []string{"8 faces, 12 edges, 6 corners", "volume 1.33333"}, tetrahedron, point)
	if got := texts("--stops", "vertices"); !slices.Equal(got, want) {
		t.Errorf("the texts are %q", got)
	}
	got := texts("--stops", "0.1,3/8", "--no-caption", "--labels", `</text><script>a & b; "é, 5%"`)
	if want := []string{"</text><script>a & b", `"é, 5%"`}; !slices.Equal(got, want) {
		t.Errorf("with labels, the texts are %q", got)
	}
}

func TestAConverterDrawsAnSVGAsThePNGIs(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	const plain = " --no-caption --shadows 0 --ao 0 --shot-file a.png --svg-file a.svg"
	for _, args := range []string{
		classic + "--stops 1/4,3/8,1/2,5/8,3/4 --hidden-edges dashed",
		"--world small-stellated-120-cell --normal 1,-2,3,5 --depth 0.4 --exact --fov 40 --background ffffff --size 400x400",
		"--world 24-cell --normal 1,-2,3,5 --projection --exact --cutaway 0.5 --background ffffff --size 600x300",
	} {
		run(t, dir, args+plain)
		tool(t, dir, "rsvg-convert", "-o", "b.png", "a.svg")
		a, b := pixels(t, dir, "a.png"), pixels(t, dir, "b.png")
		inked := countPixels(a.Bounds(), func(x, y int) bool { return nrgba(a, x, y) != white })
		// The two smooth their lines differently.
		unlike := countPixels(a.Bounds(), func(x, y int) bool { return apart(nrgba(a, x, y), nrgba(b, x, y)) > 64 })
		t.Logf("%d of %d pixels differ", unlike, inked)
		if a.Bounds() != b.Bounds() || inked < 10000 || unlike > inked/100 {
			t.Errorf("%s: they are not alike", args)
		}
	}
}

func TestAFigureHasItsBackgroundItsEdgesAndItsOpacity(t *testing.T) {
	dir := t.TempDir()
	// This is a cube of 80 pixels a side, face on, whose back edges are behind its front ones.
	const cube = "--world tesseract --resolution 16 --smooth --ortho --ortho-span 24 --look 0,0 --size 160x120 --background 102030 "
	shoot := func(args string) image.Image {
		run(t, dir, cube+args+" --shot-file a.png")
		return pixels(t, dir, "a.png")
	}
	background, red := color.NRGBA{0x10, 0x20, 0x30, 255}, color.NRGBA{255, 0, 0, 255}
	bare := shoot("")
	if solid := countPixels(bare.Bounds(), func(x, y int) bool { return nrgba(bare, x, y) != background }); solid != 80*80 {
		t.Errorf("%d pixels are not the background", solid)
	}
	edged := shoot("--edge-colour ff0000 --edge-width 6")
	width := countPixels(image.Rect(0, 60, 80, 61), func(x, y int) bool { return edged.At(x, y) != bare.At(x, y) })
	if width < 6 || width > 8 {
		t.Errorf("an edge is %d pixels wide", width)
	}
	if got := nrgba(edged, 40, 60); got != red {
		t.Errorf("an edge is %v", got)
	}
	if got := nrgba(shoot("--opacity 0"), 80, 60); got != background {
		t.Errorf("with no opacity the middle is %v", got)
	}
	if got := nrgba(shoot("--opacity 0.3"), 80, 60); apart(got, background) < 15 || apart(got, nrgba(bare, 80, 60)) < 15 {
		t.Errorf("with a little the middle is %v", got)
	}
	inRed := func(img image.Image) int {
		return countPixels(img.Bounds(), func(x, y int) bool { c := nrgba(img, x, y); return c.R > 150 && c.G < 80 && c.B < 110 })
	}
	const turned = "--look 30,-20 --edge-colour ff0000 --edge-width 2"
	if seen, all := inRed(shoot(turned)), inRed(shoot(turned+" --hidden-edges dashed")); all < seen*21/20 || all > seen*13/10 {
		t.Errorf("the edges that show have %d pixels, and with the dashed ones %d", seen, all)
	}
}

func TestACaptionIsBesideTheSolidOrLeftOut(t *testing.T) {
	dir := t.TempDir()
	for span, fits := range map[int]bool{60: true, 17: false} {
		args := fmt.Sprint("--world tesseract --resolution 16 --exact --look 0,0 --size 400x400 --ortho --ortho-span ", span)
		run(t, dir, args+" --shot-file a.png")
		run(t, dir, args+" --no-caption --shot-file b.png")
		if samePixels(t, dir, "a.png", "b.png") == fits {
			t.Errorf("at a span of %d, a caption is drawn: %v", span, !fits)
		}
	}
}

func TestAFigureIsMadeAgainFromItsPicture(t *testing.T) {
	dir := t.TempDir()
	for _, args := range []string{
		classic + "--stops vertices --labels a;b;c;d;e --legend --opacity 0.6",
		"--world great-120-cell --fill solid --colour-by layer --cut edge --depth 0.3 --projection --edge-width 0.5 --size 200x100",
		"--world ball --smooth --quality low --depth 0.1 --transparent --size 64x64",
	} {
		run(t, dir, args+" --shot-file a.png")
		run(t, dir, "--from a.png --threads 1 --shot-file b.png")
		wantSame(t, dir, "a.png", "b.png")
		run(t, dir, "--from a.png --smooth=false --resolution 16 --shot-file c.png")
		wantDifferent(t, dir, "a.png", "c.png")
	}
}

func TestAPictureKeepsItsNamedCutForAnotherShapeOrSize(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "--world tesseract --cut vertex --depth 1/4 --exact --size 32x32 --shot-file a.png")
	for args, want := range map[string]string{
		"--resolution 6":   "4 faces, 6 edges, 4 corners, volume 72\n",
		"--cut edge":       "5 faces, 9 edges, 6 corners",
		"--world 600-cell": "60 faces, 90 edges, 32 corners",
		"--slice-w 48":     "8 faces, 12 edges, 6 corners",
	} {
		if got := run(t, dir, "--from a.png --shot-file b.svg "+args); !strings.HasPrefix(got, want) {
			t.Errorf("with %s: %s", args, got)
		}
	}
}

func TestStopsPassThroughTheVerticesAtAnySize(t *testing.T) {
	for _, resolution := range []int{2, 97} {
		const sheet = "--world 600-cell --cut vertex --sheet w --stops vertices --exact --shot-file a.svg"
		out := run(t, t.TempDir(), fmt.Sprint(sheet, " --resolution ", resolution))
		var corners []string
		for line := range strings.Lines(out) {
			corners = append(corners, strings.Fields(line)[4])
		}
		// Each layer's own vertices, and where the edges that skip it cross.
		if got := strings.Join(corners, " "); got != "0 12 32 72 42 72 32 12 0" {
			t.Errorf("at %d cells the corners are %s", resolution, got)
		}
	}
}

func TestAWindowStartsSmoothAndGoesThroughTheShapes(t *testing.T) {
	d := newDesktop(t)
	g := d.start("--world 24-cell --resolution 16 --slice-tilt 0.3")
	g.wantFromToRepeat(g.until("the start", func(c command) bool { return c.has("--smooth") }))
	g.xdo("key", "p")
	g.until("sections", func(c command) bool { return !c.has("--smooth") && !c.has("--cubes") })
	g.xdo("key", "p")
	g.until("cubes", func(c command) bool { return c.has("--cubes") })
	g.xdo("key", "p", "key", "x", "key", "j")
	g.wantFromToRepeat(g.until("a figure", func(c command) bool { return c.has("--exact") && c.has("--projection") && !c.has("--cubes") }))
	g.console("set 0,0,0,0 gold")
	g.until("an edit", func(c command) bool { return !c.has("--smooth") && !c.has("--exact") })
	g.quit()
}
