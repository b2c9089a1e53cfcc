package world

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// A flat creature is a player who cannot use x. So their world is the 3D one of z, y and w, and their cut is a plane in it. That world is
// itself the cut whose normal is along x, so the usual renderer draws it.

// Stage returns the region that a flat lesson is played in.
func (w *World) Stage() hyper.Region { return w.Source.(catalog.Focused).Focus() }

// Overview returns the camera that shows all of a flat creature's world in the top of a picture, with ana away and z to the right.
func (w *World) Overview(aspect float64) camera.Camera {
	const fov, yaw, pitch, drop = 30, 16, -40, 0.27
	stage := w.Stage()
	size := stage.Size().Vec()
	c := camera.Camera{Lens: camera.Lens{Fov: fov}}
	// An upright picture gets a wider lens, or the camera would stand back in the fog.
	if aspect < 1 {
		_, high := c.Spread(aspect)
		c.Fov = 360 / math.Pi * math.Atan(high*1.6/aspect)
	}
	c.Yaw, c.Pitch = yaw, pitch
	c.Pose = slice.Pose{Eye: stage.Min.Corner().Add(size.Scale(0.5)), Angles: hyper.Angles{XW: hyper.QuarterTurn}}
	// The cut must not lie between two cells.
	c.Pose.Eye[hyper.X] = c.Pose.Eye.Cell().Centre()[hyper.X]
	across, high := c.Spread(aspect)
	distance := max(0.78*size[hyper.Z]/across, (0.5*size[hyper.W]+6)/high)
	forward, _, up := c.Axes()
	c.Pose = c.Pose.Walk(forward.Scale(-distance).Sub(up.Scale(drop * high * distance)))
	return c
}

// FlatPart is a rectangle of the flat creature, in cells ahead of its middle and above its soles.
type FlatPart struct {
	Low, High [2]float64
	Colour    block.RGB
}

// FlatCreature has those from the back to the front.
var FlatCreature = [...]FlatPart{
	{[2]float64{-0.28, 0}, [2]float64{-0.08, 0.5}, 0x5a2a78}, {[2]float64{0.08, 0}, [2]float64{0.28, 0.5}, 0x5a2a78},
	{[2]float64{-0.3, 0.5}, [2]float64{0.3, 1.15}, 0xe0386c}, {[2]float64{-0.34, 1.15}, [2]float64{0.34, 1.8}, 0xffd9a8},
	{[2]float64{-0.16, 1.42}, [2]float64{-0.04, 1.62}, 0x20202c}, {[2]float64{0.1, 1.42}, [2]float64{0.22, 1.62}, 0x20202c},
}

// addFlatCreature draws a player and their plane, for a camera that has the overview.
func (w *World) addFlatCreature(seen *scene.Toys, creature, camera slice.Pose) {
	cut, frame, stage := camera.Cut(), creature.Angles.Frame(), w.Stage()
	across, along := cut.Project(frame.N), cut.Project(frame.V)
	soles := cut.Project(creature.Eye.Sub(camera.Eye)).Sub(slice.Vec{0, body.EyeHeight.Float(), 0})
	sheet := func(part FlatPart, thickness float64) scene.Convex {
		half := slice.Vec{thickness / 2, (part.High[1] - part.Low[1]) / 2, (part.High[0] - part.Low[0]) / 2}
		centre := soles.Add(along.Scale(part.Low[0] + half[2])).Add(slice.Vec{0, part.Low[1] + half[1], 0})
		box := seen.Box(centre, half, part.Colour.Linear())
		box.Axes[0], box.Axes[2] = hyper.Vec{across[0], 0, along[0]}, hyper.Vec{across[2], 0, along[2]}
		for _, a := range [...]int{0, 2} {
			box.Half[a] = math.Abs(across[a])*half[0] + math.Abs(along[a])*half[2]
		}
		return box
	}
	for i, part := range FlatCreature {
		seen.Solids = append(seen.Solids, sheet(part, 0.06+0.01*float64(i)))
	}
	const headroom = 4.3
	size := stage.Size().Vec()
	middle := stage.Min.Corner().Add(size.Scale(0.5)).Sub(creature.Eye)
	reach := math.Abs(frame.V[hyper.Z])*size[hyper.Z]/2 + math.Abs(frame.V[hyper.W])*size[hyper.W]/2 + 1
	ahead, top := middle.Dot(frame.V), middle[hyper.Y]+size[hyper.Y]/2+body.EyeHeight.Float()
	plane := sheet(FlatPart{[2]float64{ahead - reach, top - size[hyper.Y]}, [2]float64{ahead + reach, top + headroom}, 0xffffff}, 0.02)
	plane.Ghost = 0.09
	seen.Ghosts = append(seen.Ghosts, plane)
	// Its rim, and its line across the stage, show where it is however faint it is.
	const line = 0.07
	for _, rim := range [...]FlatPart{
		{Low: [2]float64{ahead - reach, top - line}, High: [2]float64{ahead + reach, top + line/2}},
		{Low: [2]float64{ahead - reach, top + headroom - line}, High: [2]float64{ahead + reach, top + headroom}},
		{Low: [2]float64{ahead - reach, top - size[hyper.Y]}, High: [2]float64{ahead - reach + line, top + headroom}},
		{Low: [2]float64{ahead + reach - line, top - size[hyper.Y]}, High: [2]float64{ahead + reach, top + headroom}},
	} {
		rim.Colour = 0xffffff
		bar := sheet(rim, line)
		bar.Glows = true
		seen.Solids = append(seen.Solids, bar)
	}
}
