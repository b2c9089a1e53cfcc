package player

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// aloft is far from the origin, in the air, and on a compound cut.
var aloft = slice.Pose{
	Eye:    hyper.Cell{-3_999_999_000, 30, 3_999_999_000, -7}.Centre(),
	Angles: hyper.Angles{ZW: hyper.Degrees(25), XW: hyper.Degrees(-140)},
}

var nearAloft = hyper.Region{Min: aloft.Eye.Cell().Sub(hyper.Cell{16, 16, 16, 16}), Max: aloft.Eye.Cell().Add(hyper.Cell{16, 16, 16, 16})}

// withJumble returns a player who has selected 2 x 3 x 4 x 5 random blocks beside the eye, and those.
func withJumble(t *testing.T) (subject, *hyper.Grid) {
	p, random := begin(t, level, aloft), rand.New(rand.NewPCG(3, 4))
	p.run("select ~2,~,~,~ ~4,~3,~4,~5")
	for c := range p.Editor.Selection.Cells() {
		p.run(fmt.Sprintf("set %d,%d,%d,%d %s", c[0], c[1], c[2], c[3], []string{"brick", "glass", "planks", "stone"}[random.IntN(4)]))
	}
	return p, p.selection()
}

func (p subject) selection() *hyper.Grid {
	grid, err := p.SelectedCells()
	if err != nil {
		p.t.Fatal(err)
	}
	return grid
}

func (p subject) wantSelected(what string, want *hyper.Grid) {
	p.t.Helper()
	built := slices.Collect(p.World.Edits.Placed(nearAloft))
	if got := p.selection(); got.Region != want.Region || !slices.Equal(got.Cells, want.Cells) || len(built) != len(want.Cells) {
		p.t.Errorf("%s: %v is selected and %d cells built, or the cells differ; want %v", what, got.Region, len(built), want.Region)
	}
}

func TestAQuarterTurnTakesTheFirstAxisToTheSecondAndFourComeBack(t *testing.T) {
	for _, plane := range toys.Planes {
		p, before := withJumble(t)
		a, b := strings.IndexByte("xyzw", plane[0]), strings.IndexByte("xyzw", plane[1])
		p.run("quarter " + plane)
		after := p.selection()
		for c := range before.Region.Cells() {
			// These are twice the offsets from the middles.
			from := c.Add(c).Add(hyper.Cell{1, 1, 1, 1}).Sub(before.Region.Min).Sub(before.Region.Max)
			to := from
			to[b], to[a] = from[a], -from[b]
			for i := range to {
				to[i] = (to[i] + after.Region.Min[i] + after.Region.Max[i] - 1) / 2
			}
			if after.At(to) != before.At(c) {
				t.Fatalf("%s: %v did not go to %v", plane, c, to)
			}
		}
		p.run("undo")
		p.wantSelected("undoing "+plane, before)
		p.run("redo")
		p.wantSelected("redoing "+plane, after)
		p.run(strings.Repeat("quarter "+plane+";", 3))
		p.wantSelected("four times "+plane, before)
	}
}

func TestMirrorsMovesAndReplacementsAreOneStepEach(t *testing.T) {
	p, before := withJumble(t)
	p.run("mirror x; mirror y; mirror z; mirror w")
	want := hyper.Grid{Region: before.Region, Cells: slices.Clone(before.Cells)}
	slices.Reverse(want.Cells)
	p.wantSelected("all four mirrors", &want)

	p.run("shift 1,0,-1,2; replace glass brick")
	by := hyper.Cell{1, 0, -1, 2}
	want.Region = hyper.Region{Min: want.Region.Min.Add(by), Max: want.Region.Max.Add(by)}
	for i, b := range want.Cells {
		if b == block.Glass {
			want.Cells[i] = block.Brick
		}
	}
	p.wantSelected("a move onto itself", &want)
	if _, err := p.Run("shift 0,600,0,0"); err == nil {
		t.Error("the cells left the world")
	}
	p.wantSelected("a refused move", &want)
	p.run(strings.Repeat("undo;", 6))
	p.wantSelected("undoing", before)
}

