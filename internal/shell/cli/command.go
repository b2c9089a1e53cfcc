package cli

import (
	"image"
	"regexp"
	"runtime"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// SheetSettings are those that make a picture a sheet.
var SheetSettings = []config.Key{
	config.Sheet, config.Grid, config.Sweep, config.SweepPlane, config.OrbitDistance, config.Stops, config.TileLabels,
}

// Describe returns the settings that give a shot of a source again, with no HUD. It is the reverse of [Options.Start]:
// to the run's own settings it adds what the source, the world and the player own. A file's name is left out.
func Describe(shot *scene.Shot, src catalog.Source, settings config.Values) config.Values {
	origin := src.Origin()
	s := origin.Settings.Over(settings)
	s = s.Without(SheetSettings...).Without(config.HUD, config.ThreeD)
	if origin.Name() == catalog.Terrain || catalog.IsFile(origin.Name()) {
		s = s.Without(config.World)
	}

	c := shot.Camera
	s = config.Pose4D.With(s, config.Placement{At: c.Pose.Eye, Yaw: c.Yaw, Pitch: c.Pitch})
	s = config.WithAngles(s, c.Pose.Angles)
	if c.Pose.Angles.YW == 0 {
		s = s.Without(config.TiltYW)
	}
	if !c.Ortho() {
		s = s.Without(config.OrthoSpan)
	}
	s = config.TimeOfDay.With(s, shot.Time.Hour)
	s = config.Clock.With(s, shot.Time.Clock)
	if shot.Time.Weather.Pinned {
		s = config.Weather.With(s, shot.Time.Weather.Fall)
	}
	s = config.Cubes.With(s, shot.Look.Cubes)
	if shot.Look.Smooth {
		// Its usual number of samples is not the same in a window as in a file.
		s = config.Supersample.With(config.Smooth.With(s, true), shot.Output.Samples)
	} else if _, isPolytope := src.(catalog.Polyhedral); isPolytope {
		s = s.Without(figureSettings...).Without(config.Legend)
	} else {
		s = s.Without(figureSettings...)
	}
	s = withField(s, &shot.Look.Field)
	s = config.Quality.With(s, shot.Look.Quality)
	s = config.Size.With(s, image.Pt(shot.Output.Width, shot.Output.Height))

	// These are written out, so that the picture depends neither on a settings file nor on a later release's defaults.
	s = s.Pin(config.Fov, config.Quality, config.Seed)
	if c.Ortho() {
		s = s.Pin(config.OrthoSpan)
	}
	if _, ok := src.(catalog.Landscape); ok {
		s = s.Pin(config.Radius).Without(config.Far)
		// A radius by itself says that there is no far view.
		if shot.Look.Far > 0 {
			s = config.Far.With(s, shot.Look.Far)
		}
	}
	return s.In(config.Pictures)
}

// withField returns some settings with those that a way of drawing a volume uses, and without the others.
func withField(s config.Values, look *scene.FieldLook) config.Values {
	if look.Mode != config.Maximum && config.ValuesAre.Get(s) != config.Continuous {
		s = s.Without(config.Range, config.Colormap)
	}
	s = config.Volume.With(s, look.Mode)
	switch look.Mode {
	case config.Surface:
		return s.Without(fieldSettings...)
	case config.Blend:
		return config.Opacity.With(s, look.Opacity).Without(config.Mask, config.Crosshair, config.Wireframe)
	case config.Maximum:
		s = s.Without(config.Crosshair)
	}
	return s.Without(config.Wireframe)
}

// ViewCommand returns the command line that shows a shot of a source again, with more settings that may be empty.
func ViewCommand(shot *scene.Shot, src catalog.Source, settings, more config.Values) string {
	s := Describe(shot, src, settings)
	// What a batch run would do anyway is left out.
	if config.Fov.Get(s) == config.Fov.Default {
		s = s.Without(config.Fov)
	}
	if shot.Time.Clock == 0 {
		s = s.Without(config.Clock)
	}
	if shot.Look.Quality == config.High {
		s = s.Without(config.Quality)
	}
	if _, ok := src.(catalog.Landscape); ok && config.Radius.Get(s) == config.Radius.Default {
		s = config.Far.With(s, config.FarOf(s)).Without(config.Radius)
	}
	if without := s.Without(config.Far); config.FarOf(without) == config.FarOf(s) {
		s = without
	}
	// A command that gave the guess would make it the user's choice.
	if chooser, known := config.ValuesFrom.Lookup(s); known && chooser == config.ByGuess && !wouldChangeGuess(s) {
		s = config.ValuesAre.With(s, config.Guessed)
	}
	args := s.In(config.CommandLine).Args()
	if look := &shot.Look.Field; !look.Mask && (look.Mode == config.Maximum || look.Mode == config.Planes) {
		// The threshold that the command gives would turn it on.
		args = append(args, "--"+config.Mask.Name+"=false")
	}
	if name := src.Origin().Name(); catalog.IsFile(name) {
		args = append(args, "--world", name)
	}
	return Command(append(args, more.Args()...))
}

// wouldChangeGuess reports whether a command with some settings would take labels for continuous values.
func wouldChangeGuess(s config.Values) bool {
	return config.ValuesAre.Get(s) != config.Continuous && s.HasAny(config.Range, config.Colormap)
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Command returns a line that this system's shell reads as hypercut with those arguments.
func Command(args []string) string {
	words := []string{"hypercut"}
	for _, word := range args {
		switch {
		case plainWord.MatchString(word):
		case runtime.GOOS == "windows":
			word = `"` + word + `"`
		default:
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}
