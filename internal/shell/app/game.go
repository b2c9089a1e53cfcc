package app

import (
	"cmp"
	"errors"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/format/library"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// These make a session a [menu.Game].

func (s *session) Player() *player.Player      { return s.player }
func (s *session) Library() *library.Library   { return s.library }
func (s *session) Bindings() *action.Bindings  { return s.preferences.Bindings }
func (s *session) Label(b event.Button) string { return s.display.Label(b) }
func (s *session) Do(a action.Action) error    { return s.do(a) }
func (s *session) Run(line string) error       { return s.runLine(line) }
func (s *session) Say(text string)             { s.announce(text) }
func (s *session) Quit()                       { s.quit = true }

func (s *session) Report(err error) {
	// The screens call the player too, who may have something to say.
	s.report(cmp.Or(err, s.handle(s.player.TakeEvents())))
}

func (s *session) Settings() config.Values {
	settings := s.world.Source.Origin().Settings.In(config.Saves).Over(s.settings)
	if s.governor != nil {
		settings = config.Quality.With(settings, config.Auto)
	}
	if s.object() == nil {
		return config.Far.With(settings, s.look.Far)
	}
	// An object is seen whole, and these wait for the next landscape.
	return s.preferences.Values.Only(config.Radius, config.Far).Over(settings)
}

func (s *session) Change(change config.Values) error {
	old := s.world.Source
	var (
		next catalog.Source
		err  error
	)
	switch {
	case change.HasAny(config.Volume, config.Colormap, config.CutawayPlane):
		return s.adjust(change)
	case config.Cutaway.Given(change):
		next, err = s.object().With(change.Over(old.Origin().Settings))
	case config.ColourBy.Given(change):
		next, err = catalog.Reopen(old.Origin(), change)
	case config.Background.Given(change) && config.Background.Get(change).A == 0:
		s.configure(s.settings.Without(config.Background))
	default:
		s.configure(change.Over(s.settings))
	}
	if next == nil {
		return err
	}
	return s.useSource(next)
}

func (s *session) Visit(view *places.View) error {
	land, all := s.world.Source.(catalog.Generated).Terrain(), s.world.Toys
	viewpoint := view.Find(land, s.world.Source.Origin().Seed())
	if !s.player.May(action.Goto) && s.world.IsShared {
		return errors.New("a visitor goes on foot; the host can make you a builder")
	}
	if err := s.player.Put(viewpoint); err != nil {
		return err
	}
	s.player.SetFlying(places.IsAloft(land, viewpoint.Pose.Eye))
	// The hour is everybody's.
	if s.world.IsShared {
		return nil
	}
	s.world.Time.Hour, s.world.Time.Weather = view.Hour, view.Time().Weather
	if !view.HasToys() {
		return nil
	}
	all.RemoveAll(toys.Visit)
	return all.SetOut(viewpoint)
}
