// Package menu is the screens of a window: the menu, the block picker, the editor and the viewer's panel. It needs no window and no GL.
package menu

import (
	"image"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/format/library"
	"github.com/hypercut/hypercut/internal/shell/input"
	"github.com/hypercut/hypercut/internal/shell/ui"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/sim/player"
)

// Game is what the screens show and change.
type Game interface {
	Player() *player.Player
	// Settings are the run's, with the source's own.
	Settings() config.Values
	Library() *library.Library
	Bindings() *action.Bindings
	Label(event.Button) string

	// Do carries an action out, and Run a command.
	Do(action.Action) error
	Run(line string) error
	// Change changes how the world is shown, for this visit.
	Change(config.Values) error
	// Prefer changes some settings of the settings file, to these values or to their defaults, and Bind changes its keys.
	Prefer(values config.Values, keys ...config.Key) error
	Bind(*action.Bindings) error
	// Open leaves the world for the one that some settings name.
	Open(config.Values) error
	Visit(*places.View) error
	// Export starts a job that writes the file that some settings ask for.
	Export(config.Values)
	Quit()
	// Link returns the view's, and Copy puts a text on the clipboard.
	Link() (string, error)
	Copy(text string)
	// Invitation returns the one that holds, with its QR code, or nothing if the world is not open to others.
	Invitation() (string, image.Image)
	// NetworkAddress returns the machine's, or nothing.
	NetworkAddress() string
	// IsPage reports whether it runs in a browser, which the next five need.
	IsPage() bool
	Prompt(question, usual string) string
	ChooseFile()
	HasSave() bool
	DownloadSave() error
	DownloadProgress() error
	Say(text string)
	// Report shows an error, if there is one.
	Report(error)
}

// Modal is a screen that stops the game, unless that is shared.
type Modal uint8

// The modal screens.
const (
	NoModal Modal = iota
	Menu
	Picker
	// Welcome is for a first start, and Solved for the end of a lesson.
	Welcome
	Solved
)

// Job is the writing of a file, which stops the game too.
type Job struct {
	What  string
	Share float64
	// IsCancelled is set by the user.
	IsCancelled bool
}

// Screens are those of a window.
type Screens struct {
	Game Game
	UI   ui.UI
	// Job is nil unless one is running.
	Job *Job
	// ShowsPanel is set while the viewer's is open. The editor's is while the player's editor is.
	ShowsPanel bool
	// IsEmbedded leaves only the sliders of the cut, which stay.
	IsEmbedded bool
	// Message is the last thing that the game has said, for a screen that would hide it.
	Message string

	modal  Modal
	page   page
	worlds worlds
	places placesPage
	keys   keysPage
	people peoplePage
	editor editor
	export exportChoices
	// deeds wait until the layout is over, since they may change what it shows.
	deeds []func() error
}

// Modal returns the screen that is open over the game, if any.
func (s *Screens) Modal() Modal { return s.modal }

// IsModal reports whether the game is stopped.
func (s *Screens) IsModal() bool { return s.modal != NoModal || s.Job != nil }

// IsOpen reports whether any screen is, so that the mouse must be free.
func (s *Screens) IsOpen() bool {
	return s.IsModal() || s.ShowsPanel || s.IsEmbedded || s.Game.Player().Editor.IsOpen
}

// Show opens a modal screen, or closes the one that is open.
func (s *Screens) Show(m Modal) {
	s.modal, s.page, s.Message = m, homePage, ""
	s.keys.waiting = nil
	s.UI.FocusOn(map[Modal]string{Menu: railGroup, Picker: pickerGroup, Welcome: cardGroup, Solved: cardGroup, NoModal: panelGroup}[m])
}

// ShowHelp opens the menu at that page.
func (s *Screens) ShowHelp() {
	s.Show(Menu)
	s.turnTo(helpPage)
}

// Back closes the topmost screen, and reports whether there was one.
func (s *Screens) Back() bool {
	switch p := s.Game.Player(); {
	case s.Job != nil:
		s.Job.IsCancelled = true
	case s.modal != NoModal:
		s.Show(NoModal)
	case p.Editor.IsOpen:
		p.SetEditing(false)
	case s.ShowsPanel && !s.IsEmbedded:
		s.ShowsPanel = false
	default:
		return false
	}
	return true
}

// Take reports whether an event was for the screens. It draws on a canvas, which is then to be begun again.
func (s *Screens) Take(c *canvas.Canvas, e event.Event) bool {
	if !s.IsOpen() {
		return false
	}
	taken := s.takeKey(e)
	if !taken {
		s.UI.IsModal = s.IsModal()
		taken = s.UI.Take(c, e, s.layout)
	}
	if !taken && e.Kind == event.Press && e.Button == "pad-b" {
		taken = s.Back()
	}
	deeds := s.deeds
	s.deeds = nil
	for _, deed := range deeds {
		s.Game.Report(deed())
	}
	return taken
}

// Shortcut carries out a button's action, if that is one of the few that work over the modal screen.
func (s *Screens) Shortcut(b event.Button) error {
	isFor := func(a action.Action) bool {
		return slices.Contains(s.Game.Bindings()[a], b) && s.offers(a) && (!s.UI.IsTyping() || len(b) > 1)
	}
	always := []action.Action{action.Menu}
	if s.Job == nil {
		always = append(always, action.ToggleHelp, action.ToggleFullScreen, action.Screenshot)
	}
	if s.modal == Picker {
		always = append(always, action.Picker)
	}
	if i := slices.IndexFunc(always, isFor); i >= 0 {
		return s.Game.Do(always[i])
	}
	for _, tool := range tools {
		if s.modal == Menu && s.page == homePage && isFor(tool.action) {
			return s.takeUp(tool.action)
		}
	}
	return nil
}

