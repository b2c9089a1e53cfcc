package player

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/body"
)

const (
	maxMarks, maxName = 1000, 80
	// keptCuts is how many cuts Backspace can go back through.
	keptCuts = 64
)

func (g *Game) rememberCut() {
	m := &g.motion
	m.cuts = append(m.cuts[max(0, len(m.cuts)+1-keptCuts):], g.Spec.Pose)
}

// cutBefore goes back to the very plane of the cut before, at its point nearest the eye.
func (g *Game) cutBefore() error {
	m := &g.motion
	if len(m.cuts) == 0 {
		g.host.Say("There is no cut before this one")
		return nil
	}
	before := m.cuts[len(m.cuts)-1]
	m.cuts = m.cuts[:len(m.cuts)-1]
	cut := before.Cut()
	if offset := cut.Project(g.Spec.Pose.Eye.Sub(before.Eye)); offset.Len() > 1e-3 {
		before = before.Walk(offset)
	}
	return g.jump(before)
}

// LandHome moves home down to where a player who starts in the air will land.
func (g *Game) LandHome() {
	const deepest = 64
	home := g.Marks[Home]
	for c, left := home.Cell(), deepest; left > 0; c, left = c.Step(hyper.Y, -1), left-1 {
		if g.At(c) != hyper.Air {
			home[hyper.Y] = min(home[hyper.Y], hyper.Fixed(c[hyper.Y]+1)*hyper.Unit+body.EyeHeight)
			break
		}
	}
	g.Marks[Home] = home
}

// MarkNames returns the marks' names, sorted.
func (g *Game) MarkNames() []string { return slices.Sorted(maps.Keys(g.Marks)) }

func (g *Game) mark(name string) error {
	switch _, known := g.Marks[name]; {
	case !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }):
		return errors.New("a mark's name must be text in UTF-8")
	case utf8.RuneCountInString(name) > maxName:
		return fmt.Errorf("a mark's name has at most %d characters", maxName)
	case !known && len(g.Marks) >= maxMarks:
		return fmt.Errorf("a world has at most %d marks", maxMarks)
	}
	g.Marks[name] = g.Spec.Pose.Eye
	g.MarksVersion++
	g.host.Say("Marked " + name)
	return nil
}

// findMark takes a name as typed, or failing that in any letter case.
func (g *Game) findMark(name string) (string, error) {
	if _, ok := g.Marks[name]; ok {
		return name, nil
	}
	for _, known := range g.MarkNames() {
		if strings.EqualFold(known, name) {
			return known, nil
		}
	}
	return "", fmt.Errorf("there is no mark %q; marks lists them", name)
}

func (g *Game) unmark(name string) error {
	name, err := g.findMark(name)
	if name == Home {
		return errors.New("home stays; mark home moves it")
	}
	delete(g.Marks, name)
	g.MarksVersion++
	return err
}

// face makes the least turn that brings a mark into the cut, and looks at it.
func (g *Game) face(name string, eased bool) error {
	name, err := g.findMark(name)
	if err != nil {
		return err
	}
	pose := g.Spec.Pose
	offset, cut := g.Marks[name].Sub(pose.Eye), pose.Cut()
	level, frame := offset, cut.Frame()
	// A level cut stays level.
	if pose.Angles.YW == 0 {
		level[hyper.Y] = 0
	}
	if math.Abs(level.Dot(frame.N)) > 1e-4 {
		towards := level.Unit()
		normal := frame.N.Sub(towards.Scale(towards.Dot(frame.N)))
		// Straight along the normal every way is as short. This is the wheel's.
		if normal.Len() < 1e-4 {
			normal = frame.V.Scale(-towards.Dot(frame.N))
			normal = normal.Sub(towards.Scale(towards.Dot(normal)))
		}
		pose.Angles = nearestFacing(normal, pose.Angles)
	}
	switch {
	case pose == g.Spec.Pose:
	case eased && !g.Spec.InStudio():
		err = g.easeTo(pose.Angles)
	default:
		err = g.jumpCut(pose)
	}
	if err == nil {
		cut = pose.Cut()
		g.lookAlong(cut.Project(offset))
		g.host.Say(fmt.Sprintf("%s is %.0f cells ahead", name, offset.Len()))
	}
	return err
}

// nearestFacing returns whichever of two sets of angles with a normal is the shorter turn from some others.
func nearestFacing(normal hyper.Vec, from hyper.Angles) hyper.Angles {
	const halfTurn = -2 * hyper.QuarterTurn
	one := hyper.Facing(normal)
	other := hyper.Angles{ZW: halfTurn - one.ZW, XW: one.XW + halfTurn, YW: one.YW}
	if other.Sub(from).Size() < one.Sub(from).Size() {
		return other
	}
	return one
}
