// Package player is the player and what they can do, at a fixed 60 steps a second. It needs neither a window nor GL.
package player

import (
	"errors"
	"fmt"
	"maps"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
)

// Host is what the game needs of whatever runs it.
type Host interface {
	// Print gives a command's result, and Say a passing remark that a script has no use for.
	Print(line string)
	Say(text string)
	Shot(path string) error
	// Save returns once the state is on disk. Load returns what is.
	Save(save.State) error
	Load() (save.State, error)
	// SetQuality fixes the quality, or leaves it to a governor.
	SetQuality(q shot.Quality, auto bool)
	// Open leaves the world for that of a file.
	Open(path string) error
	// Use puts the game in a world that differs a little from its own.
	Use(*catalog.World)
	// Do carries out an action that concerns the window.
	Do(action.Action) error
}

// Game is one player in one world.
type Game struct {
	// Spec is the picture that the player sees at the end of the last step.
	Spec    shot.Spec
	World   *catalog.World
	Edits   *edit.Layer
	history edit.History
	Marks   map[string]hyper.Point
	// MarksVersion changes when they do.
	MarksVersion int
	// Locked forbids turning the cut and travel.
	Locked bool
	Flying bool
	Paused bool // the day is
	Ghosts bool
	HUD    bool
	Quit   bool
	// Slot is the hotbar's, and Brush how many cells thick across the cut the player builds.
	Slot, Brush int
	// Cursor is where the player points in the picture, from -1 to 1 rightward and upward.
	Cursor [2]float64
	// Sight is how far the world is complete. Travel waits for the nearest of it.
	Sight float64

	host      Host
	body      body.Body
	seen      uint64 // the version of the edits that the body has
	motion    motion
	clipboard *hyper.Grid
}

// Home is the name of the mark where the player began.
const Home = "home"

// New starts a game, in flight.
func New(spec shot.Spec, w *catalog.World, edits *edit.Layer, marks map[string]hyper.Point, host Host) *Game {
	g := &Game{Spec: spec, World: w, Edits: edits, Marks: map[string]hyper.Point{Home: spec.Pose.Eye}, Flying: true, Brush: 1, Sight: math.Inf(1), host: host}
	maps.Copy(g.Marks, marks)
	g.body.Space, g.motion.before = body.NewSpace(edits), spec.Pose
	return g
}

// State returns what a save holds.
func (g *Game) State() save.State {
	s := &g.Spec
	return save.State{Pose: s.Pose, Yaw: s.Yaw, Pitch: s.Pitch, Hour: s.Hour, Flying: g.Flying, Marks: maps.Clone(g.Marks), Edits: g.Edits.Snapshot()}
}

// load goes back to what is saved. For the cells, that can be undone.
func (g *Game) load() error {
	state, err := g.host.Load()
	if err != nil {
		return err
	}
	if g.Locked {
		state.Pose.Angles = hyper.Angles{}
	}
	_ = g.history.Do(g.Edits, g.Edits.ReturnTo(state.Edits)) // Decoded bricks are always in reach.
	maps.DeleteFunc(g.Marks, func(name string, _ hyper.Point) bool { return name != Home })
	maps.Copy(g.Marks, state.Marks)
	g.MarksVersion++
	g.Spec.Yaw, g.Spec.Pitch, g.Spec.Hour, g.Flying = state.Yaw, state.Pitch, state.Hour, state.Flying
	g.host.Say("Loaded")
	return g.jump(state.Pose)
}

// At returns a cell of the world as it stands.
func (g *Game) At(c hyper.Cell) hyper.Block {
	g.sync()
	return g.body.Space.At(c)
}

// sync brings the body up to the edits and the shape of cells.
func (g *Game) sync() {
	if g.body.Cubes = g.Spec.Cubes; g.seen != g.Edits.Version() {
		g.seen = g.Edits.Version()
		g.body.Space.Forget()
	}
}

var errLocked = errors.New("--3d locks turning and travel")

