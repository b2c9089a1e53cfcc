package ui

import (
	"image"
	"image/color"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/event"
)

// The widgets' colours, from the back to the front.
var (
	backing = color.NRGBA{17, 21, 31, 244}
	sunken  = color.NRGBA{9, 12, 19, 255}
	raised  = color.NRGBA{38, 45, 62, 255}
	hovered = color.NRGBA{54, 64, 88, 255}
	filled  = color.NRGBA{62, 92, 148, 255}
	lit     = color.NRGBA{112, 130, 170, 255}
	onGold  = color.NRGBA{34, 24, 6, 255}
)

func (u *UI) round(r Rect, colour color.NRGBA) { u.Rounded(r.X, r.Y, r.W, r.H, colour) }

// Panel draws the backing of a screen, which keeps the mouse from the world, and returns the room within it.
func (u *UI) Panel(r Rect) Rect {
	u.panels = append(u.panels, r)
	u.round(r, backing)
	return r.Inset(0.8*u.Em, 0.7*u.Em)
}

// Centred returns a rectangle of some ems in the middle of the canvas, or less if there is no room.
func (u *UI) Centred(width, height float32) Rect {
	w, h := whole(min(width*u.Em, u.Width-1.2*u.Em)), whole(min(height*u.Em, u.Height-1.2*u.Em))
	return Rect{whole((u.Width - w) / 2), whole((u.Height - h) / 2), w, h}
}

// Write writes a line at the left of a rectangle, and as much of it as fits.
func (u *UI) Write(r Rect, text string, colour color.NRGBA) {
	if u.Shows(r.Y, r.H) {
		u.Text(r.X, r.Y+(r.H-u.LineHeight())/2, u.Fit(text, r.W), colour)
	}
}

func (u *UI) writeCentred(r Rect, text string, colour color.NRGBA) {
	text = u.Fit(text, r.W)
	r.Left(max(r.W-u.Measure(text), 0) / 2)
	u.Text(r.X, r.Y+(r.H-u.LineHeight())/2, text, colour)
}

// Title writes a heading.
func (u *UI) Title(r Rect, text string) { u.Heading(r.X, r.Y+r.H/2, r.W, text, canvas.Ink) }

// face draws a widget's own, and returns the room for its text.
func (u *UI) face(r Rect, s state, colour color.NRGBA) Rect {
	if s.isLit && u.showsFocus {
		width := whole(u.Em/12) + 1
		u.round(r.Inset(-width, -width), canvas.Accent)
	}
	if s.isLit && (colour == raised || colour.A == 0) {
		colour = hovered
	}
	u.round(r, colour)
	return r.Inset(0.55*u.Em, 0)
}

// Button reports whether it has been pressed.
func (u *UI) Button(r Rect, label, hint string) bool {
	s := u.add(label, r, hint)
	u.face(r, s, raised)
	u.writeCentred(r, label, canvas.Ink)
	return s.isUsed()
}

// Primary is the button that a screen is for.
func (u *UI) Primary(r Rect, label, hint string) bool {
	s, colour := u.add(label, r, hint), color.NRGBA{232, 180, 84, 255}
	if s.isLit {
		colour = color.NRGBA{255, 222, 150, 255}
	}
	u.face(r, s, colour)
	u.writeCentred(r, label, onGold)
	return s.isUsed()
}

// Tab is a button that leads to one of some pages.
func (u *UI) Tab(r Rect, label string, isChosen bool) bool {
	s, colour := u.add(label, r, ""), color.NRGBA{}
	if isChosen {
		colour = filled
	}
	u.Write(u.face(r, s, colour), label, canvas.Ink)
	return s.isUsed()
}

// Entry is a button with a label at its left, and a detail at its right.
func (u *UI) Entry(r Rect, label, detail, hint string) bool {
	s := u.add(label, r, hint)
	if u.Shows(r.Y, r.H) {
		u.labelled(u.face(r, s, raised), label, detail, canvas.Faint)
	}
	return s.isUsed()
}

func (u *UI) labelled(r Rect, label, detail string, colour color.NRGBA) {
	room := max(r.W-u.Measure(label)-u.Em, 0.35*r.W)
	detail = u.Fit(detail, room)
	u.Write(r.Right(u.Measure(detail)+1), detail, colour)
	u.Write(r, label, canvas.Ink)
}

