package verify

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// site is a world of its own to build in, with a cell of open sky to build at: a brick's first along x, z and w, so
// that four stacks hold its surface.
type site struct {
	*rig
	edits   *edit.Layer
	history edit.History
	world   *resident.World
	cell    hyper.Cell
	pose    slice.Pose
}

func (r *rig) newSite(wrap func(hyper.Source) hyper.Source) *site {
	s := &site{rig: r, edits: edit.New(r.source, nil), cell: r.pose.Eye.Cell().Brick().Min()}
	s.cell[hyper.Y] = terrain4d.Height - 2
	s.world = r.open(wrap(s.edits), r.config)
	s.pose = slice.Pose{Eye: s.cell.Centre(), Angles: r.pose.Angles}
	return s
}

func plainly(src hyper.Source) hyper.Source { return src }

func (s *site) do(e edit.Edit) {
	s.err = cmp.Or(s.err, s.history.Do(s.edits, e))
	s.invalidate(s.world, s.edits.TakeChanged())
}

func (s *site) undo() {
	s.history.Undo(s.edits)
	s.invalidate(s.world, s.edits.TakeChanged())
}

func (s *site) see(pose slice.Pose) *picture {
	return s.lookIn(s.world, resident.Request{Pose: pose, Radius: radius})
}

// sidesShown returns how many of the cell's sides a picture shows, and how many its cut meets.
func (s *site) sidesShown(p *picture) (shown, met int) {
	for _, f := range p.faces {
		if f.block == terrain4d.Cactus && f.region.Min[hyper.Y] >= s.cell[hyper.Y] {
			shown++
		}
	}
	return shown, len(p.cut.Solid(s.cell.Region(), p.pose.Eye))
}

// stalling holds up the first job for the stack at a cell, after it has read its cells, until it is released.
type stalling struct {
	hyper.Source
	first    sync.Once
	stalled  chan struct{}
	released chan struct{}
	at       hyper.Cell
}

func (s *stalling) Fill(columns []hyper.Column) {
	s.Source.Fill(columns)
	foot := columns[0].Foot
	if len(columns) > 1 && foot.Step(hyper.Y, s.at[hyper.Y]-foot[hyper.Y]) == s.at {
		stall := false
		s.first.Do(func() { stall = true })
		if stall {
			close(s.stalled)
			<-s.released
		}
	}
}

func editSurvives(r *rig) (string, error) {
	gate := &stalling{stalled: make(chan struct{}), released: make(chan struct{})}
	s := r.newSite(func(src hyper.Source) hyper.Source {
		gate.Source = src
		return gate
	})
	defer s.world.Close()
	gate.at = s.cell
	r.update(s.world, resident.Request{Pose: s.pose, Radius: radius}, 1.0/60)
	<-gate.stalled
	s.do(edit.Fill{Region: s.cell.Region(), Block: terrain4d.Cactus})
	close(gate.released)

	pose := s.pose
	for _, after := range [...]string{"a job that read the old cells", "travel", "a turn"} {
		if shown, met := s.sidesShown(s.see(pose)); shown != met || met == 0 {
			return "", fmt.Errorf("after %s, %d of the cell's %d sides show", after, shown, met)
		}
		s.see(r.travel(pose, 300*hyper.Unit))
		if after == "travel" {
			pose = r.turn(pose, someTurns[3])
		}
	}
	return "a placed cell shows whole after a job in flight, travel and a turn", nil
}

func editShowsWhereItIsMet(r *rig) (string, error) {
	rng := rand.New(rand.NewPCG(7, 7))
	s := r.newSite(plainly)
	defer s.world.Close()
	s.see(s.pose)
	s.do(edit.Fill{Region: s.cell.Region(), Block: terrain4d.Cactus})
	const cuts = 16
	meeting := 0
	for range cuts {
		angles := hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32())}
		pose := slice.Pose{Eye: s.pose.Eye, Angles: angles}.Travel(hyper.ToFixed(2.6*rng.Float64() - 1.3))
		shown, met := s.sidesShown(s.lookIn(s.world, resident.Request{Pose: pose, Radius: 16}))
		meeting += min(met, 1)
		if shown != met {
			return "", fmt.Errorf("a cut meets %d of the cell's sides and shows %d", met, shown)
		}
	}
	if meeting == 0 || meeting == cuts {
		return "", errors.New("the cuts do not tell")
	}
	return fmt.Sprintf("a placed cell shows in the %d of %d cuts that meet it", meeting, cuts), nil
}

func undoRestoresTheBoxes(r *rig) (string, error) {
	s := r.newSite(plainly)
	defer s.world.Close()
	before := s.see(s.pose)
	underground := s.cell.Step(hyper.Y, 30-s.cell[hyper.Y])
	s.do(edit.Ball{Centre: underground, Radius: 9, Block: hyper.Air})
	s.do(edit.Box{Region: around(underground.Step(hyper.Y, 25), 6), Block: terrain4d.Wood})
	n := changed(before, s.see(s.pose))
	s.undo()
	s.undo()
	if n == 0 || !s.see(s.pose).equal(before) {
		return "", fmt.Errorf("two edits changed %d polygons, and undoing them gave another picture than before", n)
	}
	return fmt.Sprintf("two edits change %d polygons, and undo restores them byte for byte", n), nil
}
