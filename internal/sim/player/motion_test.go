package player

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

var start = slice.Pose{
	Eye:    hyper.Cell{-1e9, 70, 12, 3}.Corner(),
	Angles: hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(-2)},
}

func TestAnEasedTurnIsExact(t *testing.T) {
	p, by := begin(t, level, start), hyper.Angles{ZW: 3 * action.Notch, XW: -action.Notch}
	p.Turn(by, hyper.Angles{})
	p.run("wait 0.1")
	if p.Pose == start || p.Pose == start.Turn(by) || p.Between(0.5).Pose == p.Pose || p.Between(0).Pose != p.motion.before {
		t.Errorf("the turn is not eased, or not drawn between steps: %v", p.Pose)
	}
	p.run("wait 1")
	if p.Pose != start.Turn(by) {
		t.Errorf("it reached %v", p.Pose)
	}
	p.Turn(hyper.Angles{}.Sub(by), hyper.Angles{})
	p.run("wait 1")
	if p.Pose != start {
		t.Errorf("it came back to %v", p.Pose)
	}
	p.run("align")
	if p.Pose != (slice.Pose{Eye: start.Eye, Angles: hyper.Angles{XW: -hyper.QuarterTurn}}) {
		t.Errorf("it aligned to %v", p.Pose)
	}
}

func TestFlightKeepsTheCutAndTravelReverses(t *testing.T) {
	p := begin(t, level, start)
	p.run("look 31,0; hold forward 0.5")
	if p.Pose.Eye == start.Eye || p.Pose.Cut() != start.Cut() || p.Between(0.3).Pose.Cut() != start.Cut() {
		t.Errorf("it flew to %v", p.Pose)
	}
	p.run("wait 2")
	there := p.Pose
	p.run("hold ana 1")
	if p.Pose.Cut() == there.Cut() {
		t.Error("E does not travel")
	}
	p.run("hold kata 1")
	if p.Pose != there {
		t.Errorf("Q came back to %v", p.Pose)
	}
	p.run("wait 1; turn xw 1; travel 9; hold forward 1; cut-before; cut-before")
	if p.Pose.Cut() != there.Cut() {
		t.Error("Backspace does not return to the very cut")
	}
	p.Locked, there = true, p.Pose
	p.Turn(start.Angles, start.Angles)
	p.run("hold ana+turn-zw 1")
	if p.Pose != there || p.try("travel 1") == nil {
		t.Errorf("locked, it went to %v", p.Pose)
	}
}

func (p subject) feet() float64 { return (p.Pose.Eye[hyper.Y] - body.EyeHeight).Float() }

func TestWalking(t *testing.T) {
	compound := hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(0.45)}
	for _, shape := range []string{"prisms", "cubes"} {
		p := begin(t, level, slice.Pose{Eye: hyper.Cell{0, 300, 0, 0}.Centre(), Angles: compound})
		p.run("shape " + shape + "; mode walk; wait 9")
		if p.feet() != 10 {
			t.Fatalf("%s: it fell to %v", shape, p.feet())
		}
		p.run("hold up 0.3")
		if p.feet() < 11.1 || p.feet() > 11.5 {
			t.Errorf("%s: it jumped to %v", shape, p.feet())
		}
		walked := func(script string) float64 {
			p.run("goto 0.5,11.62,0.5,0.5; look 0,0; wait 0.1;" + script)
			return p.Pose.Eye.Sub(hyper.Cell{0, 11, 0, 0}.Centre()).Len()
		}
		if walk, sprint := walked("hold forward 2"), walked("hold forward+sprint 2"); math.Abs(walk-9) > 0.3 || sprint < 1.7*walk {
			t.Errorf("%s: in two seconds it walks %v and sprints %v", shape, walk, sprint)
		}
		walked("fill 3,10,-9,-9 30,11,9,9 sand; hold forward 2")
		if p.feet() != 11 {
			t.Errorf("%s: it stepped up to %v", shape, p.feet())
		}
		walked("undo; fill -4,2,-9,-9 4,10,9,9 water; wait 3")
		if p.feet() > 9 || p.feet() < 6 {
			t.Errorf("%s: in three seconds it sank to %v", shape, p.feet())
		}
		p.run("hold forward+up 4; wait 1")
		if p.feet() != 10 {
			t.Errorf("%s: it swam out to %v", shape, p.feet())
		}
	}
}

