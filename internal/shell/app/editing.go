package app

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/sim/player"
)

// handleDrag is one of the editor's handles in the user's hand.
type handleDrag struct {
	hud.Handle
	from canvas.Point
	// These are as they were when it began.
	selection hyper.Region
	position  hyper.Point
	hasMoved  bool
}

// takeFreeMouse takes the events of a mouse that a panel has freed over a landscape. The right button looks round, and in the editor
// the left chooses and drags.
func (s *session) takeFreeMouse(e event.Event) (taken bool) {
	if e.Kind == event.Blur {
		s.peering, s.handleDrag = false, nil
	}
	if !s.screens.IsOpen() || s.object() != nil {
		s.peering, s.handleDrag = false, nil
		return false
	}
	switch {
	case e.Button == "mouse-right":
		s.peering = e.Kind == event.Press
	case e.Button == "mouse-left" && e.Kind == event.Press && !s.player.Editor.IsOpen:
		s.screens.ShowsPanel = false
	case e.Button == "mouse-left" && e.Kind == event.Press:
		s.report(s.choose(e))
	case s.handleDrag != nil && e.Kind == event.Move:
		s.report(s.dragHandle(s.handleDrag.Cells(s.handleDrag.from, s.canvas.PointAt(e.At))))
	case s.handleDrag != nil && e.Button == "mouse-left":
		s.report(s.dropHandle())
	default:
		return false
	}
	return !e.LetsGo()
}

// choose takes hold of the handle under the cursor, or chooses what is there.
func (s *session) choose(e event.Event) error {
	at, p := s.canvas.PointAt(e.At), s.player
	for _, h := range hud.Handles(&s.canvas, p, &s.drawn) {
		if !h.Holds(&s.canvas, at) {
			continue
		}
		if h.Light != 0 {
			p.ChooseToy(h.Light)
			return nil
		}
		s.handleDrag = &handleDrag{Handle: h, from: at, selection: p.Editor.Selection}
		if b, l, _ := s.world.Toys.Find(p.Editor.Toy); b != nil {
			s.handleDrag.position = b.Position()
		} else if l != nil {
			s.handleDrag.position = l.Position
		}
		return nil
	}
	p.Screen.Cursor = e.At
	return p.ChooseAimed()
}

// dragHandle moves a toy or the selection to some cells from where the drag began.
func (s *session) dragHandle(cells float64) error {
	d, p := s.handleDrag, s.player
	if p.Editor.Toy != 0 {
		to := d.position
		to[d.Axis] += hyper.Fixed(math.Round(10*cells)) * hyper.Unit / 10
		defer func() { d.hasMoved = true }()
		return p.Ask(player.Move{ID: p.Editor.Toy, To: to, Undo: player.Dragging(d.hasMoved)})
	}
	r, by := d.selection, int64(math.Round(cells))
	switch {
	case p.Editor.MovesCells:
		r = hyper.Region{Min: r.Min.Step(d.Axis, by), Max: r.Max.Step(d.Axis, by)}
	case d.IsHigh:
		r.Max[d.Axis] = max(r.Max[d.Axis]+by, r.Min[d.Axis]+1)
	default:
		r.Min[d.Axis] = min(r.Min[d.Axis]+by, r.Max[d.Axis]-1)
	}
	return p.Select(r)
}

// dropHandle ends a drag. Cells that are to move do so only now.
func (s *session) dropHandle() error {
	d, e := s.handleDrag, &s.player.Editor
	s.handleDrag = nil
	by := e.Selection.Min.Sub(d.selection.Min)
	if !e.MovesCells || e.Toy != 0 || by == (hyper.Cell{}) {
		return nil
	}
	e.Selection = d.selection
	return s.player.MoveSelection(by)
}
