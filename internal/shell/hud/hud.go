// Package hud draws what helps a player find the way: position, compass, side map, beacons and hotbar.
// It needs no GL.
package hud

import (
	"image"
	"image/color"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/field"
	"github.com/hypercut/hypercut/internal/stream/figure"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// Parts says which parts of the HUD are wanted. A figure's caption and a legend go by the shot's own look.
type Parts struct {
	// Panels are the position, the compass, the side map and all the rest that F2 hides.
	Panels bool
	// Building shows the crosshair and the hotbar at an object too.
	Building bool
	// Hurried lets the legend of a large volume fill in over several drawings.
	Hurried bool
	Hints   Hints
	// Labels name the keys in what a script says.
	Labels  *action.Labels
	Pointer Pointer
	// Ago is the share of the last step that is still to be shown.
	Ago float64
}

// Hints say which buttons do what with a body. A picture has none.
type Hints struct{ Grab, Strike, Holding string }

// Drawn is what stands in for the cells in a picture. At most one part is set.
type Drawn struct {
	Figure *figure.Figure
	Field  *field.View
}

// IsWanted reports whether a shot has anything drawn over it that is not one of the parts.
func IsWanted(shot *scene.Shot) bool {
	look := &shot.Look
	return look.Figure.Caption || look.Legend || look.Field.Mode == config.Planes || look.ShowsField() && look.Field.Explained
}

// HUD keeps its last drawing, which serves until something that it shows changes. The zero HUD is ready.
type HUD struct {
	shown    state
	vertices []canvas.Vertex
	sideMap  sideMap
	labels   labelsInCut
	probe    probe
}

// state is all that the drawing depends on.
type state struct {
	parts  Parts
	camera camera.Camera
	look   scene.Look
	output scene.Output
	source catalog.Source
	edits  uint64
	marks  int
	toys   uint64
	// held and followed are the bodies that are, and wound how far a throw is.
	held, followed *toys.Body
	wound          float64
	caption        string
	// sign is the first, and creature the pose of a flat one.
	sign      *world.Sign
	lesson    world.Lesson
	creature  slice.Pose
	tools     player.Tools
	editor    player.Editor
	cursor    [2]float64
	flying    bool
	abilities action.Ability
	isShared  bool
	// margin and album are the canvas's.
	margin float32
	album  *image.NRGBA
	// stale is set if the source's file has changed.
	stale bool
	// These are of a figure, whose parts may arrive late.
	solid    *scene.Solid
	measured bool
	texels   *scene.Texels
}

// view is one drawing in progress.
type view struct {
	*canvas.Canvas
	player *player.Player
	world  *world.World
	shot   *scene.Shot
	// figure and field are nil if cells are drawn.
	figure             *figure.Figure
	field              *field.View
	camera             camera.Camera
	cut                slice.Cut
	forward, right, up slice.Vec
	// focal is pixels for each unit across at depth 1.
	focal  float64
	hints  Hints
	labels *action.Labels
}

// Draw adds a player's HUD for a shot to a canvas that has just begun.
func (h *HUD) Draw(c *canvas.Canvas, p *player.Player, shot *scene.Shot, drawn Drawn, parts Parts) {
	// The others move all the time, so they are not kept with the rest.
	if parts.Panels && p.World.IsShared {
		newView(c, p, shot).people(parts.Ago)
	}
	f, first := drawn.Figure, len(c.Vertices)
	parts.Ago = 0
	now := state{
		parts: parts, camera: shot.Camera, look: shot.Look, output: shot.Output,
		source: p.World.Source, edits: p.World.Edits.Version(), marks: p.World.Marks.Version(),
		tools: p.Tools, cursor: p.Screen.Cursor, flying: p.Flying, stale: catalog.Check(p.World.Source) != nil,
	}
	if parts.Panels {
		now.toys, now.wound, now.caption = p.World.Toys.Version(), p.Wound(), p.World.Caption
		now.held, now.followed = p.Held()
		now.editor, now.margin = p.Editor, c.Margin
		now.abilities, now.isShared = p.Abilities(), p.World.IsShared
		now.album, _ = c.Album()
		now.noteScript(p)
	}
	if f != nil {
		now.solid, now.measured = f.Solid, f.Measures != nil
	}
	if drawn.Field != nil {
		now.texels = drawn.Field.Texels
	}
	showsLegend := (shot.Look.Legend || parts.Panels) && !now.stale
	searching := showsLegend && h.labels.unfinished || parts.Panels && h.probe.unfinished
	if now == h.shown && !searching {
		c.Vertices = append(c.Vertices, h.vertices...)
		return
	}
	v := newView(c, p, shot)
	v.figure, v.field, v.hints, v.labels = f, drawn.Field, parts.Hints, parts.Labels
	if v.field != nil {
		v.frameField(showsLegend || shot.Look.Field.Explained, parts.Panels)
	}
	if f != nil {
		for _, note := range f.Notes(c, shot, p.World.Edits.Blocks(), parts.Panels) {
			c.Note(note)
		}
	}
	if showsLegend {
		h.drawLegend(v, parts.Hurried)
	}
	if parts.Panels {
		h.drawPanels(v, parts)
	}
	if h.shown = now; parts.Panels {
		h.shown.album, _ = c.Album()
	}
	h.vertices = append(h.vertices[:0], c.Vertices[first:]...)
}

func (s *state) noteScript(p *player.Player) {
	if signs := p.World.Signs; len(signs) > 0 {
		s.sign = &signs[0]
	}
	if lesson := p.World.Lesson; lesson != nil {
		s.lesson, s.creature = *lesson, p.Pose
	}
}

func (h *HUD) drawPanels(v *view, parts Parts) {
	if v.world.Lesson != nil {
		h.drawLesson(v)
		return
	}
	v.signs()
	builds := v.player.May(action.Build)
	if v.figure == nil && v.field == nil && builds {
		v.outline()
	}
	if v.player.Editor.IsOpen {
		v.editor()
	}
	v.leak()
	// A panel takes the place of the compass and the inset.
	if v.Margin == 0 {
		v.compass()
	}
	v.plate(v.Width/2, 0.6*v.Em, v.labels.Expand(v.world.Caption))
	object, isObject := v.world.Source.(catalog.Object)
	if !isObject {
		if !v.world.IsShared {
			v.beacons()
		}
		v.pointer(parts.Pointer)
		v.crosshair()
		v.position()
		if builds {
			v.hotbar()
		}
		v.hand()
		h.sideMap.draw(v)
		return
	}
	if source, isVolume := object.(catalog.Sampled); isVolume {
		h.probe.update(v, parts.Hurried)
		v.objectPanel(object.Subject(), h.probe.describe(source))
		v.course(source.Volume(), &h.probe)
	} else {
		v.objectPanel(object.Subject(), v.probe())
	}
	if v.Margin == 0 && (v.figure == nil || len(v.figure.Panels) == 1) {
		v.inset(object)
	}
	if parts.Building && builds {
		v.crosshair()
		v.hotbar()
		v.hand()
	}
}

func newView(c *canvas.Canvas, p *player.Player, shot *scene.Shot) *view {
	v := &view{Canvas: c, player: p, world: p.World, shot: shot, camera: shot.Camera, cut: shot.Camera.Pose.Cut()}
	v.forward, v.right, v.up = shot.Camera.Axes()
	_, spread := shot.Camera.Spread(shot.Output.Aspect())
	v.focal = float64(shot.Output.Height) / 2 / spread
	return v
}

func sideColour(off float64) color.NRGBA {
	switch {
	case off > 0.5:
		return canvas.Ana
	case off < -0.5:
		return canvas.Kata
	}
	return canvas.Ink
}

func swatch(c block.RGB, brightness float64) color.NRGBA {
	part := func(shift int) uint8 { return uint8(min(255, float64(c>>shift&255)*brightness)) }
	return color.NRGBA{part(16), part(8), part(0), 255}
}
