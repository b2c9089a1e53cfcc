package contour_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/voxel/contour"
	"github.com/hypercut/hypercut/slice"
)

var compound = hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(-0.8), YW: hyper.Radians(0.5)}

// shapeAt returns a field that reaches 20 cells from a centre.
func shapeAt(centre hyper.Cell, f contour.Field, finest float64) *contour.Shape {
	reach := hyper.Cell{21, 21, 21, 21}
	bounds := hyper.Region{Min: centre.Sub(reach), Max: centre.Add(reach)}
	return &contour.Shape{Field: f, Bounds: bounds, Centre: centre.Corner(), Finest: finest}
}

func ballAt(centre hyper.Cell, colour func(hyper.Vec) hyper.Block) *contour.Function {
	return &contour.Function{Value: func(p hyper.Vec) float64 { return p.Sub(centre.Vec()).Len() - 20 }, Colour: colour, IsDistance: true}
}

func plain(hyper.Vec) hyper.Block { return 7 }

// surfaceOf returns a shape's triangles and their volume, and holds them to closing bit for bit.
func surfaceOf(t *testing.T, s *contour.Shape, cut slice.Cut, across int) (vertices []scene.Vertex, volume float64) {
	t.Helper()
	vertices, err := s.Surface(t.Context(), cut, across)
	if err != nil {
		t.Fatal(err)
	}
	sides := map[[2]slice.Vec]int{}
	for triangle := range slices.Chunk(vertices, 3) {
		volume += triangle[0].At().Dot(triangle[1].At().Cross(triangle[2].At())) / 6
		for k := range triangle {
			from, to := triangle[k].At(), triangle[(k+1)%3].At()
			sides[[2]slice.Vec{from, to}]++
			sides[[2]slice.Vec{to, from}]--
		}
	}
	for side, count := range sides {
		if count != 0 {
			t.Fatalf("the surface is open at %v", side)
		}
	}
	return vertices, volume
}

func TestABallsSectionHasItsVolumeAndItsNormalsAtAnyDepthAndPlace(t *testing.T) {
	for _, centre := range []hyper.Cell{{}, {-900_000, 40, 700_001, -3}} {
		for _, off := range []float64{0, -11.3, 19.8, 20.001} {
			cut := slice.Through(centre.Corner().Add(compound.Frame().N.Scale(off)), compound)
			vertices, volume := surfaceOf(t, shapeAt(centre, ballAt(centre, plain), 0), cut, 64)
			radius := math.Sqrt(max(400-off*off, 0))
			if want := 4 * math.Pi / 3 * radius * radius * radius; math.Abs(volume-want) > 0.002*want {
				t.Errorf("%v off %v it holds %v, not %v", off, centre, volume, want)
			}
			for _, v := range vertices {
				if v.Normal().Dot(v.At().Unit()) < 0.9999 {
					t.Fatalf("%v off %v, the normal at %v is %v", off, centre, v.At(), v.Normal())
				}
			}
		}
	}
}

func TestABoxKeepsItsEdgesSharp(t *testing.T) {
	region := hyper.Region{Min: hyper.Cell{-9, -12, -7, -10}, Max: hyper.Cell{11, 8, 9, 10}}
	everywhere := &contour.Function{Value: func(hyper.Vec) float64 { return -1e9 }, Colour: plain, IsDistance: true}
	shape := shapeAt(hyper.Cell{}, contour.Within(everywhere, contour.BoxOf(region)), 1)
	// The flat cuts are a hair inside the box's side at low w, and a hair outside that at high w.
	for _, cut := range []slice.Cut{
		slice.Through(hyper.Point{}, compound), slice.Through(hyper.Cell{3: -10}.Corner(), hyper.Angles{}),
		slice.Through(hyper.Cell{3: 10}.Corner(), hyper.Angles{}),
	} {
		_, volume := surfaceOf(t, shape, cut, 42)
		if want := cut.Solid(region, hyper.Point{}).Volume(); math.Abs(volume-want) > 5e-4*want {
			t.Errorf("with the normal %v it holds %v, not %v", cut.Normal(), volume, want)
		}
	}
}

func TestColoursMeetInCleanLines(t *testing.T) {
	side := func(p hyper.Vec) float64 { return p.Dot(hyper.Vec{0.6, 0, 0, 0.8}) - 3 }
	halves := func(p hyper.Vec) hyper.Block { return hyper.Block(8 + math.Copysign(1, side(p))) }
	cut := slice.Through(hyper.Point{}, compound)
	vertices, _ := surfaceOf(t, shapeAt(hyper.Cell{}, ballAt(hyper.Cell{}, halves), 1), cut, 42)
	for _, v := range vertices {
		if p := cut.Lift(v.At()); v.Block() != halves(p) && math.Abs(side(p)) > 0.05 {
			t.Fatalf("%v is %v over the line", p, side(p))
		}
	}
}

func TestSamplesGiveTheirIsosurfaceAndLeaveOutWhatIsNotANumber(t *testing.T) {
	// The elements are twice as long along z, and those above y = 0 are masked.
	samples := &contour.Samples{
		Elements: hyper.Region{Min: hyper.Cell{-21, -21, -11, -21}, Max: hyper.Cell{21, 21, 11, 21}}, Spacing: hyper.Vec{1, 1, 2, 1},
		Solid: func(n float64) bool { return n > 0 }, Ends: []float64{0}, Blur: 0.5, Strides: [4]int{1, 1 << 8, 1 << 16, 1 << 24},
		Colour: func(float64, int) hyper.Block { return 7 },
	}
	samples.Number = func(index int) float64 {
		c := samples.Elements.Min.Add(hyper.Cell{int64(index & 255), int64(index >> 8 & 255), int64(index >> 16 & 255), int64(index >> 24)})
		p := c.Vec().Add(hyper.Vec{0.5, 0.5, 0.5, 0.5})
		if p[hyper.Z] *= 2; p[hyper.Y] > 0 {
			return math.NaN()
		}
		return 18 - p.Len()
	}
	cut := slice.Through(hyper.Point{}, compound)
	vertices, volume := surfaceOf(t, shapeAt(hyper.Cell{}, samples, 0.5), cut, 64)
	if want := 2 * math.Pi / 3 * 18 * 18 * 18; math.Abs(volume/want-1) > 0.01 {
		t.Errorf("half a ball holds %v, not %v", volume, want)
	}
	for _, v := range vertices {
		if cut.Lift(v.At())[hyper.Y] < -2 && v.Normal().Dot(v.At().Unit()) < 0.999 {
			t.Fatalf("the normal at %v is %v", v.At(), v.Normal())
		}
	}
}

func TestASurfaceStopsWhenItsContextEnds(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	_, err := shapeAt(hyper.Cell{}, ballAt(hyper.Cell{}, plain), 0).Surface(ctx, slice.Through(hyper.Point{}, compound), 64)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("it gives %v", err)
	}
}
