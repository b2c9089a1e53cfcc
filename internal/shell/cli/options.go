// Package cli reads the command line, lays it over the settings of a picture or a save, and refuses what does not go
// together. It also writes the help, the manual's tables and the shells' completions.
package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/link"
	"github.com/hypercut/hypercut/internal/format/svg"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// UsageError is a fault in the command line. The program exits with 2 for one.
type UsageError struct{ error }

func usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// Options are the settings of a run, by where they came from. Each layer counts over those after it.
type Options struct {
	// IsLinked is set if some of the typed settings are a link's.
	IsLinked bool
	// Typed is the command line's. Only these can be at odds with the rest.
	Typed config.Values
	// Stored is a picture's or a save's.
	Stored config.Values
	// Preferred is the settings file's.
	Preferred config.Values

	// OtherObject is set if a picture's settings are used for another world than its own.
	OtherObject bool
	// Warning is about a flag that is good, but may not do what was meant.
	Warning string
	// Notes are warnings about stored settings that do not fit the world.
	Notes []string
	// PictureWorldSum is the SHA-256 of the file that the picture was made of, if the run starts from such a picture.
	PictureWorldSum string

	// layered is set once the stored settings have been read.
	layered bool
}

// Parse reads the arguments that follow the program's name. If it fails, the options are those read so far.
func Parse(args []string) (Options, error) {
	flags, err := config.ReadFlags(args, config.CommandLine)
	o := Options{Typed: flags.Values, Warning: flags.Warning}
	if err != nil {
		return o, UsageError{err}
	}
	if len(flags.Others) > 0 {
		return o, strayArgument(flags.Others[0])
	}
	if address, given := config.Link.Lookup(o.Typed); given {
		linked, err := link.Read(address)
		if err != nil {
			return o, UsageError{err}
		}
		o.IsLinked = true
		o.Typed = o.Typed.Without(config.Link).Over(withoutVoided(linked, o.Typed))
	}
	if err := checkNames(o.Typed); err != nil {
		return o, UsageError{err}
	}
	if config.Clock.Given(flags.Values) && !IsBatch(o.Typed) {
		o.Typed = config.ShotFile.With(o.Typed, "screenshot.png")
	}
	return o, o.check()
}

func strayArgument(word string) error {
	if protocol.IsInvitation(word) {
		return usagef("an invitation is not a flag; to join, put --join before it")
	}
	if opener := Opener(word); opener != nil {
		return usagef("%q is not a flag, or the value of one; to open it, put --%s before it", word, opener.Name)
	}
	return usagef("%q is not a flag, or the value of one; see --help", word)
}

// Opener returns the setting that opens a world, a save or a picture of that name, or nil if none does.
func Opener(name string) *config.Setting[string] {
	if catalog.KindOf(name) != catalog.UnknownKind {
		return config.World
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".png":
		return config.From
	case ".hypercut":
		return config.Save
	}
	return nil
}

// Settings returns the layers as one.
func (o *Options) Settings() config.Values {
	given, preferred := o.Typed.Over(o.Stored), o.Preferred
	// A radius by itself ends the world there, unless it is the settings file's.
	if given.HasAny(config.Radius, config.Ortho) {
		preferred = preferred.Without(config.Far)
	} else if config.Radius.Given(preferred) {
		preferred = preferred.Pin(config.Far)
	}
	settings := given.Over(preferred)
	if o.layered && !IsBatch(settings) {
		// A window shows what the picture did, but not as a file would hold it.
		return settings.Without(config.Sheet, config.Transparent, config.Supersample)
	}
	return settings
}

