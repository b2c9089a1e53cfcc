package player

import (
	"errors"
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// Do carries out an action that happens at once.
func (p *Player) Do(a action.Action) ([]Event, error) {
	err := p.do(a)
	return p.TakeEvents(), err
}

func (p *Player) do(a action.Action) error {
	// What is held is judged at each step.
	if err := p.need(a.Needs()); err != nil && !action.Continuous.Has(a) {
		return err
	}
	defer p.standClear()
	switch a {
	case action.Hint:
		return p.hint()
	case action.Restart:
		return p.Restart()
	case action.ToggleFlight:
		if err := p.checkWalking(); err != nil {
			return err
		}
		p.fliesForSlant = false
		p.toggle(&p.Flying, "Flying", "Walking")
		p.body.Stop()
	case action.Align:
		angles := p.Pose.Angles
		return p.easeTo(hyper.Angles{ZW: angles.ZW.NearestQuarter(), XW: angles.XW.NearestQuarter(), YW: angles.YW.NearestQuarter()})
	case action.CutBefore:
		return p.cutBefore()
	case action.FaceHome:
		return p.goHome()
	case action.ToggleShape:
		return p.nextShape()
	case action.Break:
		return p.swing()
	case action.Place:
		return p.use()
	case action.Slot1, action.Slot2, action.Slot3, action.Slot4, action.Slot5, action.Slot6, action.Slot7, action.Slot8:
		*p.Tools.chosen() = int(a - action.Slot1)
	case action.NextSlot:
		*p.Tools.chosen() = (*p.Tools.chosen() + 1) % len(Hotbar)
	case action.ToggleToyBox:
		p.toggle(&p.Tools.ToyBox, "The toy box", "Blocks")
	case action.ToggleTorch:
		return p.toggleTorch()
	case action.ToggleFollow:
		return p.toggleFollow()
	case action.FacePlayer:
		return p.withAimedPlayer(p.FacePlayer)
	case action.FollowPlayer:
		if p.following.id == 0 {
			return p.withAimedPlayer(p.FollowPlayer)
		}
		p.StopFollowing()
	case action.PickBlock:
		p.pickBlock()
	case action.PlaceAna, action.PlaceKata, action.BreakAna, action.BreakKata:
		return p.build(a)
	case action.PutAway:
		return p.removeAimed()
	case action.NextBrush:
		p.nextBrush()
	case action.ToggleGhosts:
		p.toggle(&p.Tools.ShowGhosts, "Ghosts: orange is built ana of the cut, and blue kata", "Ghosts off")
	case action.Undo:
		return p.askToReplay(Undo{})
	case action.Redo:
		return p.askToReplay(Redo{})
	case action.Play:
		return p.togglePlayback()
	case action.PauseTime:
		return p.Ask(PauseDay{!p.World.DayPaused})
	case action.Earlier:
		return p.stepHour(-1)
	case action.Later:
		return p.stepHour(1)
	default:
		if !action.Continuous.Has(a) {
			p.emit(Pass{a})
		}
	}
	return nil
}

// chosen points to the slot of whichever hotbar is out.
func (t *Tools) chosen() *int {
	if t.ToyBox {
		return &t.Toy
	}
	return &t.Slot
}

// nextShape goes from the true shape to the cross-sections of its cells, from those to cubes, and round again.
func (p *Player) nextShape() error {
	_, isObject := p.World.Source.(catalog.Object)
	if err := p.setShape(!p.Smooth && !p.Cubes, !p.Smooth && p.Cubes && p.OffersSmooth && isObject); err != nil {
		return err
	}
	switch {
	case p.Smooth:
		p.say("The true shape")
	case p.Cubes:
		p.say("Cubes")
	default:
		p.say("True cross-sections of cells")
	}
	return nil
}

func (p *Player) setShape(cubes, smooth bool) error {
	if _, isObject := p.World.Source.(catalog.Object); smooth && !isObject {
		return errors.New("only an object has a true shape")
	}
	if err := p.setCubes(cubes); err != nil {
		return err
	}
	p.Smooth = smooth
	return nil
}

func (p *Player) toggle(flag *bool, on, off string) {
	*flag = !*flag
	p.sayIf(*flag, on, off)
}

func (p *Player) nextBrush() {
	const thickest = 7
	p.Tools.Brush += 2
	if p.Tools.Brush > thickest {
		p.Tools.Brush = 1
	}
	p.say(fmt.Sprintf("The brush is %d thick across the cut", p.Tools.Brush))
}

// stepHour moves the time of day by some half hours.
func (p *Player) stepHour(steps float64) error {
	const perDay = 48
	step := math.Mod(math.Round(p.World.Time.Hour*perDay)+steps+perDay, perDay)
	p.say(fmt.Sprintf("%02d:%02d", int(step)/2, int(step)%2*30))
	return p.Ask(SetHour{step / perDay})
}
