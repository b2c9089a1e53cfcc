package app

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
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
	// toldOfChange is set once a window has said that the world's file has changed.
	toldOfChange bool
}

// openVisit opens what some options name: the picture, the save and the world. If it fails, it holds none of them.
func openVisit(options cli.Options, inWindow bool) (_ *visit, err error) {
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
	first := state.Player
	first.Viewpoint = start.Viewpoint
	first.Flying = first.Flying || start.Aloft
	first.Cubes = start.Cubes
	v.player = player.New(v.world, first)
	v.player.Locked = config.ThreeD.Get(start.Settings)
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

// drawsCells reports whether the picture is of the lattice's cells, and not of a true section or a field.
func (v *visit) drawsCells() bool { return !v.player.Smooth && !v.look.ShowsField() }

// shot returns what the player sees at the end of the last step.
func (v *visit) shot() scene.Shot { return v.shotFrom(v.player.Viewpoint) }

// shotFrom gathers a shot from the owners of its parts.
func (v *visit) shotFrom(viewpoint camera.Viewpoint) scene.Shot {
	shot := scene.Shot{
		Camera: camera.Camera{Viewpoint: viewpoint, Lens: v.player.Screen.Lens},
		Time:   v.world.Time,
		Look:   v.look,
		Output: v.output,
	}
	shot.Look.Smooth = v.player.Smooth && !v.look.ShowsField()
	shot.Look.Cubes = v.player.Cubes && !v.player.Smooth && !v.look.ShowsField()
	if v.world.IsFlat() {
		shot.Camera = v.world.Overview(v.output.Aspect())
	}
	v.fitDistances(&shot)
	return shot
}

// asPlayed returns a shot with the camera that flags would give. That of a flat creature's shot follows from their lesson.
func (v *visit) asPlayed(shot scene.Shot) *scene.Shot {
	if v.world.IsFlat() {
		shot.Camera = camera.Camera{Viewpoint: v.player.Viewpoint, Lens: v.player.Screen.Lens}
	}
	return &shot
}

// fitDistances makes a shot take in all of an object, from wherever its eye is.
func (v *visit) fitDistances(shot *scene.Shot) {
	shot.Look.Distance = v.viewDistance(shot.Camera.Pose.Eye)
	if _, isWhole := v.wholeObject(); isWhole {
		// Nothing is farther, so the levels only stand in.
		shot.Look.Far = min(shot.Look.Far, shot.Look.Distance)
	}
}

// wholeObject returns the subject that the view is to take in whole, as it does any object unless a radius is given.
func (v *visit) wholeObject() (camera.Subject, bool) {
	if object, ok := v.world.Source.(catalog.Object); ok && (!v.drawsCells() || !config.Radius.Given(v.settings)) {
		return object.Subject(), true
	}
	return camera.Subject{}, false
}

func (v *visit) viewDistance(eye hyper.Point) float64 {
	if subject, ok := v.wholeObject(); ok {
		return subject.ViewDistance(eye)
	}
	return v.look.Distance
}

// shortfall says so if the view may end before an object does.
func (v *visit) shortfall() string {
	object, ok := v.world.Source.(catalog.Object)
	if !ok {
		return ""
	}
	subject, eye := object.Subject(), v.player.Pose.Eye
	away, reach := subject.Centre.Sub(eye).Len(), max(v.viewDistance(eye), v.look.Far)
	if away+subject.Radius <= reach {
		return ""
	}
	return fmt.Sprintf("--radius reaches %.0f cells, and the object's centre is %.0f away; leave it out to see it all", reach, away)
}

// missed says that the cut meets nothing of an object, and the way back.
func (v *visit) missed(remedy string) string {
	if v.shortfall() != "" {
		return "nothing of the object is within the radius"
	}
	if volume, ok := v.world.Source.(catalog.Sampled); ok && !v.look.ShowsField() && len(volume.Specks()) == 0 {
		return "little or nothing of the volume is solid; lower the threshold"
	}
	return "the cut misses the object; " + remedy
}

// farMegabytes is what the cache gets more by default, for the far view.
const farMegabytes = 20

// streaming returns how the workers and their cache are set up.
func (v *visit) streaming() resident.Config {
	// By default the cache holds what turns need at radius 12, and about two views at a large radius.
	megabytes, given := config.CacheMB.Lookup(v.settings)
	if radius := config.Radius.Get(v.settings); !given {
		megabytes = max(megabytes, radius*radius/3)
		if v.look.Far > 0 {
			megabytes += farMegabytes
		}
	}
	return resident.Config{
		Workers: config.Threads.Get(v.settings), Budget: megabytes << 20,
		Naive: config.NaiveMesh.Get(v.settings), Ortho: config.Ortho.Get(v.settings) && v.look.Far > 0,
	}
}

// farming is streaming, with the Web Workers if there are any.
func (v *visit) farming() resident.Config {
	streaming := v.streaming()
	streaming.Farm = v.hands.FarmFor(v.world.Source, v.world.Edits)
	return streaming
}

// meshes returns the world's meshes, told of every edit so far.
func (v *visit) meshes() *resident.World {
	if v.resident == nil {
		v.resident = resident.New(v.world.Edits, v.farming())
	}
	v.resident.Invalidate(v.world.TakeChanged())
	return v.resident
}

// anticipate starts work on the first view's meshes and creatures, to be done while the graphics driver loads.
func (v *visit) anticipate(withFar bool) {
	if !v.drawsCells() {
		return
	}
	shot := v.shot()
	request := resident.RequestFor(&shot)
	if !withFar {
		request = request.Near()
	}
	v.meshes().Prepare(request)
	v.world.Frame(&shot, world.Onlooker{Pose: shot.Camera.Pose})
}

func (v *visit) dropMeshes() {
	if v.resident != nil {
		v.resident.Close()
		v.resident = nil
	}
	if v.maker != nil {
		v.maker.Close()
		v.maker = nil
	}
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
}

// state returns what a save holds.
func (v *visit) state() save.State {
	return save.State{Source: v.world.Source.Origin().Settings, World: v.world.State(), Player: v.player.State()}
}

// stateToKeep is the state, except that a look at a picture, a view or other cells changes neither the saved player nor
// the saved world until they build or ask to save.
func (v *visit) stateToKeep() save.State {
	version := v.world.Edits.Version()
	return v.keeper.withHeldPlace(v.keeper.heldWorld.over(v.state(), version), version)
}

// hasMarked reports whether the player has changed the marks.
func (v *visit) hasMarked() bool { return v.world.Marks.Version() != v.marksAtStart }

// hasWorkToSave reports whether there is a save, or edits, marks or toys that should have one.
func (v *visit) hasWorkToSave() bool {
	return v.keeper.wants(!v.world.Edits.Empty() || v.hasMarked() || v.keeper.editsOnly && v.world.Toys.ForSave() != "")
}

// saveWork saves, if there is anything to.
func (v *visit) saveWork() error {
	if !v.hasWorkToSave() {
		return nil
	}
	return v.keeper.keepIfNew(v.stateToKeep())
}

// stop ends the visit's goroutines, and lets go of its save.
func (v *visit) stop() {
	v.dropMeshes()
	v.fields.Close()
	v.world.Close()
	v.keeper.close()
}