// Do carries out an action that happens at once.
func (g *Game) Do(a action.Action) (err error) {
	defer g.standClear()
	switch a {
	case action.ToggleFlight:
		if err := g.mustFly(); err != nil {
			return err
		}
		g.toggle(&g.Flying, "Flying", "Walking")
		g.body.Stop()
	case action.Align:
		angles := g.Spec.Pose.Angles
		return g.easeTo(hyper.Angles{ZW: angles.ZW.NearestQuarter(), XW: angles.XW.NearestQuarter(), YW: angles.YW.NearestQuarter()})
	case action.CutBefore:
		return g.cutBefore()
	case action.FaceHome:
		if g.Spec.InStudio() {
			return g.recentre()
		}
		return g.face(Home, true)
	case action.ToggleExact:
		return g.toggleExact()
	case action.NextCutaway:
		return g.nextCutaway()
	case action.LowerThreshold:
		return g.stepThreshold(-1)
	case action.RaiseThreshold:
		return g.stepThreshold(1)
	case action.ToggleShape:
		g.toggle(&g.Spec.Cubes, "Cubes", "True cross-sections")
	case action.Break:
		return g.breakTarget()
	case action.Place:
		return g.place(Hotbar[g.Slot])
	case action.Slot1, action.Slot2, action.Slot3, action.Slot4, action.Slot5, action.Slot6, action.Slot7, action.Slot8:
		g.Slot = int(a - action.Slot1)
	case action.NextSlot:
		g.Slot = (g.Slot + 1) % len(Hotbar)
	case action.NextBrush:
		if g.Brush += 2; g.Brush > 7 {
			g.Brush = 1
		}
		g.host.Say(fmt.Sprintf("The brush is %d thick across the cut", g.Brush))
	case action.ToggleGhosts:
		g.toggle(&g.Ghosts, "Ghosts: orange is built ana of the cut, and blue kata", "Ghosts off")
	case action.Undo:
		g.host.Say(map[bool]string{true: "Undone", false: "There is nothing to undo"}[g.history.Undo(g.Edits)])
	case action.Redo:
		g.host.Say(map[bool]string{true: "Redone", false: "There is nothing to redo"}[g.history.Redo(g.Edits)])
	case action.Save:
		if err = g.host.Save(g.State()); err == nil {
			g.host.Print("saved")
		}
	case action.Load:
		return g.load()
	case action.PauseTime:
		g.toggle(&g.Paused, "Time stands still", "Time goes on")
	case action.Earlier:
		g.stepHour(-1)
	case action.Later:
		g.stepHour(1)
	case action.ToggleOcclusion:
		g.toggle(&g.Spec.NoOcclusion, "Occlusion culling off", "Occlusion culling on")
	case action.ToggleWireframe:
		g.toggle(&g.Spec.Wireframe, "Wireframe on", "Wireframe off")
	case action.ToggleHUD:
		g.HUD = !g.HUD
	default:
		if !action.Continuous.Has(a) {
			return g.host.Do(a)
		}
	}
	return err
}

func (g *Game) toggle(flag *bool, on, off string) {
	if *flag = !*flag; *flag {
		g.host.Say(on)
	} else {
		g.host.Say(off)
	}
}

func (g *Game) stepHour(steps float64) {
	const perDay = 48
	step := math.Mod(math.Round(g.Spec.Hour*perDay)+steps+perDay, perDay)
	g.Spec.Hour = step / perDay
	g.host.Say(fmt.Sprintf("%02d:%02d", int(step)/2, int(step)%2*30))
}

// Look turns the head by some degrees.
func (g *Game) Look(yaw, pitch float64) {
	if yaw != 0 || pitch != 0 {
		g.Spec.Yaw, g.Spec.Pitch = math.Remainder(g.Spec.Yaw+yaw, 360), min(max(g.Spec.Pitch+pitch, -90), 90)
	}
}

// lookAlong turns the head to a direction in the cut.
func (g *Game) lookAlong(d slice.Vec) {
	if d.Len() > 0.5 {
		// Rounded, so that the last bit of an arc tangent cannot differ between processors.
		degrees := func(radians float64) float64 { return math.Round(radians*180/math.Pi*1e6) / 1e6 }
		g.Spec.Yaw, g.Spec.Pitch = degrees(math.Atan2(d[2], d[0])), degrees(math.Asin(d.Unit()[1]))
	}
}
