package surface

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// cube returns the faces of one from the origin to 100 along each axis.
func cube() slice.Solid {
	cut := slice.Through(hyper.Point{}, hyper.Angles{})
	return cut.Solid(hyper.Region{Max: hyper.Cell{100, 100, 100, 1}}, hyper.Point{})
}

// weld makes a surface of some faces, with a grain of 1.
func weld(t *testing.T, faces slice.Solid) *Surface {
	t.Helper()
	w := welder{grain: 1}
	for _, face := range faces {
		w.addPolygon(face, stone)
	}
	s, err := w.finish()
	if err != nil {
		t.Fatal(err)
	}
	judge(t, s)
	return s
}

func TestCornersOnEitherSideOfARoundingBoundaryAreWelded(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 0))
	// The second offset is also on the boundary of a bucket.
	for _, offset := range []float64{0.5, 31.5} {
		faces := cube()
		for _, face := range faces {
			for i := range 3 * len(face) {
				face[i/3][i%3] += offset + 1e-6*(rng.Float64()-0.5)
			}
		}
		if s := weld(t, faces); len(s.Corners) != 8 {
			t.Errorf("at %v a cube has the corners %v", offset, s.Corners)
		}
	}
}

func TestCornersInLineAreMendedWithoutMovingAny(t *testing.T) {
	var faces slice.Solid
	for _, face := range cube() {
		var withMiddles slice.Polygon
		for i, corner := range face {
			withMiddles = append(withMiddles, corner, corner.Add(face[(i+1)%len(face)]).Scale(0.5))
		}
		faces = append(faces, withMiddles)
	}
	s := weld(t, faces)
	for _, corner := range s.Corners {
		if !slices.Contains(slices.Concat(faces...), corner) {
			t.Errorf("a corner has moved to %v", corner)
		}
	}
	if math.Abs(s.Volume()-1e6) > 1e-6 {
		t.Errorf("it holds %v", s.Volume())
	}
}

func TestASheetOfNoThicknessLeavesNoFinOnASolid(t *testing.T) {
	for turn := range 6 {
		// The sheet stands on an edge of the cube, and its two sides start at different corners.
		front := slice.Polygon{{0, 0, 0}, {100, 0, 0}, {100, -70, -70}, {0, -70, -70}}
		back := slices.Concat(front[turn%4:], front[:turn%4])
		slices.Reverse(back)
		faces := slices.Insert(cube(), turn, front)
		if s := weld(t, append(faces, back)); s.Count != 12 {
			t.Errorf("case %d: the cube has %d triangles", turn, s.Count)
		}
	}
}

func TestAGapOfNoThicknessDoesNotSplitASolid(t *testing.T) {
	faces := cube()
	for _, face := range cube() {
		for i := range face {
			face[i][0] += 100 + 1e-6
		}
		faces = append(faces, face)
	}
	if s := weld(t, faces); s.Shells != 1 || s.Count != 20 {
		t.Errorf("it has %d shells and %d triangles", s.Shells, s.Count)
	}
}