// offers reports whether an action works in this world.
func (s *Screens) offers(a action.Action) bool {
	return a.AppliesIn(s.kindOfWorld()) && s.Game.Player().May(a.Needs())
}

func (s *Screens) kindOfWorld() action.Worlds { return input.KindOf(s.Game.Player().World.Source) }

// Draw draws the screen that is open, if any.
func (s *Screens) Draw(c *canvas.Canvas) {
	if s.IsOpen() {
		s.UI.Draw(c, s.layout)
	}
}

// panelEms is the width of a panel at the side.
const panelEms = 18

// Margin returns how many pixels at the right of a canvas a panel covers.
func (s *Screens) Margin(c *canvas.Canvas) float32 {
	if s.IsModal() || !s.IsOpen() {
		return 0
	}
	return float32(int((panelEms + 0.6) * c.Em))
}

func (s *Screens) layout() {
	switch {
	case s.Job != nil:
		s.layOutJob()
	case s.modal == Menu:
		s.layOutMenu()
	case s.modal == Picker:
		s.layOutPicker()
	case s.modal == Welcome:
		s.layOutWelcome()
	case s.modal == Solved:
		s.layOutSolved()
	case s.Game.Player().Editor.IsOpen:
		s.layOutPanel("Editor", s.layOutEditor)
	case s.IsEmbedded:
		s.layOutSliders()
	case s.ShowsPanel:
		s.layOutPanel("The cut", s.layOutViewer)
	}
}

// when has a deed done if a widget has been used.
func (s *Screens) when(used bool, deed func() error) {
	if used {
		s.deeds = append(s.deeds, deed)
	}
}

// sure makes a deed of what cannot fail.
func sure(f func()) func() error {
	return func() error {
		f()
		return nil
	}
}

func (s *Screens) doing(a action.Action) func() error { return func() error { return s.Game.Do(a) } }

func (s *Screens) running(line string) func() error { return func() error { return s.Game.Run(line) } }

// leaving returns a deed after which the menu closes, unless it fails.
func (s *Screens) leaving(deed func() error) func() error {
	return func() error {
		err := deed()
		if err == nil && s.modal != Picker {
			s.Show(NoModal)
		}
		return err
	}
}

// keyOf returns an action's first key, or nothing.
func (s *Screens) keyOf(a action.Action) string {
	return append(s.Game.Bindings().Keys(a, s.Game.Label), "")[0]
}

const panelGroup = "panel"

// layOutPanel lays a column out at the right, over a few lines that explain the widget in hand.
func (s *Screens) layOutPanel(title string, layout func(*ui.Column)) {
	u := &s.UI
	whole := ui.Rect{W: u.Width, H: u.Height}.Inset(0.6*u.Em, 0.6*u.Em)
	room := u.Panel(whole.Right(panelEms * u.Em))
	head, foot := room.Top(2*u.Em), room.Bottom(3*u.LineHeight())
	room.Top(u.Gap())
	room.Bottom(u.Gap())
	// The scroll bar goes in the margin.
	room.W += float32(int(0.5 * u.Em))
	u.Group(panelGroup)
	u.Scroll(title, room, layout)
	s.when(u.Button(head.Right(3.8*u.Em).Inset(0, 0.15*u.Em), "Close", "Esc closes it too."), sure(func() { s.Back() }))
	u.Title(head, title)
	s.footnote(foot, u.Hint)
}

// layOutSliders is all that an embedded view has.
func (s *Screens) layOutSliders() {
	u := &s.UI
	whole := ui.Rect{W: u.Width, H: u.Height}.Inset(0.6*u.Em, 0.6*u.Em)
	side := whole.Right(17 * u.Em)
	room := u.Panel(side.Bottom(12.4 * u.Em))
	room.W += float32(int(0.8 * u.Em))
	u.Group(panelGroup)
	u.Scroll("sliders", room, func(c *ui.Column) { s.layOutCut(c, s.Game.Player()) })
}

// footnote writes as much of some text as there is room for.
func (s *Screens) footnote(room ui.Rect, text string) {
	u := &s.UI
	for lines := u.Wrap(text, room.W); len(lines) > 0 && room.H >= u.LineHeight(); lines = lines[1:] {
		line := room.Top(u.LineHeight())
		if room.H < u.LineHeight() {
			// The last line ends in dots if more follows.
			lines[0] = strings.Join(lines, " ")
		}
		u.Write(line, lines[0], canvas.Faint)
	}
}

func (s *Screens) layOutJob() {
	u := &s.UI
	room := u.Panel(u.Centred(28, 8.4))
	u.Group("job")
	label := "Cancel"
	if s.Job.IsCancelled {
		label = "Stopping"
	}
	u.Write(room.Top(2*u.Em), "Saving "+s.Job.What, canvas.Ink)
	u.Progress(room.Top(2*u.Em).Inset(0, 0.6*u.Em), s.Job.Share)
	buttons := room.Bottom(1.8 * u.Em)
	s.when(u.Button(buttons.Right(7*u.Em), label, ""), sure(func() { s.Back() }))
}
