// Package coach gives a new player hints in the open world: one at a time, when each is of use, and until it is learnt.
package coach

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/slice"
)

// Coach watches a player. The zero Coach is ready.
type Coach struct {
	// HasLandmark is set while one is pointed to.
	HasLandmark bool
	// HasNoKeys is set on a touch screen, which gets only the first hints.
	HasNoKeys bool

	player *player.Player
	last   slice.Pose
	// These are what the player has done in all: in cells, and in radians.
	walked, travelled, turned float64
	pressed                   [action.ActionCount]bool
	// shown is nil between hints, and seconds is how long that has been so.
	shown   *hint
	seconds float64
}

type hint struct {
	// name is stored, so it never changes. The text names keys as a lesson's does.
	name, text string
	isDue      func(*Coach) bool
	// isDone is nil for one that is only to be read.
	isDone func(*Coach) bool
	// insists is set if it stays until it is done. Any other is learnt once it has been shown for a while.
	insists bool
}

// readingTime and pause are in seconds.
const readingTime, pause = 14, 3

func always(*Coach) bool { return true }

func presses(a action.Action) func(*Coach) bool { return func(c *Coach) bool { return c.pressed[a] } }

// hints are in the order in which they are wanted. From "landmark" on they need keys.
var hints = []hint{
	{"turn", "This world has a fourth direction, and you see one slice of it. Scroll to turn the slice.",
		always, func(c *Coach) bool { return c.turned > 0.3 }, true},
	{"walk", "Walk with {forward}, {left}, {back} and {right}, and look with the mouse. You stay within the slice.",
		always, func(c *Coach) bool { return c.walked > 4 }, true},
	{"travel", "Hold {ana} to move the whole slice in the direction that you cannot see. {kata} brings it back.",
		always, func(c *Coach) bool { return c.travelled > 3 }, true},
	{"words", "We call the slice the cut. The way that {ana} goes is ana, in orange, and the way that {kata} goes is kata, in blue.",
		always, nil, false},
	{"map", "The small map shows what is beside the cut: kata to its left, and ana to its right.",
		func(c *Coach) bool { return c.travelled > 8 }, nil, false},
	{"axes", "At the top left, x, y, z and w are your place along the four directions, and ZW and XW are how the cut is turned.",
		func(c *Coach) bool { return c.turned > 0.8 }, nil, false},
	{"landmark", "The gold pointer leads to something that you have not seen. Press {landmark} to turn the cut through it.",
		func(c *Coach) bool { return c.HasLandmark }, presses(action.FaceLandmark), false},
	{"home", "You are a long way from the cut that home is in. Press {home} to turn the cut through it.",
		(*Coach).isAstray, presses(action.FaceHome), false},
	{"align", "Blocks look slanted when the cut meets them at an angle. Press {align} to square it up.",
		func(c *Coach) bool { return c.turned > 1.5 }, presses(action.Align), false},
	{"build", "Click to break a block, and right-click to place one. {picker} has more kinds.",
		(*Coach).facesBlock, presses(action.Place), false},
	{"menu", "{menu} opens the menu, which has lessons, other worlds, your journal and all the keys.",
		always, presses(action.Menu), false},
}

func (c *Coach) isAstray() bool {
	cut := c.player.Pose.Cut()
	return math.Abs(cut.Distance(c.player.World.Marks.All()[world.Home])) > 60
}

func (c *Coach) facesBlock() bool {
	_, isInReach := c.player.Pick(c.player.Pose)
	return isInReach && c.walked > 30
}

// Press tells it of an action.
func (c *Coach) Press(a action.Action) { c.pressed[a] = true }

// Watch adds up what a player has done since the last call. What they do in a lesson counts too.
func (c *Coach) Watch(p *player.Player) {
	// A longer move is a jump.
	const longest = 5
	if move := p.Pose.Eye.Sub(c.last.Eye); p == c.player && move.Len() < longest && !p.World.IsFlat() {
		cut := c.last.Cut()
		within := cut.Project(move)
		c.walked += math.Hypot(within[0], within[2])
		c.travelled += math.Abs(move.Dot(cut.Frame().N))
		c.turned += p.Pose.Angles.Sub(c.last.Angles).Size()
	}
	c.player, c.last = p, p.Pose
}

// Teach lets some seconds pass in which a hint could be read, and returns those that have been learnt besides some.
func (c *Coach) Teach(seconds float64, learnt []string) (more []string) {
	c.seconds += seconds
	offered := hints
	if c.HasNoKeys {
		offered = hints[:slices.IndexFunc(hints, func(h hint) bool { return h.name == "landmark" })]
	}
	for i := range offered {
		switch h := &hints[i]; {
		case slices.Contains(learnt, h.name):
		case h.isDone != nil && h.isDone(c), h == c.shown && !h.insists && c.seconds > readingTime:
			more = append(more, h.name)
			if h == c.shown {
				c.shown, c.seconds = nil, -pause
			}
		case c.shown == nil && c.seconds >= 0 && h.isDue(c):
			c.shown, c.seconds = h, 0
		}
	}
	// Another window may have taught it.
	if c.shown != nil && slices.Contains(learnt, c.shown.name) {
		c.shown = nil
	}
	return more
}

// Hint returns the one to show, or nothing.
func (c *Coach) Hint() string {
	if c.shown == nil {
		return ""
	}
	return c.shown.text
}
