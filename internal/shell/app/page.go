package app

import (
	"cmp"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/shell/display"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/stream/resident"
)

// paging is what a session has in a browser.
type paging struct {
	status display.Status
	// firstQuery is the view's when the page had just opened. The address stays as it was given until the view is another.
	firstQuery string
	untilQuery float64
	// work is that of the world when it was last saved.
	work work
}

// work changes whenever the player makes something that a link does not hold.
type work struct {
	edits uint64
	marks int
	toys  toys.State
}

func (v *visit) workSoFar() work {
	return work{v.world.Edits.Version(), v.world.Marks.Version(), v.world.Toys.ForSave()}
}

// isSaveDue reports whether it is time for an autosave. A page may be closed with no warning, so it saves what is made at once. Its
// address has the player's place, so it saves nothing else, and two tabs can look at one world.
func (s *session) isSaveDue() bool {
	const soon = 0.5
	if s.page == nil {
		return s.unsaved > autosaveEvery
	}
	if s.unsaved < soon {
		return false
	}
	before := s.work
	s.work, s.unsaved = s.workSoFar(), 0
	return s.work != before
}

// tellPage is called after each frame.
func (s *session) tellPage(seconds float64) {
	st := &s.status
	if s.untilQuery -= seconds; s.untilQuery <= 0 {
		s.untilQuery = 0.5
		s.followAddress()
	}
	switch v := &s.view; {
	case v.Figure != nil || v.Field != nil:
		st.IsComplete = !s.player.Screen.Waiting && (v.Field == nil || v.Field.Settled)
	case v.sight != nil:
		st.IsComplete = v.sight.IsComplete(resident.RequestFor(&s.drawn))
	}
	st.IsCovered, st.IsOnFoot = s.screens.IsModal() || s.console.Open, s.object() == nil && !s.screens.IsOpen()
	st.IsEmbedded, st.IsLesson, st.Abilities = s.screens.IsEmbedded, s.world.Lesson != nil, s.player.Abilities()
	st.IsShared = s.world.IsShared
	s.page.Tell(*st)
}

func (s *session) followAddress() {
	// The address stays the invitation, so that a reload comes back.
	if config.Join.Given(s.settings) {
		return
	}
	s.status.Save = ""
	if !s.keeper.inDataFolder && s.library.Holds(s.keeper.path) {
		s.status.Save = s.keeper.path
	}
	settings, err := s.linkSettings()
	query := queryOf(s.lasting.In(config.Pictures).Without(config.Cubes).Over(settings))
	// The hour goes on by itself.
	still := queryOf(settings.Without(config.TimeOfDay))
	s.firstQuery = cmp.Or(s.firstQuery, still)
	switch {
	case err != nil:
		s.status.Query = "?"
	case !s.screens.IsEmbedded && (still != s.firstQuery || s.status.Query != ""):
		s.status.Query = query
	}
}

// obeyPage carries out what the page has for the game.
func (s *session) obeyPage() {
	select {
	case c := <-s.page.Commands():
		var printed strings.Builder
		out := s.out
		s.out = &printed
		err := cmp.Or(s.runLine(c.Line), s.settleLine())
		s.out = out
		s.followAddress()
		c.Reply(strings.TrimSuffix(printed.String(), "\n"), err)
	case warning := <-s.page.Warnings():
		s.warn(warning)
	default:
	}
}

// These make a session a [menu.Game] too.

func (s *session) IsPage() bool     { return s.page != nil }
func (s *session) HasSave() bool    { return s.keeper.path != "" }
func (s *session) ChooseFile()      { s.page.ChooseFile() }
func (s *session) Copy(text string) { s.display.Copy(text) }

func (s *session) DownloadProgress() error {
	path, err := s.library.ProgressFile()
	if err != nil {
		return err
	}
	return s.page.Download(path)
}

func (s *session) DownloadSave() error {
	if err := s.save(); err != nil {
		return err
	}
	return s.page.Download(s.keeper.path)
}