// Tile is a button with a picture, which a function makes at a size when it shows, over any lines of text.
func (u *UI) Tile(r Rect, name, hint string, isChosen bool, picture func(image.Point) *image.NRGBA, lines ...string) bool {
	s, colour := u.add(name, r, hint), raised
	if !u.Shows(r.Y, r.H) {
		return s.isUsed()
	}
	if isChosen {
		colour = filled
	}
	u.face(r, s, colour)
	r = r.Inset(0.3*u.Em, 0.3*u.Em)
	text := r.Bottom(float32(len(lines)) * u.LineHeight())
	for i, line := range lines {
		u.Write(text.Top(u.LineHeight()), line, [...]color.NRGBA{canvas.Ink, canvas.Faint}[min(i, 1)])
	}
	if img := picture(image.Pt(int(r.W), int(r.H))); img != nil {
		u.Picture(r.X+whole((r.W-float32(img.Rect.Dx()))/2), r.Y, img)
	} else {
		u.round(r, sunken)
	}
	return s.isUsed()
}

// Toggle reports whether a switch has been thrown.
func (u *UI) Toggle(r Rect, label, hint string, isOn bool) bool {
	s := u.add(label, r, hint)
	r = u.face(r, s, raised)
	track := r.Right(1.9*u.Em).Inset(0, 0.42*u.Em)
	knob, colour := track, lit
	u.round(track, sunken)
	if isOn {
		knob, colour = knob.Right(track.H), canvas.Accent
	} else {
		knob = knob.Left(track.H)
	}
	u.round(knob, colour)
	u.Write(r, label, canvas.Ink)
	return s.isUsed()
}

// Slide is what the user has done to a slider. The zero Slide is nothing.
type Slide struct {
	// IsDragged is set if it has been put at a Share of its length, and GoesOn if that is not where the drag began.
	IsDragged, GoesOn bool
	Share             float64
	// Step is -1 or 1 for an arrow.
	Step int
}

// Slider shows a value that is a share of the way along its range.
func (u *UI) Slider(r Rect, label, value, hint string, share float64) (done Slide) {
	s := u.add(label, r, hint)
	done.GoesOn = u.take(u.dragged == s.id && u.event.Kind == event.Move)
	if done.IsDragged = s.isClicked || done.GoesOn; done.IsDragged {
		done.Share = float64(min(max((u.cursor.X-r.X)/r.W, 0), 1))
	}
	done.Step = u.takeStep(s)
	text, bar := u.face(r, s, raised), r
	u.round(bar.Left(max(r.W*float32(min(max(share, 0), 1)), 0.8*u.Em)), filled)
	u.labelled(text, label, value, canvas.Ink)
	return done
}

// Stepper shows a value between two arrows, and returns -1 or 1 if one has been used. Its name shows if it is labelled.
func (u *UI) Stepper(r Rect, name string, isLabelled bool, value, hint string) (step int) {
	s, control := u.add(name, r, hint), r
	text := u.face(r, s, raised)
	if isLabelled {
		control = control.Right(max(min(r.W-u.Measure(name)-1.2*u.Em, 0.62*r.W), 0.4*r.W))
		u.Write(text.Left(control.X-text.X), name, canvas.Ink)
	}
	switch {
	case s.isClicked && u.cursor.X >= control.X && u.cursor.X < control.Middle().X:
		step = -1
	case s.isUsed():
		step = 1
	default:
		step = u.takeStep(s)
	}
	u.writeCentred(control.Left(1.1*u.Em), "‹", canvas.Accent)
	u.writeCentred(control.Right(1.1*u.Em), "›", canvas.Accent)
	u.writeCentred(control, value, canvas.Ink)
	return step
}

// Choice goes round some options, and reports whether it has changed which is chosen.
func (u *UI) Choice(r Rect, label, hint string, options []string, chosen *int) bool {
	*chosen = min(max(*chosen, 0), len(options)-1)
	step := u.Stepper(r, label, true, options[*chosen], hint)
	*chosen = (*chosen + step + len(options)) % len(options)
	return step != 0
}

// Field edits a line of up to some characters, and reports whether Enter has been pressed in it.
func (u *UI) Field(r Rect, placeholder, hint string, text *string, most int) bool {
	s := u.add(placeholder, r, hint)
	if s.isFocused && (u.editing != s.id || u.line.String() != *text) {
		u.editing = s.id
		u.line.Set(*text)
	}
	// At an end of the text, an arrow leaves the field.
	if s.isFocused && u.hasEvent && u.take(u.line.Take(u.event, most)) {
		*text = u.line.String()
	}
	r = u.face(r, s, sunken)
	switch {
	case *text == "":
		u.Write(r.Inset(0.2*u.Em, 0), placeholder, lit)
	case !s.isFocused:
		u.Write(r, *text, canvas.Ink)
	}
	if s.isFocused {
		u.line.Draw(u.Canvas, r.X, r.Y+(r.H-u.LineHeight())/2, r.W)
	}
	return s.isAccepted
}

// Progress shows how much of a job is done.
func (u *UI) Progress(r Rect, share float64) {
	u.round(r, sunken)
	u.round(r.Left(max(r.W*float32(min(share, 1)), 0.8*u.Em)), canvas.Accent)
}
