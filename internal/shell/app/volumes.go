package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/colormap"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/field"
)

var errNoVolume = errors.New("this world is no volume")

// adjust changes a setting of a volume, or of how that is drawn.
func (a *app) adjust(change config.Values) error {
	source, isVolume := a.world.Source.(catalog.Sampled)
	if _, isObject := a.world.Source.(catalog.Object); !isVolume && (!isObject || !config.Opacity.Given(change)) {
		return errNoVolume
	}
	switch {
	case a.guest != nil && change.HasAny(config.KeysIn(config.Saves)...):
		return errHostsSource
	case config.Channel.Given(change):
		return a.changeChannel(change)
	case change.HasAny(config.KeysIn(config.Saves)...):
		return a.restyle(source, change)
	case config.Crosshair.Given(change):
		point, err := cli.CrosshairOf(source.Volume(), change)
		if err != nil {
			return named(config.Crosshair.Name, err)
		}
		a.player.PassThrough(point)
	}
	a.configure(change.Over(a.settings))
	return nil
}

// restyle changes a setting that the source owns.
func (a *app) restyle(source catalog.Sampled, change config.Values) error {
	settings, isThreshold := source.Origin().Settings, change.HasAny(config.Threshold, config.ThresholdAbs)
	switch isContinuous := source.Volume().Survey.Values == config.Continuous; {
	case change.HasAny(config.Range, config.Colormap) && !isContinuous && a.look.Field.Mode != config.Maximum:
		return errors.New("labels have colours of their own; --values continuous gives them a range and a colour map")
	case isThreshold:
		settings = settings.Without(config.Threshold, config.ThresholdAbs)
	case config.CutawayPlane.Given(change):
		settings = settings.Without(config.Cutaway)
	}
	next, err := source.With(change.Over(settings))
	if err != nil {
		return err
	}
	if isThreshold {
		a.configure(config.Mask.With(a.settings, cli.AsksMask(change)))
	}
	return a.useSource(next)
}

func (a *app) changeChannel(change config.Values) error {
	old := a.world.Source
	settings := old.Origin().Settings.Without(cli.OfValues...)
	if config.ValuesFrom.Get(settings) == config.ByUser {
		settings = old.Origin().Settings.Only(config.ValuesAre).Over(settings)
	}
	next, err := catalog.Open(change.Over(settings).Over(a.settings.Only(config.CacheMB)))
	if err != nil {
		return err
	}
	a.fields.Close()
	a.fields = new(field.Maker)
	a.configure(a.settings.Without(config.Mask))
	defer catalog.Close(old)
	return a.useSource(next)
}

// stepVolume carries out an action that changes a setting by one step, and prints the command that would do the same.
func (a *app) stepVolume(act action.Action) error {
	change, err := a.stepOf(act)
	if err == nil {
		err = a.adjust(change)
	}
	for _, info := range config.In(config.CommandLine) {
		if err == nil && info.Given(change) {
			a.print(info.Name + " " + info.Text(change))
		}
	}
	return err
}

// directions are those of the actions that step a number.
var directions = map[action.Action]float64{
	action.RangeLowDown: -1, action.RangeLowUp: 1, action.RangeHighDown: -1, action.RangeHighUp: 1,
	action.OpacityDown: -1, action.OpacityUp: 1, action.PlaneOut: -1, action.PlaneIn: 1,
}

func (a *app) stepOf(act action.Action) (change config.Values, err error) {
	step := directions[act]
	if act == action.OpacityDown || act == action.OpacityUp {
		opacity := a.look.Figure.Opacity
		if a.look.ShowsField() {
			opacity = a.look.Field.Opacity
		}
		return config.Opacity.With(change, min(max(math.Round(10*opacity)+step, 1), 10)/10), nil
	}
	source, isVolume := a.world.Source.(catalog.Sampled)
	if !isVolume {
		return change, errNoVolume
	}
	v := source.Volume()
	switch act {
	case action.NextVolumeMode:
		return config.Volume.With(change, (a.look.Field.Mode+1)%config.VolumeModes), nil
	case action.NextColormap:
		return config.Colormap.With(change, (v.Map+1)%colormap.Count), nil
	case action.RangeLowDown, action.RangeLowUp:
		r, err := catalog.StepRange(v, step, 0)
		return config.Range.With(change, r), err
	case action.RangeHighDown, action.RangeHighUp:
		r, err := catalog.StepRange(v, 0, step)
		return config.Range.With(change, r), err
	case action.PickLabel:
		label, err := a.labelToPick(source)
		return config.Label.With(change, label), err
	}
	return config.CutawayPlane.With(change, catalog.StepPlane(source, step)), nil
}

// labelToPick returns the one under the cursor, or none if one is picked already.
func (a *app) labelToPick(source catalog.Sampled) (string, error) {
	v := source.Volume()
	switch {
	case v.Survey.Values == config.Continuous:
		return "", errors.New("the values are continuous, so there is no label to pick")
	case v.Picked != nil:
		return "", nil
	}
	shot, drawn := a.shot(), hud.Drawn{}
	if a.session != nil {
		drawn = a.session.view.Drawn
	} else if shot.Look.ShowsField() {
		var err error
		if drawn.Field, err = a.fields.Settle(source, &shot, hud.Rooms(source, &shot, a.overlayInPictures())); err != nil {
			return "", err
		}
	}
	index, found := hud.AimOf(a.player, &shot, drawn).Element(context.Background())
	if label := v.Read(index).Number; found && v.Solid().Holds(label.Value) {
		return label.String(), nil
	}
	return "", errors.New("there is no label under the cursor")
}

// dragCrosshair puts it under the cursor, in the pane where the drag began.
func (s *session) dragCrosshair(begins bool) {
	f, v := s.view.Field, s.world.Source.(catalog.Sampled).Volume()
	pixel := hud.PixelOf(s.display.Cursor(), s.output)
	if begins {
		s.draggedPane = f.PaneAt(pixel)
	}
	if s.draggedPane < 0 || !f.HasPanes() {
		return
	}
	point := f.InPane(s.draggedPane, pixel)
	if _, inside := v.Element(point); !inside {
		return
	}
	index := config.Index{Rank: v.Array.Rank}
	for i, at := range new(v.IndexOf(point))[:index.Rank] {
		index.At[i] = math.Round(100*at)/100 + 0
	}
	s.configure(config.Crosshair.With(s.settings, index))
}

// logChunks says how much of a volume in chunks has been read.
func (v *visit) logChunks() {
	if source, isVolume := v.world.Source.(catalog.Sampled); isVolume && source.Volume().Array.IsChunked() {
		reads, count := source.Volume().Array.ChunksRead()
		slog.Debug(fmt.Sprintf("%d chunks were read, and the finest level has %d", reads, count), "chunks_read", reads, "chunks", count)
	}
}
