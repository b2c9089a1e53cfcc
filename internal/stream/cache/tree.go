package cache

import (
	"iter"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/slice"
)

// tree lists the stacks of all levels that a view may show. Each stack's columns are those of eight of the level before,
// its children, and it is split into them if it is within their reach.
//
// Distances are to the nearest point of a stack, along the ground and whatever the cut. A line of sight moves away from the
// eye along every axis, so by that measure it only ever passes from finer stacks to coarser ones.
type tree struct {
	// branches has the top level first. Within a level, none can hide an earlier one.
	branches []branch

	cut      slice.Cut
	extent   Extent
	distance float64
	// eye is along a Key's axes, from the corner of its cell.
	eyeCell [3]int64
	eye     [3]float64
	// The cut meets a column at the origin if its level there is from low up to high.
	low, high int64
	rise      Rise
}

// branch is a stack that the cut meets.
type branch struct {
	Node
	distance float32
	// parent is an index, or -1 at the top level.
	parent int32
	split  bool
}

// set lists the stacks for a pose, out to a distance. Each level is split a band past its children's reach.
func (t *tree) set(pose slice.Pose, top detail.Level, distance float64, r *reaches, extent Extent) {
	t.lookFrom(pose, extent)
	t.distance = distance
	t.branches = t.branches[:0]
	for root := range t.around(top) {
		if level, span := t.levelIn(root); uint64(level) < span {
			t.addMet(root, -1)
		}
	}
	for i := 0; i < len(t.branches); i++ {
		if b := &t.branches[i]; b.Level > 0 && float64(b.distance) < r[b.Level-1]*(1+blendShare) {
			b.split = true
			t.addChildren(int32(i))
		}
	}
}

func (t *tree) lookFrom(pose slice.Pose, extent Extent) {
	t.cut = pose.Cut()
	t.extent = extent
	cell := pose.Eye.Cell()
	for i, a := range Axes {
		t.eyeCell[i] = cell[a]
		t.eye[i] = pose.Eye.Sub(cell.Corner())[a]
	}
	t.rise = RiseOf(t.cut.Normal(), hyper.BrickSide)
	rise := t.cut.Normal()[hyper.Y]
	t.low = min(rise*extent.Bottom(), rise*extent.Top())
	t.high = max(rise*extent.Bottom(), rise*extent.Top())
}

// needs returns the height from which a stack must be known.
func (t *tree) needs(node Node) int32 {
	if node.Level > 0 || t.low == t.high {
		return 0
	}
	low, _ := t.rise.Heights(t.cut.Level(node.Brick(t.extent.Base).Min()))
	return int32(min(max(low, 0), t.extent.Top()-t.extent.Bottom()))
}

// around yields a level's stacks that may be within its core, outward from the eye.
func (t *tree) around(level detail.Level) iter.Seq[Node] {
	const reach = coreRadius / hyper.BrickSide
	const width = 2*reach + 1
	centre := NodeOf(KeyOf(hyper.Cell{t.eyeCell[0], 0, t.eyeCell[1], t.eyeCell[2]}), level)
	return func(yield func(Node) bool) {
		for n := range int32(width * width * width) {
			node := centre
			for i, place := range [...]int32{n % width, n / width % width, n / (width * width)} {
				node.Key[i] += outward(place, -reach, reach)
			}
			if !yield(node) {
				return
			}
		}
	}
}

func (t *tree) addChildren(parent int32) {
	first := t.branches[parent].Node
	first.Level--
	// nearest is the child on the eye's side along every axis.
	nearest := 0
	for i := range first.Key {
		first.Key[i] *= 2
		if t.eyeCell[i] >= (int64(first.Key[i])+1)*hyper.BrickSide<<first.Level {
			nearest |= 1 << i
		}
	}
	// The cut misses about half of them, which their levels show at once.
	level, span := t.levelIn(first)
	normal, side := t.cut.Normal(), int64(hyper.BrickSide)<<first.Level
	for order := range 8 {
		x, z, w := int64(order^nearest)&1, int64(order^nearest)>>1&1, int64(order^nearest)>>2
		if uint64(level-side*(x*normal[hyper.X]+z*normal[hyper.Z]+w*normal[hyper.W])) < span {
			t.addMet(Node{Key{first.Key[0] + int32(x), first.Key[1] + int32(z), first.Key[2] + int32(w)}, first.Level}, parent)
		}
	}
}

// levelIn returns the cut's level in a stack, which it meets if that is from 0 up to span.
func (t *tree) levelIn(node Node) (level int64, span uint64) {
	side := int64(hyper.BrickSide) << node.Level
	normal := t.cut.Normal()
	low, high := t.low, t.high
	var corner hyper.Cell
	for i, a := range Axes {
		corner[a] = int64(node.Key[i]) * side
		low += min(normal[a], 0) * side
		high += max(normal[a], 0) * side
	}
	return t.cut.Level(corner) - low, uint64(high - low)
}

// addMet lists a stack that the cut meets, unless it is out of range.
func (t *tree) addMet(node Node, parent int32) {
	if distance := t.distanceTo(node); float64(distance) < t.distance && !t.isOutside(node) {
		t.branches = append(t.branches, branch{Node: node, distance: distance, parent: parent})
	}
}

// isOutside reports whether a stack has none of an object's surface.
func (t *tree) isOutside(node Node) bool {
	if !t.extent.Bounded {
		return false
	}
	first, last := NodeOf(t.extent.First, node.Level), NodeOf(t.extent.Last, node.Level)
	for i, k := range node.Key {
		// The low side of a coarse cell belongs to the cell before it, which may be in the stack before.
		if k < first.Key[i]-int32(min(node.Level, 1)) || k > last.Key[i] {
			return true
		}
	}
	return false
}

func (t *tree) distanceTo(node Node) float32 {
	side := int64(hyper.BrickSide) << node.Level
	sum := 0.0
	for i, k := range node.Key {
		from := float64(int64(k)*side-t.eyeCell[i]) - t.eye[i]
		gap := positive(from) + positive(-from-float64(side))
		sum += float64(gap * gap)
	}
	return float32(math.Sqrt(sum))
}

// ownDistance returns how far a branch's parent is, in the branch's own cells. Children show all together or not at all.
func (t *tree) ownDistance(b *branch) float32 {
	if b.parent < 0 {
		return 0
	}
	return t.branches[b.parent].distance / float32(b.Level.Side())
}

// inLevel returns a pose in a level's lattice, some of that level's cells along the normal.
func inLevel(level detail.Level, pose slice.Pose, travel float64) slice.Pose {
	return level.Pose(pose).Travel(hyper.ToFixed(travel))
}

// stackSide returns the side of a level's stacks, in the world's cells.
func stackSide(level detail.Level) float64 { return hyper.BrickSide * level.Side() }
