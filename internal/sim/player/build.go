package player

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/sound"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// Blocks are those behind the keys 1 to 8. Where they are stored, the zero Blocks stands for the usual ones.
type Blocks [8]hyper.Block

// OrUsual returns the blocks that it stands for.
func (b Blocks) OrUsual() Blocks { return cmp.Or(b, Hotbar) }

// IsSound reports whether it can have been stored.
func (b Blocks) IsSound() bool {
	isNone := func(one hyper.Block) bool { return one == hyper.Air || one == block.Black }
	return b == Blocks{} || !slices.ContainsFunc(b[:], isNone)
}

// Hotbar has the usual ones.
var Hotbar = Blocks{
	terrain4d.Stone, terrain4d.Dirt, terrain4d.Grass, terrain4d.Sand, terrain4d.Wood, terrain4d.Leaves, terrain4d.Clay, terrain4d.Glow,
}

const (
	// armsLength is how far from the eye the player can break and place in a landscape.
	armsLength = 10
	// MaxBrush is the thickest that a brush can be.
	MaxBrush = 31
)

// Target is the block under the crosshair or the cursor.
type Target struct {
	// Cell is the world's, and Before the open one that the line of sight came from.
	Cell, Before hyper.Cell
	// Drawn is the cell of the lattice that is drawn, and Pose the eye's there. In cube mode that is the cut's own grid.
	Drawn hyper.Cell
	Pose  slice.Pose
	Cubes bool
}

// LineOfSight returns where the cursor's ray starts, and its direction.
func (p *Player) LineOfSight(pose slice.Pose) (slice.Pose, slice.Vec) {
	forward, right, up := p.Axes()
	x, y := p.Screen.Lens.Spread(p.Screen.Aspect)
	aside := right.Scale(x * p.Screen.Cursor[0]).Add(up.Scale(y * p.Screen.Cursor[1]))
	if p.Screen.Lens.Ortho() && aside != (slice.Vec{}) {
		return pose.Walk(aside), forward
	}
	return pose, forward.Add(aside)
}

// Pick walks the line of sight from a pose through the cells.
func (p *Player) Pick(pose slice.Pose) (t Target, ok bool) {
	cut := pose.Cut()
	from, direction := p.LineOfSight(pose)
	t = Target{Pose: from, Cubes: p.Cubes}
	if t.Cubes {
		t.Pose = from.InCubes(&cut)
	}
	drawn, reach, first := t.Pose.Cut(), p.Reach(), true
	for at := range drawn.Ray(t.Pose.Eye, direction) {
		t.Before = t.Cell
		t.Cell, t.Drawn = at.Cell, at.Cell
		if t.Cubes {
			t.Cell = cut.CubeCell(at.Cell)
		}
		if at.Distance > reach {
			break
		}
		if p.At(t.Cell).Opaque() {
			return t, !first
		}
		first = false
	}
	return t, false
}

// stroke returns a cell and those of the brush's thickness behind it on both sides, along the normal. It leaves out
// others that are in the cut, so that only the one block is seen to change.
func (p *Player) stroke(c hyper.Cell, wanted func(hyper.Block) bool) []hyper.Cell {
	cut, cells := p.Pose.Cut(), []hyper.Cell{c}
	normal, half := cut.Frame().N, float64(p.Tools.Brush-1)/2
	// It is measured from the cut itself, which may pass through a corner of the cell.
	from := c.Centre().Add(normal.Scale(-cut.Distance(c.Centre())))
	for d := -half - 0.25; half > 0 && d <= half+0.25; d += 0.125 {
		other := from.Add(normal.Scale(d)).Cell()
		if !slices.Contains(cells, other) && !cut.Meets(other.Region()) && wanted(p.At(other)) {
			cells = append(cells, other)
		}
	}
	return cells
}

// showCells leaves an object's true shape, which is drawn with no edits and no toys.
func (p *Player) showCells() {
	if p.Smooth {
		p.Smooth = false
		p.say("Cells, to show what is built")
	}
}

// byHand sets some cells, with a noise and debris at the first.
func (p *Player) byHand(cells []hyper.Cell, b hyper.Block) error {
	old := p.At(cells[0])
	if err := p.apply(edit.Set{Cells: cells, Block: b}); err != nil {
		return err
	}
	if b == hyper.Air {
		p.World.Chip(sound.Break, cells[0], old)
	} else {
		p.World.Chip(sound.Place, cells[0], b)
	}
	return nil
}

func (p *Player) breakTarget() error {
	t, ok := p.Pick(p.Pose)
	if breakable := ok && p.World.Edits.Check(t.Cell.Region()) == nil; !breakable {
		p.say("There is nothing to break within reach")
		return nil
	}
	return p.byHand(p.stroke(t.Cell, hyper.Block.Opaque), hyper.Air)
}