// voids lists, for a setting that is typed, the stored ones that then no longer count.
var voids = []struct {
	typed  config.Key
	stored []config.Key
}{
	{config.View, []config.Key{config.Pose4D, config.TiltZW, config.TiltXW, config.TiltYW, config.TimeOfDay, config.Weather}},
	{config.PoseAt, []config.Key{config.Pose4D, config.Cut, config.Depth}},
	{config.Radius, []config.Key{config.Far}},
	{config.Ortho, []config.Key{config.Far}},
	{config.Array, OfValues},
	{config.Channel, OfValues},
	{config.Cutaway, []config.Key{config.CutawayPlane}},
	{config.CutawayPlane, []config.Key{config.Cutaway}},
	{config.Smooth, []config.Key{config.Volume}},
	{config.Projection, []config.Key{config.Volume}},
	{config.Cubes, []config.Key{config.Volume}},
	{config.ValuesAre, []config.Key{config.Label}},
	{config.Threshold, []config.Key{config.ThresholdAbs}},
	{config.ThresholdAbs, []config.Key{config.Threshold}},
	{config.Sheet, []config.Key{config.Sweep, config.SweepPlane, config.Stops, config.TileLabels}},
	{config.Sweep, []config.Key{config.Stops}},
	{config.Stops, []config.Key{config.Sweep, config.Grid, config.TileLabels}},
	{config.Cubes, smoothers},
	{config.TiltZW, NamedCut},
	{config.TiltXW, NamedCut},
	{config.TiltYW, NamedCut},
	{config.SliceW, NamedCut},
	{config.Pose4D, NamedCut},
	{config.Transparent, []config.Key{config.Background}},
	{config.Background, []config.Key{config.Transparent}},
	{config.Clip, []config.Key{config.Sheet, config.Grid, config.Sweep, config.SweepPlane, config.Stops, config.TileLabels}},
}

func withoutVoided(stored, typed config.Values) config.Values {
	for _, rule := range voids {
		if typed.HasAny(rule.typed) {
			stored = stored.Without(rule.stored...)
		}
	}
	return stored
}

// LayOver puts the settings of the picture or the save at a path under the typed ones.
func (o *Options) LayOver(stored config.Values, path string) error {
	stored = withoutVoided(stored, o.Typed)
	if smooth, given := config.Smooth.Lookup(o.Typed); given && !smooth {
		stored = stored.Without(figureSettings...)
	}
	if config.Volume.Get(o.Typed) != config.Surface {
		stored = stored.Without(smoothers...)
	}
	if o.OtherObject {
		stored = stored.Without(config.Label, config.Crosshair, config.Channel)
	}
	if err := checkNames(stored); err != nil {
		return fmt.Errorf("cannot take the settings from %q: %w", path, err)
	}
	o.Stored = stored
	o.layered = true
	return o.check()
}

// IsBatch reports whether a run makes files or reports and exits, with no window.
func IsBatch(settings config.Values) bool {
	writes := settings.HasAny(config.ShotFile, config.DepthFile, config.ClipFile, config.Export, config.SliceFile, config.DumpCells)
	return writes || config.Script.Given(settings) || countReports(settings) > 0 || PrintsMeasures(settings)
}

// PrintsMeasures reports whether a run's JSON is that of its exact section. It is unless there is another report.
func PrintsMeasures(settings config.Values) bool {
	return config.Exact.Get(settings) && config.JSON.Get(settings) && countReports(settings) == 0
}

// PrintsSection reports whether a run's JSON is that of its --slice-file. It is unless there is another report.
func PrintsSection(settings config.Values) bool {
	return config.SliceFile.Given(settings) && config.JSON.Get(settings) && countReports(settings) == 0
}

// NeedsGL reports whether a batch run draws.
func NeedsGL(settings config.Values) bool {
	return config.Validate.Get(settings) || config.BenchFrame.Get(settings) ||
		config.ShotFile.Given(settings) && !svg.IsName(config.ShotFile.Get(settings)) ||
		settings.HasAny(config.DepthFile, config.ClipFile, config.BenchSoak)
}

func countReports(settings config.Values) (n int) {
	for _, report := range [...]*config.Setting[bool]{
		config.ListWorlds, config.ListBlocks, config.ListViews, config.ListLessons,
		config.Verify, config.Validate, config.Bench, config.Bench4D, config.BenchFrame,
	} {
		if report.Get(settings) {
			n++
		}
	}
	for _, report := range [...]*config.Setting[int]{config.BenchSoak, config.BenchBodies, config.BenchLoad} {
		if report.Given(settings) {
			n++
		}
	}
	return n
}