func TestItSlidesAlongASlantedWallAtItsTrueDistance(t *testing.T) {
	angles := hyper.Angles{ZW: hyper.Radians(0.7), XW: hyper.Radians(0.6)}
	p := begin(t, level, slice.Pose{Eye: hyper.Cell{0, 11, 0, 0}.Centre(), Angles: angles})
	p.run("fill 3,10,-30,-30 5,14,30,30 wood; mode walk; hold forward 3")
	// The wall is x = 3, and x grows by this much for each cell towards it within the cut.
	f, eye := angles.Frame(), p.Pose.Eye
	gap := (3 - eye[hyper.X].Float()) / math.Hypot(f.U[hyper.X], f.V[hyper.X])
	if along := math.Abs(eye.Sub(hyper.Cell{}.Centre()).Dot(f.V)); gap < 0.3 || gap > 0.303 || along < 2 || p.feet() != 10 {
		t.Errorf("it is %v from the wall, having slid %v", gap, along)
	}
	// Travel that brings the wall onto the player eases them aside.
	p.run("hold kata 1")
	if p.Pose.Eye[hyper.X].Float() > 2.8 || p.feet() != 10 || p.Between(1).Pose == p.Pose {
		t.Errorf("after travel it is at %v", p.Pose.Eye)
	}
}

// buried checks points of the body against the cells themselves, with none of the collision code.
func buried(p subject) bool {
	pose := p.Pose
	cut := pose.Cut()
	for i := range 15 {
		sin, cos := math.Sincos(float64(i) * 2.4)
		at := slice.Vec{0.295 * cos, []float64{-1.619, -0.7, 0.179}[i%3], 0.295 * sin}
		if i < 3 {
			at[0], at[2] = 0, 0
		}
		c := pose.Eye.Add(cut.Lift(at)).Cell()
		if p.Cubes {
			in := cut.To3D(pose.Eye).Add(at)
			c = cut.CubeCell(hyper.Cell{int64(math.Floor(in[0])), c[hyper.Y], int64(math.Floor(in[2])), 0})
		}
		if p.At(c).Opaque() {
			return true
		}
	}
	return p.feet() < edit.Floor
}

func TestAMillionRandomStepsNeverBuryThePlayer(t *testing.T) {
	const shards = 4
	jumps := []string{"cubes", "align", "turn zw 45deg", "travel -7.5", "cut-before", "home", "shape prisms", "shape prisms"}
	steps := 1_000_000 / shards
	if testing.Short() {
		steps /= 20
	}
	for shard := range int64(shards) {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(1, uint64(shard)))
			p := begin(t, terrain4d.New(uint32(shard)), slice.Pose{Eye: hyper.Cell{-shard * 1e9, 80, 77, shard * 3e8}.Corner()})
			p.run("mode walk")
			var held action.Set
			grounded, travelled := 0, 0.0
			for step := range steps {
				switch dice := rng.IntN(4000); {
				case dice < 100:
					held = action.Set(rng.Uint64()&rng.Uint64()) & action.Continuous &^ (1<<action.TurnYW | 1<<action.TurnYWBack)
				case dice < 140:
					eased := hyper.Angles{ZW: hyper.Angle(rng.Int32N(9)-4) * action.Notch}
					p.Turn(eased, hyper.Angles{XW: hyper.Angle(rng.Uint32()) >> 6})
				case dice < 170:
					// Some fail, at the limits of height.
					_ = p.try([]string{"break", "break", "place glow", "place water", "undo", "next-brush"}[dice%6])
				case dice < 178:
					// In a tight place the shape of cells cannot be changed.
					if err := p.try(jumps[dice%8]); err != nil && !errors.Is(err, errNoRoom) {
						t.Fatal(err)
					}
				case dice == 178:
					p.run("goto " + p.Pose.Eye.Add(hyper.Vec{9, -60 * rng.Float64(), 0, 0}).Cell().Corner().String())
				}
				before := p.Pose.Eye
				p.Step(held.Fully())
				if buried(p) {
					t.Fatalf("step %d: buried at %v, with cubes %v", step, p.Pose, p.Cubes)
				}
				travelled += p.Pose.Eye.Sub(before).Len()
				if p.body.Grounded {
					grounded++
				}
			}
			if grounded < steps/5 || travelled < float64(steps)/50 {
				t.Errorf("it stood for %d steps and went %.0f cells", grounded, travelled)
			}
		})
	}
}
