package hud

import (
	"fmt"
	"image/color"
	"math"
	"strconv"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/slice"
)

// angles writes the cut's angles. A YW of 0 is left out unless it is asked for.
func (v *view) angles(withYW bool) string {
	angles := v.camera.Pose.Angles
	degrees := func(a hyper.Angle) float64 { return a.Radians() * 180 / math.Pi }
	text := fmt.Sprintf("ZW %.1f°   XW %.1f°", degrees(angles.ZW), degrees(angles.XW))
	if angles.YW != 0 || withYW {
		text += fmt.Sprintf("   YW %.1f°", degrees(angles.YW))
	}
	return text
}

func (v *view) crosshair() {
	x, y := float32(int(v.Width/2)), float32(int(v.Height/2))
	arm, thick := float32(int(0.45*v.Em)), float32(int(v.Em/24)+1)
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
	eye := v.camera.Pose.Eye
	mode := "walking"
	if v.player.Flying {
		mode = "flying"
	} else if v.player.IsSwimming() {
		mode = "swimming"
	}
	if b := v.player.At(eye.Cell()); b.Opaque() {
		mode += ", inside " + v.world.Edits.Blocks().Name(b)
	}
	v.Panel(0.6*v.Em, 0.6*v.Em,
		fmt.Sprintf("x %.1f   y %.1f   z %.1f   w %.1f", eye[0].Float(), eye[1].Float(), eye[2].Float(), eye[3].Float()),
		v.angles(false)+"   "+mode,
		v.bearing(world.Home),
	)
}

// bearing says how far away a mark is, and how far off the cut.
func (v *view) bearing(name string) string {
	return v.bearingOf(name, v.world.Marks.All()[name].Sub(v.camera.Pose.Eye), 1)
}

// bearingOf says so of any place, to some decimals.
func (v *view) bearingOf(name string, offset hyper.Vec, decimals int) string {
	side := "in the cut"
	if off := offset.Dot(v.cut.Frame().N); math.Abs(off) >= 0.5*math.Pow10(-decimals) {
		side = fmt.Sprintf("%.*f of it ana", decimals, off)
		if off < 0 {
			side = fmt.Sprintf("%.*f of it kata", decimals, -off)
		}
	}
	return fmt.Sprintf("%s: %.*f away, %s", name, decimals, offset.Len(), side)
}

func (v *view) hotbar() {
	side, gap := float32(int(2.3*v.Em)), float32(int(0.25*v.Em))
	x, y := float32(int(v.Width-v.Margin-8*side-7*gap)/2), float32(int(v.Height-side-0.8*v.Em))
	v.Rect(x-gap, y-gap, 8*side+9*gap, side+2*gap, canvas.Faded(canvas.Glass, 0.75))
	tools := v.player.Tools
	chosen, name := tools.Slot, v.world.Edits.Blocks().Name(tools.Block())
	if tools.ToyBox {
		chosen, name = tools.Toy, toys.Box[tools.Toy].Name
	} else if tools.Brush > 1 {
		name += fmt.Sprintf(", %d thick", tools.Brush)
	}
	for i, b := range tools.Blocks {
		left := x + float32(i)*(side+gap)
		if i == chosen {
			v.Rect(left-gap, y-gap, side+2*gap, side+2*gap, canvas.Ink)
		}
		v.Rect(left, y, side, side, color.NRGBA{38, 42, 52, 255})
		if tools.ToyBox {
			v.toyIcon(&toys.Box[i], left, y, side)
		} else {
			v.Picture(left+gap/2, y+gap/2, BlockIcon(b, v.world.Edits.Blocks()[b], int(side-gap)))
		}
		v.Label(left+0.36*v.Em, y-0.15*v.Em, strconv.Itoa(i+1), canvas.Ink)
	}
	v.Label((v.Width-v.Margin)/2, y-gap-v.LineHeight()-2, name, canvas.Ink)
}

// AxisColours are those of x, y, z and w throughout.
var AxisColours = [4]color.NRGBA{{255, 110, 105, 255}, {130, 225, 120, 255}, {125, 165, 255, 255}, {245, 215, 95, 255}}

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
	for axis, colour := range AxisColours {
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
	text := fmt.Sprintf("%c is %.0f%% hidden", "xyzw"[hidden], 100*normal[hidden]*normal[hidden])
	v.Label(middle.X, top+side-0.3*v.Em, text, AxisColours[hidden])
}