func TestTheFloodFindsAHoleInEachOfEightWalls(t *testing.T) {
	p := begin(t, level, aloft)
	if got := p.run("sealed"); !strings.HasPrefix(got, "open") {
		t.Errorf("the open air is %s", got)
	}
	// Neither glass nor a gap at an edge lets it out.
	if got := p.run("box ~-3,~-3,~-3,~-3 ~4,~4,~4,~4 glass; set ~3,~3,~,~ air; sealed"); got != "sealed, with 625 cells inside" {
		t.Errorf("a box is %s", got)
	}
	for dir := range hyper.Dir(8) {
		hole := aloft.Eye.Cell().Add(hyper.Cell{1, -1, 0, 1})
		hole[dir.Axis()] = aloft.Eye.Cell()[dir.Axis()] + 3
		if dir.Negative() {
			hole[dir.Axis()] -= 6
		}
		at := fmt.Sprintf("%d,%d,%d,%d", hole[0], hole[1], hole[2], hole[3])
		if got := p.run("set " + at + " air; sealed; undo"); got != "leaks at "+at {
			t.Errorf("with a hole at %s it %s", at, got)
		}
	}
}

func TestBuildingAcrossTheCutGoesAnaAndKataAndRepeatsWhileHeld(t *testing.T) {
	p := begin(t, level, aloft)
	p.run("look 0,-90; set ~,~-3,~,~ brick; pick-block; place-ana; place-ana; place-kata")
	cut := p.Pose.Cut()
	sides := func() (ana, kata int) {
		for c := range p.World.Edits.Placed(nearAloft) {
			if off := cut.Distance(c.Centre()); off > 0.4 && p.At(c) == block.Brick {
				ana++
			} else if off < -0.4 {
				kata++
			}
		}
		return ana, kata
	}
	if ana, kata := sides(); ana != 2 || kata != 1 {
		t.Errorf("%d are ana and %d kata", ana, kata)
	}
	var held action.Held
	held[action.PlaceKata] = 1
	p.run("break-ana; place-kata")
	for range 60 {
		p.Step(held)
	}
	for range 60 {
		p.Step(action.Held{})
	}
	if ana, kata := sides(); ana != 1 || kata != 6 {
		t.Errorf("after a second's hold, %d are ana and %d kata", ana, kata)
	}
	if p.run("take stone"); p.Tools.Blocks[0] != terrain4d.Stone || slices.Contains(p.Tools.Blocks[:], block.Brick) {
		t.Errorf("the hotbar is %v", p.Tools.Blocks)
	}
}

func TestTheEditorsChangesToToysAreUndone(t *testing.T) {
	p := begin(t, level, aloft)
	p.SetEditing(true)
	all := p.World.Toys
	if err := p.AddToy("tesseract"); err != nil {
		t.Fatal(err)
	}
	id, first := p.Editor.Toy, all.Bodies()[0].Position()
	for i := range 3 {
		_ = p.Ask(Move{id, first.Add(hyper.Vec{hyper.W: float64(i + 1)}), Dragging(i > 0)})
	}
	_ = p.Ask(Remove{id, NewStep})
	for _, step := range []struct {
		line string
		w    []float64
	}{{"undo", []float64{3}}, {"undo", []float64{0}}, {"undo", nil}, {"redo; redo", []float64{3}}} {
		p.run(step.line)
		var got []float64
		for _, b := range all.Bodies() {
			got = append(got, b.Position().Sub(first)[hyper.W])
		}
		if !slices.Equal(got, step.w) {
			t.Fatalf("after %s the bodies are at %v, not %v", step.line, got, step.w)
		}
	}
}

func TestRelativePlacesMarksHoursAndCompletions(t *testing.T) {
	p := begin(t, level, aloft)
	p.run("mark ~ my Porch; goto ~0.000000001,~-2,5,~")
	if want := (hyper.Point{aloft.Eye[0] + 1, aloft.Eye[1] - 2*hyper.Unit, 5 * hyper.Unit, aloft.Eye[3]}); p.Pose.Eye != want {
		t.Errorf("the eye is at %v, not %v", p.Pose.Eye, want)
	}
	if p.run("goto ~ MY porch; time noon"); p.Pose != aloft || p.World.Time.Hour != 0.5 {
		t.Errorf("the pose is %v, and the hour %v", p.Pose, p.World.Time.Hour)
	}
	for line, want := range map[string]string{
		"se": "sealed section select set", "/SET ~,~,~,~ gla": "glass", "goto h": "home", "time mi": "midnight",
		"mirror ": "w x y z", "sealed ": "",
	} {
		if got := strings.Join(p.Completions(line), " "); got != want {
			t.Errorf("%q goes on with %q, not %q", line, got, want)
		}
	}
}
