package cache

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/slice"
)

// hollow stands for a stream's stacks, so that trees of any size cost nothing to fill.
func hollow(v *FarView, s *Stream, pose slice.Pose, radius float64, far Far, keep func(*branch) bool) {
	reaches := far.reaches(radius, pose.Angles)
	var all tree
	all.set(pose, far.top(), far.Distance, &reaches, ExtentOf(s.source))
	s.stacks = index{}
	for i := range all.branches {
		if b := &all.branches[i]; keep(b) {
			s.stacks.set(b.Node, &Stack{Node: b.Node})
		}
	}
	s.stats.Epoch++
	v.Update(s, pose, radius, far, Settled)
}

func idleStream(t *testing.T) *Stream {
	s := New(hyper.FuncSource{Low: 0, High: 64}, Config{})
	t.Cleanup(s.Close)
	return s
}

// shown is a view's patches by their stacks.
type shown map[Node]Patch

func shownBy(v *FarView) shown {
	all := shown{}
	for _, patches := range v.Patches {
		for _, p := range patches {
			all[p.Stack.Node] = p
		}
	}
	return all
}

// at returns the patches that a pixel with some number shows at a point.
func (s shown) at(p hyper.Point, number uint8) (found []Patch) {
	for level := range detail.Level(detail.Levels) {
		if patch, ok := s[NodeOf(KeyOf(p.Cell()), level)]; ok && patch.From <= number && number < patch.To {
			found = append(found, patch)
		}
	}
	return found
}

// landPose returns a random pose whose eye is within the heights of an idle stream's world.
func landPose(rng *rand.Rand) (pose slice.Pose) {
	pose.Eye, pose.Angles = testenv.RandomPose(rng)
	pose.Eye[hyper.Y] = 30 * hyper.Unit
	pose.Angles.YW /= 16
	return pose
}

func TestExactlyOnePatchShowsEverywhereWhateverHasArrived(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(3, 3)), idleStream(t)
	for i := range 60 {
		var v FarView
		pose, far := landPose(rng), Far{Distance: 100 + 3000*rng.Float64(), Fineness: 40 + 30*rng.Float64()}
		lost := []float64{0, 0.002, 0.1}[i%3]
		hollow(&v, s, pose, 48, far, func(b *branch) bool { return b.parent < 0 || rng.Float64() >= lost })
		if v.Horizon != far.Distance || lost == 0 && !v.IsComplete() {
			t.Fatalf("%+v: the horizon is at %v of %v", pose, v.Horizon, far.Distance)
		}
		all, cut := shownBy(&v), pose.Cut()
		for range 400 {
			sin, cos := math.Sincos(7 * rng.Float64())
			distance := 0.999 * far.Distance * math.Pow(rng.Float64(), 3)
			p := pose.Eye.Add(cut.Lift(slice.Vec{cos * distance, 0, sin * distance}).Sub(cut.Frame().N.Scale(cut.Distance(pose.Eye))))
			found := all.at(p, uint8(rng.IntN(Shares)))
			if len(found) != 1 || distance < v.Detail() && found[0].Stack.Level != 0 {
				t.Fatalf("%+v, with %v lost: at %v, %.0f away, the patches are %+v", pose, lost, p, distance, found)
			}
		}
	}
}

func TestSightPassesOnlyToCoarserPatchesAndThoseHaveSeams(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(4, 4)), idleStream(t)
	changes := 0
	for range 30 {
		var v FarView
		pose := landPose(rng)
		hollow(&v, s, pose, 16+100*rng.Float64(), Far{Distance: 900, Fineness: 48}, func(*branch) bool { return true })
		all, cut := shownBy(&v), pose.Cut()
		for range 20 {
			sin, cos := math.Sincos(7 * rng.Float64())
			number, level, last := uint8(rng.IntN(Shares)), detail.Level(0), KeyOf(pose.Eye.Cell())
			for distance := 0.37; distance < 890; distance += 0.5 {
				offset := cut.Lift(slice.Vec{cos * distance, 0, sin * distance}).Sub(cut.Frame().N.Scale(cut.Distance(pose.Eye)))
				patch := all.at(pose.Eye.Add(offset), number)[0]
				// A step may cut the corner of the patch that has the seam.
				key := KeyOf(pose.Eye.Add(offset).Cell())
				moved := hyper.Cell{int64(key[0] - last[0]), int64(key[1] - last[1]), int64(key[2] - last[2])}.Vec()
				last = key
				if patch.Stack.Level < level || patch.Stack.Level > level && !patch.Seamed && moved.Len() == 1 {
					t.Fatalf("%+v: at %.1f, sight goes from level %d to %+v of level %d", pose, distance, level, patch, patch.Stack.Level)
				}
				changes += int(patch.Stack.Level - level)
				level = patch.Stack.Level
			}
		}
	}
	if changes < 1000 {
		t.Errorf("only %d changes of level were seen", changes)
	}
}

func TestAWalkerSeesEachPatchBlendInAStepAtATime(t *testing.T) {
	var v FarView
	s, far := idleStream(t), Far{Distance: 700, Fineness: 56}
	pose := slice.Pose{Eye: hyper.Cell{-5, 30, -900, 77}.Centre(), Angles: hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(2)}}
	var before shown
	steps := 0
	for range 80 {
		pose = pose.Walk(slice.Vec{0.3, 0, 0.4})
		hollow(&v, s, pose, 64, far, func(*branch) bool { return true })
		now := shownBy(&v)
		for node, p := range now {
			// At the horizon the fog hides what comes into range.
			was := before[node]
			gain := int(p.To-p.From) - int(was.To-was.From)
			if before != nil && gain > 1 && v.tree.distanceTo(node) < 690 {
				t.Fatalf("%+v goes from %+v to %+v in half a cell", node, was, p)
			}
			if before != nil && gain == 1 {
				steps++
			}
		}
		before = now
	}
	if steps < 100 {
		t.Errorf("only %d steps were seen", steps)
	}
}

func TestWhatArrivesBlendsInOverTime(t *testing.T) {
	var v FarView
	s, far, pose := idleStream(t), Far{Distance: 700, Fineness: 56}, slice.Pose{Eye: hyper.Cell{3, 30, 3, 3}.Centre()}
	hollow(&v, s, pose, 128, far, func(*branch) bool { return true })
	everything := shownBy(&v)
	stacks := s.stacks
	s.stacks = index{}
	hollow(&v, s, pose, 128, far, func(b *branch) bool { return b.Level > 0 || b.distance < 40 })
	if v.Detail() > 48 || v.Horizon != far.Distance {
		t.Fatalf("with little of level 0, it shows to %v and the horizon is at %v", v.Detail(), v.Horizon)
	}
	s.stacks = stacks
	s.stats.Built++
	frames := 0
	for ; !v.IsComplete() && frames < 600; frames++ {
		v.Update(s, pose, 128, far, 1.0/60)
	}
	if frames < 20 || frames > 90 || !reflect.DeepEqual(shownBy(&v), everything) {
		t.Errorf("it took %d frames to show %d of %d patches", frames, len(shownBy(&v)), len(everything))
	}
}