func (p *Player) place(b hyper.Block) error {
	t, ok := p.Pick(p.Pose)
	switch {
	case !ok:
		p.say("There is nothing to build on within reach")
	case !p.Flying && p.body.Touches(p.Pose, t.Before):
		p.say("You are in the way")
	default:
		isOpen := func(old hyper.Block) bool { return !old.Opaque() }
		return p.byHand(p.stroke(t.Before, isOpen), b)
	}
	return nil
}

// Block returns the one that the player builds with.
func (t *Tools) Block() hyper.Block { return t.Blocks[t.Slot] }

// Take makes a block the one that the player builds with: from the hotbar if it is there, and otherwise in the chosen slot.
func (t *Tools) Take(b hyper.Block) {
	t.ToyBox = false
	if slot := slices.Index(t.Blocks[:], b); slot >= 0 {
		t.Slot = slot
	}
	t.Blocks[t.Slot] = b
}

func (p *Player) pickBlock() {
	if t, ok := p.Pick(p.Pose); ok {
		p.Tools.Take(p.At(t.Cell))
	} else {
		p.say("There is no block within reach")
	}
}

// acrossCut returns the lattice's axis that is nearest to the normal, and 1 if that points ana or -1 if kata.
func (p *Player) acrossCut() (axis int, ana int64) {
	normal := p.Pose.Angles.Frame().N
	for a := range normal {
		if math.Abs(normal[a]) > math.Abs(normal[axis]) {
			axis = a
		}
	}
	return axis, int64(math.Copysign(1, normal[axis]))
}

// buildAcross places a block in the first open cell ana or kata of the one in view, or breaks the first solid one. The side is 1 for ana.
func (p *Player) buildAcross(side int64, b hyper.Block) error {
	t, ok := p.Pick(p.Pose)
	if !ok {
		p.say("There is no block within reach")
		return nil
	}
	axis, ana := p.acrossCut()
	name, deed := "ana", "Placed"
	if side < 0 {
		name = "kata"
	}
	if b == hyper.Air {
		deed = "Broken"
	}
	for depth := range int64(armsLength) {
		if c := t.Cell.Step(axis, side*ana*(depth+1)); p.At(c).Opaque() == (b == hyper.Air) {
			p.say(fmt.Sprintf("%s, %d %s", deed, depth+1, name))
			return p.byHand([]hyper.Cell{c}, b)
		}
	}
	p.say(fmt.Sprintf("Nothing can be %s within %d cells %s", strings.ToLower(deed), armsLength, name))
	return nil
}

// repeater goes on with a building action for as long as it is held.
type repeater struct {
	action action.Action
	// steps is 0 if none is held.
	steps int
}

// build carries out an action that breaks or places a block.
func (p *Player) build(a action.Action) error {
	// A click in a lesson is too easily made to be worth a complaint.
	if !p.May(action.Build) {
		return nil
	}
	p.hand.repeater = repeater{a, 1}
	switch a {
	case action.Break:
		return p.breakTarget()
	case action.PlaceAna:
		return p.buildAcross(1, p.Tools.Block())
	case action.PlaceKata:
		return p.buildAcross(-1, p.Tools.Block())
	case action.BreakAna:
		return p.buildAcross(1, hyper.Air)
	case action.BreakKata:
		return p.buildAcross(-1, hyper.Air)
	}
	return p.place(p.Tools.Block())
}

func (p *Player) keepBuilding(held *action.Held) {
	const firstWait, wait = 22, 11
	r := &p.hand.repeater
	if r.steps++; r.steps == 1 || !held.Has(r.action) {
		r.steps = 0
	} else if r.steps > firstWait {
		// The first press has said what is wrong, if anything is.
		_ = p.build(r.action)
		r.steps = firstWait - wait + 1
	}
}

func (p *Player) copy(r hyper.Region) error {
	if err := edit.CheckSize(r); err != nil {
		return err
	}
	if err := p.Know(r); err != nil {
		return err
	}
	p.clipboard = new(hyper.Grid)
	p.clipboard.Load(p.World.Edits, r)
	return nil
}

func (p *Player) checkCopied() error {
	if p.clipboard == nil {
		return errors.New("nothing has been copied")
	}
	return nil
}

func (p *Player) paste(at hyper.Cell) error {
	if err := p.checkCopied(); err != nil {
		return err
	}
	return p.apply(edit.Paste{Size: p.clipboard.Region.Size(), Cells: p.clipboard.Cells, At: at})
}
