package app

import (
	"errors"
	"math"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/link"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// linkSettings returns those of the view's link. How well it is drawn is left to whoever follows that.
func (a *app) linkSettings() (config.Values, error) {
	name := a.world.Source.Origin().Name()
	if catalog.IsFile(name) {
		return config.Values{}, errors.New("a link cannot hold a file of yours; send the file, or a picture of it")
	}
	if a.world.Lesson != nil {
		return config.World.With(config.Values{}, name), nil
	}
	shot := a.shot()
	// A few decimals are as good to the eye, and keep the address short and still.
	shot.Time.Hour = math.Round(shot.Time.Hour*500) / 500
	shot.Camera.Yaw, shot.Camera.Pitch = math.Round(shot.Camera.Yaw*100)/100, math.Round(shot.Camera.Pitch*100)/100
	all := cli.Describe(&shot, a.world.Source, a.settings)
	s := all.Without(config.KeysIn(config.SettingsFile)...).Without(config.Size, config.Clock, config.Supersample)
	if config.Fov.Get(all) != config.Fov.Default {
		s = all.Only(config.Fov).Over(s)
	}
	if _, isObject := a.world.Source.(catalog.Object); isObject {
		s = config.Smooth.With(s, shot.Look.Smooth).Without(config.TimeOfDay, config.Seed)
	}
	return s, nil
}

func queryOf(settings config.Values) string { return link.Query(settings, config.Smooth) }

// Link implements [menu.Game].
func (a *app) Link() (string, error) {
	settings, err := a.linkSettings()
	site := config.Site.Get(a.settings)
	if a.page != nil {
		site = a.page.Site()
	}
	return site + queryOf(settings), err
}

// openLink leaves the world for that of a link.
func (a *app) openLink(address string) error {
	options, err := cli.Parse([]string{"--" + config.Link.Name + "=" + address})
	if err != nil {
		return err
	}
	if err = a.openWorld(options.Typed); err == nil {
		a.player.KeepHeight()
	}
	return err
}
