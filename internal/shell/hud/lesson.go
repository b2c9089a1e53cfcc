package hud

import (
	"fmt"
	"image/color"
	"math"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/canvas"
)

// drawLesson has only what the lesson has a use for.
func (h *HUD) drawLesson(v *view) {
	if v.world.IsFlat() {
		v.flatland()
		v.card()
		return
	}
	v.signs()
	if v.player.May(action.Build) {
		v.outline()
		v.hotbar()
	}
	if v.player.Abilities()&(action.Build|action.Handle) != 0 {
		v.crosshair()
		v.hand()
	}
	h.sideMap.draw(v)
	v.card()
}

// card gives a lesson's goal, how it stands, and the hint in hand.
func (v *view) card() {
	type line struct {
		text   string
		colour color.NRGBA
		// gap is the room over it, in ems.
		gap float32
	}
	var lines []line
	width, pad := 21*v.Em, 0.7*v.Em
	add := func(text string, colour color.NRGBA) {
		gap := float32(0.45)
		for _, part := range v.Wrap(v.labels.Expand(text), width) {
			lines, gap = append(lines, line{part, colour, gap}), 0
		}
	}
	l := v.world.Lesson
	if l.IsSolved {
		add("Solved! "+l.Moral, solvedColour)
		add("{restart}: play it again.  {menu}: the menu, with more.", canvas.Faint)
	} else {
		add(l.Goal, canvas.Ink)
		add(v.world.Caption, canvas.Accent)
		offer := "{hint}: a hint.  "
		if l.Hinted > 0 {
			add(fmt.Sprintf("Hint %d of %d: %s", l.Hinted, len(l.Hints), l.Hints[l.Hinted-1]), hintColour)
			offer = "{hint}: another hint.  "
		}
		if len(l.Hints) == 0 {
			offer = ""
		}
		add(offer+"{restart}: start again.", canvas.Faint)
	}
	height := 1.7*v.Em + 2*pad
	for _, line := range lines {
		height += line.gap*v.Em + v.LineHeight()
	}
	corner := float32(int(0.6 * v.Em))
	v.Rounded(corner, corner, float32(int(width+2*pad)), float32(int(height)), canvas.Glass)
	x, y := corner+pad, corner+pad+1.7*v.Em
	v.Heading(x, y-0.85*v.Em, width, l.Title, canvas.Ink)
	for _, line := range lines {
		y += line.gap * v.Em
		v.Text(x, y, v.Fit(line.text, width), line.colour)
		y += v.LineHeight()
	}
}

var solvedColour, hintColour = color.NRGBA{150, 232, 150, 255}, color.NRGBA{160, 215, 255, 255}

// signs shows a script's that are in the cut or close to it.
func (v *view) signs() {
	const depth = 1.5
	for _, sign := range v.world.Signs {
		p := v.cut.Project(sign.Position.Sub(v.camera.Pose.Eye))
		if p.Dot(v.forward) > 1 && math.Abs(v.cut.Distance(sign.Position)) < depth {
			at := v.onScreen(p)
			v.plate(at.X, at.Y-v.LineHeight()/2, v.labels.Expand(sign.Text))
		}
	}
}
