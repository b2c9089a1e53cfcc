package app

import (
	"log/slog"
	"slices"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/format/library"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// openLibrary returns the user's, for a window.
func openLibrary(inWindow bool) *library.Library {
	folder, err := dataFolder()
	if err != nil || !inWindow {
		return library.Open("")
	}
	return library.Open(folder)
}

// openFirst opens what the options name. If they name no world or place, a window goes back to where its menu last led.
func (a *app) openFirst(options cli.Options, inWindow bool) (err error) {
	typed := options.Typed
	neutral := typed.Only(config.Size, config.ConfigFile).Over(typed.Lasting())
	a.isPlainStart = slices.Equal(typed.Args(), neutral.Args())
	if last, ok := a.library.Last(); ok && a.isPlainStart {
		again := options
		again.Typed = typed.Over(last)
		if a.visit, err = openVisit(again, inWindow); err == nil {
			a.chosen = &last
			return nil
		}
		slog.Warn("cannot go back to the last world: " + err.Error())
	}
	a.visit, err = openVisit(options, inWindow)
	return err
}

// Open implements [menu.Game].
func (s *session) Open(settings config.Values) error {
	if address, isInvitation := config.Join.Lookup(settings); isInvitation {
		return s.openInvitation(address)
	}
	if err := s.openWorld(settings); err != nil {
		return err
	}
	s.chosen = &settings
	s.screens.ShowsPanel = s.object() != nil
	s.remember()
	return nil
}

// preferred returns the settings that hold unless others are given.
func (a *app) preferred() config.Values {
	if name := a.library.Recent.Name; name != "" {
		return config.Name.With(a.preferences.Values, name)
	}
	return a.preferences.Values
}

// noteName keeps the player's for next time, if they have changed it.
func (s *session) noteName() {
	if name := s.player.Self.Name; name != s.ownName {
		s.ownName, s.library.Recent.Name, s.lasting = name, name, s.lasting.Without(config.Name)
		s.library.Keep()
	}
}

// noteFile puts the world's among the recent ones, if it has one.
func (s *session) noteFile() {
	if origin := s.world.Source.Origin(); catalog.IsFile(origin.Name()) && !origin.IsSent {
		s.library.AddFile(parse.WithoutSecrets(catalog.Place(origin.Name())))
	}
}

// takeThumbnail gives the save the last frame for its picture.
func (s *session) takeThumbnail() {
	if s.view.sight != nil && s.keeper.file != nil && s.library.Holds(s.keeper.path) {
		s.library.SetThumbnail(s.keeper.path, s.graphics.renderer.Pixels())
	}
}

// remember notes how to come back to a world that the menu has led to. A landscape's save has the rest.
func (s *session) remember() {
	if s.chosen == nil {
		return
	}
	origin := s.world.Source.Origin()
	last := origin.Settings.Only(config.Seed).Over(s.chosen.Only(placingCells[:]...))
	if s.object() != nil {
		shown := cli.Describe(new(s.shot()), s.world.Source, s.settings)
		// The settings that place its cells name its save too, so they stay as they were given.
		last = last.Over(shown.Without(config.KeysIn(config.SettingsFile)...).Without(placingCells[:]...).
			Without(config.Size, config.Clock, config.TimeOfDay, config.Supersample, config.Wireframe))
		last = config.Smooth.With(last, s.player.Smooth)
	}
	recent := &s.library.Recent
	if recent.Save = config.Save.Get(*s.chosen); recent.Save == "" {
		last = config.World.With(last, parse.WithoutSecrets(catalog.Place(origin.Name())))
	}
	recent.Flags, recent.Panel = last.In(config.Pictures).Args(), s.screens.ShowsPanel
	s.library.Keep()
}
