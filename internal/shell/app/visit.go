package app

import (
	"cmp"
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/farm"
	"github.com/hypercut/hypercut/internal/stream/field"
	"github.com/hypercut/hypercut/internal/stream/figure"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
)

// visit is the part of a run that belongs to one world. A file that is dropped on the window starts another.
type visit struct {
	world  *world.World
	player *player.Player
	keeper keeper
	sharing

	// settings are all that the world, its source and the player do not own. Only configure changes them.
	settings config.Values
	// look and output are what they ask for.
	look   scene.Look
	output scene.Output

	// named says where the first cut is, in an object's own terms, if it was asked for in those.
	named    config.Values
	firstCut slice.Cut

	// farInDepths is set if the command line itself gives --far. A picture's does not count, as it would change what a
	// command has always written.
	farInDepths bool

	// resident is nil until cells are drawn, and maker until a true section is.
	resident *resident.World
	maker    *figure.Maker
	// hands is nil unless stacks are to be built in Web Workers.
	hands *farm.Pool
	// fields makes those of the source's array, whatever its threshold and colours.
	fields *field.Maker
	// staysSmooth is set if the true section is wanted for itself, and not only for its edges or its projection.
	staysSmooth bool
	// warnings are about what may not be as it was meant. They are given once the run is sure to go ahead.
	warnings []string
	// marksAtStart is the version of the marks before the player has made any.
	marksAtStart int
	// ago is the share of the last step that a window has still to show.
	ago float64
	// isStranded is set once a guest's server has gone.
	isStranded bool
	// framed is where an object was last framed from, unless the eye was placed otherwise.
	framed slice.Pose
	// toldOfChange is set once a window has said that the world's file has changed.
	toldOfChange bool
}

// openVisit opens what some options name: the picture, the save and the world. If it fails, it holds none of them.
func openVisit(options cli.Options, inWindow bool) (_ *visit, err error) {
	if config.Join.Given(options.Typed) {
		return joinVisit(options, inWindow)
	}
	from, err := readRecipe(&options)
	if err != nil {
		return nil, err
	}
	v := &visit{fields: new(field.Maker)}
	defer func() {
		if err != nil {
			v.keeper.close()
		}
	}()
	saved, err := v.keeper.open(&options, from, inWindow)
	if err != nil {
		return nil, err
	}
	src, err := options.OpenSource()
	if err != nil {
		return nil, err
	}

	if catalog.LessonOf(src) != nil || config.Embed.Get(options.Typed) {
		// These always start afresh.
		v.keeper.close()
		v.keeper, saved = keeper{}, nil
	}

	state, resumed := save.State{Player: player.State{Flying: !inWindow}}, saved
	if saved != nil {
		state = *saved
	}
	if v.keeper.editsOnly {
		resumed = nil
	}
	from.compare(&options, src, state.World.Edits, v.keeper.path)
	if from.carriesEdits() && saved == nil {
		state.World.Edits = from.edits
	}
	start, err := options.Start(src, resumed)
	if err != nil {
		return nil, err
	}

	v.warnings = append(options.Notes, options.Warning, shearWarning(src))
	v.farInDepths = config.Far.Given(options.Typed)
	v.begin(src, &state, &start)
	if err := v.setOutToys(state.World.Toys, from, &start); err != nil {
		v.world.Close()
		return nil, err
	}
	v.chooseShape(&start, inWindow, config.Smooth.Get(options.Settings()))
	if saved == nil {
		// A script may have moved the player.
		v.world.Marks.Merge(map[string]hyper.Point{world.Home: v.player.Pose.Eye})
	}
	if options.IsLinked {
		// A link is a view, and whoever made it may have been flying.
		v.player.KeepHeight()
	}
	if resumed == nil && !v.player.Flying {
		v.player.LandHome()
	}
	v.marksAtStart = v.world.Marks.Version()
	if resumed != nil {
		v.holdSavedWorld(resumed)
	}
	if resumed != nil && (inWindow && from != nil || config.View.Given(options.Typed)) {
		v.keeper.holdPlace(resumed, v.world.Edits.Version())
	}
	if cli.IsBatch(v.settings) {
		return v, from.restoreOverlay(v.player)
	}
	return v, nil
}

// shearWarning says so if a scan is shown without the shear that its file gives it.
func shearWarning(src catalog.Source) string {
	sampled, ok := src.(catalog.Sampled)
	if !ok || sampled.Volume().Array.Shear == 0 {
		return ""
	}
	return fmt.Sprintf("the scan is sheared by %.1f degrees, and is shown with its axes at right angles, so its shapes are distorted",
		sampled.Volume().Array.Shear)
}

// begin makes the world and the player from a state, and starts them as the options have said.
func (v *visit) begin(src catalog.Source, state *save.State, start *cli.Start) {
	v.world = world.New(src, start.Time, state.World.Edits, state.World.Marks)
	v.world.Company.Guests = state.World.Guests
	first := state.Player
	first.Viewpoint = start.Viewpoint
	first.Flying = first.Flying || start.Aloft
	first.Cubes = start.Cubes
	v.player = player.New(v.world, first)
	v.player.Self.Name = cmp.Or(config.Name.Get(start.Settings), v.player.Self.Name)
	v.player.Locked = config.ThreeD.Get(start.Settings)
	if start.IsFramed {
		v.framed = start.Pose
	}
	v.named, v.firstCut = start.Named, start.Pose.Cut()
	v.configure(start.Settings)
}

// chooseShape starts the player on an object's true section if that was asked for, or suits a window with no edits to show.
func (v *visit) chooseShape(start *cli.Start, inWindow, forItself bool) {
	hasEdits := !v.world.Edits.Empty() || v.world.Toys.ForPicture() != ""
	v.player.Smooth = start.Smooth || inWindow && start.SmoothSuits && !hasEdits
	v.staysSmooth = inWindow || forItself
	v.player.OffersSmooth = v.staysSmooth
	if v.player.Smooth && hasEdits {
		v.warnings = append(v.warnings, "the true section does not show the edits")
	}
	v.fitScreen()
}

// configure replaces the settings.
func (v *visit) configure(settings config.Values) {
	v.settings = settings
	v.look = scene.LookOf(settings)
	v.output = scene.OutputOf(settings)
	v.player.Screen.Lens = scene.LensOf(settings)
	v.fitScreen()
}

// fitScreen tells the player the shape of the part of the picture that has their view.
func (v *visit) fitScreen() {
	v.look.Smooth = v.player.Smooth && !v.look.ShowsField()
	v.player.Screen.Aspect = v.output.Aspect() / float64(v.look.Panels())
}

// setSource puts a source that differs a little from the world's own under its edits.
func (v *visit) setSource(src catalog.Source) {
	before := v.world.Source
	// The workers must not be reading the cells meanwhile.
	v.dropMeshes()
	v.world.SetSource(src)
	v.keeper.heldWorld = nil
	_, wasObject := before.(catalog.Object)
	if _, isObject := src.(catalog.Object); isObject && !wasObject {
		// A radius that was meant for a landscape would cut an object off.
		v.configure(v.settings.Without(config.Radius))
	}
	v.player.Adapt(before)
	if v.host != nil {
		v.host.SourceChanged()
	}
}

// stop ends the visit's goroutines, and lets go of its save.
func (v *visit) stop() {
	v.stopSharing()
	v.dropMeshes()
	v.fields.Close()
	v.world.Close()
	v.keeper.close()
}
