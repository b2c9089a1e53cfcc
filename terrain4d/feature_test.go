package terrain4d

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

func TestFeaturesStayWithinTheirReach(t *testing.T) {
	s := &sampler{seed: New(3).seed}
	for kind := range kindCount {
		width := int64(1200)
		most := 60 >> kind
		if testing.Short() {
			width = min(width, 200<<kind)
			most = 1 + most/4
		}
		features := s.appendKind(nil, kind, spot{}, spot{width, width, 90 << kind})
		if len(features) == 0 {
			t.Fatalf("there is none of kind %d", kind)
		}
		for _, f := range features[:min(len(features), most)] {
			centre := spotOf(&f.Centre)
			beyond := kinds[kind].reach + 1
			offsets := hyper.Region{Min: hyper.Cell{-beyond, 0, -beyond, -beyond}, Max: hyper.Cell{beyond + 1, 1, beyond + 1, beyond + 1}}
			for c := range offsets.Cells() {
				at := spot{centre[0] + c[hyper.X], centre[1] + c[hyper.Z], centre[2] + c[hyper.W]}
				var cells stack
				f.stamp(cells[:], &at)
				if low, high := f.heights(); f.reaches(at, at) {
					fill(cells[:], low, high, hyper.Air)
				}
				if cells != (stack{}) {
					t.Fatalf("%+v draws at %v, so bricks there would clip it", f, c)
				}
			}
			if max(f.Reach[hyper.X], f.Reach[hyper.Z], f.Reach[hyper.W]) >= beyond {
				t.Fatalf("%+v reaches farther than its kind is looked for", f)
			}
		}
	}
}

func TestCrownsSeldomFloat(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, kind := range []species{oak, birch, acacia} {
		f := feature{Feature: Feature{Centre: hyper.Cell{0, 60, 0, 0}}, variant: kind}
		wood, leaves := map[hyper.Cell]bool{}, map[hyper.Cell]float64{}
		for c := range (hyper.Region{Min: hyper.Cell{-7, 0, -7, -7}, Max: hyper.Cell{8, 1, 8, 8}}).Cells() {
			var cells stack
			f.stamp(cells[:], new(spotOf(&c)))
			wood[c] = cells[60] != hyper.Air
			for _, b := range cells {
				if b == Leaves {
					leaves[c]++
				}
			}
		}
		var standing, floating float64
		for range 600 {
			angles := hyper.Angles{ZW: hyper.Radians(math.Asin(2*rng.Float64() - 1)), XW: hyper.Angle(rng.Uint32())}
			cut := slice.Pose{Angles: angles}.Travel(hyper.ToFixed(20*rng.Float64() - 10)).Cut()
			crown := 0.0
			trunk := false
			for c, n := range leaves {
				if cut.Meets(c.Region()) {
					crown += n
					trunk = trunk || wood[c]
				}
			}
			if trunk {
				standing += crown
			} else {
				floating += crown
			}
		}
		share := floating / (standing + floating)
		t.Logf("species %d: %.1f%% of the leaves seen are in a crown with no trunk", kind, 100*share)
		if !(share < 0.1) {
			t.Fail()
		}
	}
}

func TestAPatchHasABitForEveryFeatureThatMayReachIt(t *testing.T) {
	most := int64(0)
	for _, k := range kinds {
		cubes := (pitch+2*k.reach+k.grid-1)/k.grid + 1
		most += cubes * cubes * cubes
	}
	if most > 64 {
		t.Errorf("%d may reach one", most)
	}
}
