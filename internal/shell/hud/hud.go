// Package hud draws what helps a player find the way: position, compass, side map, beacons, ghosts and hotbar.
// It needs no GL.
package hud

import (
	"fmt"
	"image/color"
	"math"
	"strconv"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// Ana is the side of the cut that its normal points to, and kata the other. Each has a colour throughout.
var (
	anaColour  = color.NRGBA{255, 150, 60, 255}
	kataColour = color.NRGBA{80, 185, 255, 255}
)

// HUD keeps its last drawing, which serves until something that it shows changes.
type HUD struct {
	// Building shows the crosshair and the hotbar at an object too.
	Building bool

	shown    state
	vertices []canvas.Vertex
	sideMap  sideMap
	ghosts   ghosts
}

// state is all that the drawing depends on.
type state struct {
	spec                          shot.Spec
	edits                         uint64
	world                         *catalog.World
	cursor                        [2]float64
	marks, slot, brush            int
	flying, ghosts, hud, building bool
}

// view is one drawing in progress.
type view struct {
	*canvas.Canvas
	game               *player.Game
	spec               *shot.Spec
	cut                slice.Cut
	forward, right, up slice.Vec
	// focal is pixels for each unit across at depth 1.
	focal float64
}

// Draw adds the HUD for a picture to a canvas that has just begun.
func (h *HUD) Draw(c *canvas.Canvas, g *player.Game, spec *shot.Spec) {
	now := state{*spec, g.Edits.Version(), g.World, g.Cursor, g.MarksVersion, g.Slot, g.Brush, g.Flying, g.Ghosts, g.HUD, h.Building}
	if now.spec.Hour, now.spec.Clock = 0, 0; now == h.shown {
		c.Vertices = append(c.Vertices, h.vertices...)
		return
	}
	v := newView(c, g, spec)
	if g.Ghosts {
		h.ghosts.draw(v)
	}
	if spec.Exact {
		v.exact()
	}
	if spec.Legend || g.HUD {
		v.legend()
	}
	if g.HUD {
		v.outline()
		v.compass()
	}
	switch {
	case !g.HUD:
	case !spec.InStudio():
		v.beacons()
		v.crosshair()
		v.position()
		v.hotbar()
		h.sideMap.draw(v)
	default:
		v.objectPanel()
		if v.inset(); h.Building {
			v.crosshair()
			v.hotbar()
		}
	}
	h.shown, h.vertices = now, append(h.vertices[:0], c.Vertices...)
}

// DrawFigure adds only what a picture's own settings ask for.
func DrawFigure(c *canvas.Canvas, g *player.Game, spec *shot.Spec) {
	v := newView(c, g, spec)
	if spec.Exact {
		v.exact()
	}
	if spec.Legend {
		v.legend()
	}
}

func newView(c *canvas.Canvas, g *player.Game, spec *shot.Spec) *view {
	v := &view{Canvas: c, game: g, spec: spec, cut: spec.Pose.Cut()}
	v.forward, v.right, v.up = spec.Camera().Axes()
	_, spread := spec.Camera().Spread()
	v.focal = float64(spec.Height) / 2 / spread
	return v
}

func (v *view) angles() string {
	angles := v.spec.Pose.Angles
	degrees := func(a hyper.Angle) float64 { return a.Radians() * 180 / math.Pi }
	text := fmt.Sprintf("ZW %.1f°   XW %.1f°", degrees(angles.ZW), degrees(angles.XW))
	if angles.YW != 0 || v.spec.InStudio() {
		text += fmt.Sprintf("   YW %.1f°", degrees(angles.YW))
	}
	return text
}

func (v *view) crosshair() {
	x, y, arm, thick := float32(int(v.Width/2)), float32(int(v.Height/2)), float32(int(0.45*v.Em)), float32(int(v.Em/24)+1)
	for _, layer := range [...]struct {
		grow   float32
		colour color.NRGBA
	}{{1, color.NRGBA{A: 110}}, {0, canvas.Ink}} {
		long, short := arm+layer.grow, thick/2+layer.grow
		v.Rect(x-long, y-short, 2*long, 2*short, layer.colour)
		v.Rect(x-short, y-long, 2*short, 2*long, layer.colour)
	}
}

func (v *view) position() {
	eye := v.spec.Pose.Eye
	mode := "walking"
	if v.game.Flying {
		mode = "flying"
	}
	if b := v.game.At(eye.Cell()); b.Opaque() {
		mode += ", inside " + v.game.Edits.Blocks().Name(b)
	}
	v.Panel(0.6*v.Em, 0.6*v.Em,
		fmt.Sprintf("x %.1f   y %.1f   z %.1f   w %.1f", eye[0].Float(), eye[1].Float(), eye[2].Float(), eye[3].Float()),
		v.angles()+"   "+mode,
		v.bearing(player.Home),
	)
}

// bearing says how far away a mark is within the cut, and how far off it.
func (v *view) bearing(name string) string {
	offset := v.game.Marks[name].Sub(v.spec.Pose.Eye)
	side, off := "in the cut", offset.Dot(v.cut.Frame().N)
	if off >= 0.05 {
		side = fmt.Sprintf("%.1f ana", off)
	} else if off <= -0.05 {
		side = fmt.Sprintf("%.1f kata", -off)
	}
	return fmt.Sprintf("%s: %.0f away, %s", name, v.cut.Project(offset).Len(), side)
}

func sideColour(off float64) color.NRGBA {
	switch {
	case off > 0.5:
		return anaColour
	case off < -0.5:
		return kataColour
	}
	return canvas.Ink
}

func swatch(c block.RGB, brightness float64) color.NRGBA {
	part := func(shift int) uint8 { return uint8(min(255, float64(c>>shift&255)*brightness)) }
	return color.NRGBA{part(16), part(8), part(0), 255}
}

func (v *view) hotbar() {
	side, gap := float32(int(2.1*v.Em)), float32(int(0.25*v.Em))
	x, y := float32(int(v.Width-8*side-7*gap)/2), float32(int(v.Height-side-0.8*v.Em))
	v.Rect(x-gap, y-gap, 8*side+9*gap, side+2*gap, canvas.Faded(canvas.Glass, 0.75))
	for i, b := range player.Hotbar {
		left, info := x+float32(i)*(side+gap), &block.Table[b]
		if i == v.game.Slot {
			v.Rect(left-gap, y-gap, side+2*gap, side+2*gap, canvas.Ink)
		}
		v.Rect(left, y, side, side, swatch(info.Dark, 1))
		v.Polygon([]canvas.Point{{X: left, Y: y}, {X: left + side, Y: y}, {X: left, Y: y + side}}, swatch(info.Light, 1))
		v.Label(left+0.5*v.Em, y, strconv.Itoa(i+1), canvas.Ink)
	}
	name := block.Table[player.Hotbar[v.game.Slot]].Name
	if v.game.Brush > 1 {
		name += fmt.Sprintf(", %d thick", v.game.Brush)
	}
	v.Label(v.Width/2, y-gap-v.LineHeight()-2, name, canvas.Ink)
}

var axisColours = [4]color.NRGBA{{255, 110, 105, 255}, {130, 225, 120, 255}, {125, 165, 255, 255}, {245, 215, 95, 255}}

// compass shows the lattice's axes as the cut holds them, seen from a little above the way the player faces.
// An arm is as long as the share of its axis that is in the cut.
func (v *view) compass() {
	side := float32(int(9 * v.Em))
	left, top := v.Width-side-0.6*v.Em, 0.6*v.Em
	v.Rect(left, top, side, side+v.LineHeight(), canvas.Faded(canvas.Glass, 0.75))
	middle, reach := canvas.Point{X: left + side/2, Y: top + 0.54*side}, 0.36*float64(side)
	ahead := slice.Vec{0, 1, 0}.Cross(v.right)
	at := func(d slice.Vec, scale float64) canvas.Point {
		return canvas.Point{X: middle.X + float32(scale*d.Dot(v.right)), Y: middle.Y - float32(scale*(0.72*d.Dot(ahead)+0.69*d[1]))}
	}
	onRing := func(i int) canvas.Point {
		sin, cos := math.Sincos(float64(i) * math.Pi / 16)
		return at(slice.Vec{cos, 0, sin}, reach)
	}
	for i := range 32 {
		v.Line(onRing(i), onRing(i+1), max(1, v.Em/14), canvas.Faded(canvas.Faint, 0.5))
	}
	normal, hidden := v.cut.Frame().N, 0
	for axis, colour := range axisColours {
		var unit hyper.Vec
		unit[axis] = 1
		if math.Abs(normal[axis]) > math.Abs(normal[hidden]) {
			hidden = axis
		}
		if d := v.cut.Project(unit); d.Len() > 0.05 {
			v.Line(middle, at(d, reach), max(2, v.Em/7), colour)
			tip := at(d, reach+0.6*float64(v.Em)/d.Len())
			v.Label(tip.X, tip.Y-0.72*v.Em, "xyzw"[axis:axis+1], colour)
		}
	}
	v.Label(middle.X, top+side-0.3*v.Em, fmt.Sprintf("%c is %.0f%% hidden", "xyzw"[hidden], 100*normal[hidden]*normal[hidden]), axisColours[hidden])
}
