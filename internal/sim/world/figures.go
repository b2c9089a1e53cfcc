package world

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// A player's figure is made of 4D ellipsoids. So a cut shows it whole only through its middle, and as it steps ana it thins away.

// FigureDepth is how far a figure reaches ana and kata, and GhostDepth how far off the cut it has a ghost.
const FigureDepth, GhostDepth = 0.75, 12

// FigureRange is how far away a figure is drawn.
const FigureRange = 96

// part is one of the ellipsoids. Its measures are ahead, up, right and ana, from the eye.
type part struct {
	centre, radii hyper.Vec
	// colour is 0 for the player's own, of which it has some shade.
	colour block.RGB
	shade  float64
	// swing is how far it goes ahead in a stride, and nods is set if it turns with the head.
	swing float64
	nods  bool
	// A paired part has a twin on the other side: left, or kata.
	paired bool
}

const skinColour, eyeWhite, eyeBlack, trouserColour, shoeColour = 0xffdcb4, 0xffffff, 0x1c1a28, 0x39406a, 0x5a3a26

var figure = [...]part{
	{centre: hyper.Vec{0, -0.78, 0, 0}, radii: hyper.Vec{0.27, 0.52, 0.33, FigureDepth}},
	{centre: hyper.Vec{0, -0.04, 0, 0}, radii: hyper.Vec{0.28, 0.27, 0.29, 0.68}, colour: skinColour, nods: true},
	{centre: hyper.Vec{-0.04, 0.08, 0, 0}, radii: hyper.Vec{0.3, 0.23, 0.31, 0.66}, shade: 0.3, nods: true},
	{centre: hyper.Vec{0.2, 0.14, 0, 0}, radii: hyper.Vec{0.2, 0.035, 0.22, 0.55}, shade: 0.3, nods: true},
	{centre: hyper.Vec{0.225, -0.02, 0.105, 0}, radii: hyper.Vec{0.05, 0.075, 0.06, 0.3}, colour: eyeWhite, nods: true, paired: true},
	{centre: hyper.Vec{0.257, -0.025, 0.105, 0}, radii: hyper.Vec{0.028, 0.045, 0.036, 0.26}, colour: eyeBlack, nods: true, paired: true},
	{centre: hyper.Vec{0, -0.7, 0.35, 0}, radii: hyper.Vec{0.1, 0.27, 0.1, 0.55}, shade: 0.15, swing: -0.1, paired: true},
	{centre: hyper.Vec{0.02, -0.98, 0.37, 0}, radii: hyper.Vec{0.085, 0.085, 0.08, 0.45}, colour: skinColour, swing: -0.19, paired: true},
	{centre: hyper.Vec{0, -1.3, 0.13, 0}, radii: hyper.Vec{0.125, 0.3, 0.125, 0.6}, colour: trouserColour, swing: 0.11, paired: true},
	{centre: hyper.Vec{0.06, -1.54, 0.14, 0}, radii: hyper.Vec{0.2, 0.085, 0.115, 0.55}, colour: shoeColour, swing: 0.22, paired: true},
	// These are what shows of a face and legs to one whose cut is turned across the figure's own.
	{centre: hyper.Vec{0.225, -0.02, 0, 0.24}, radii: hyper.Vec{0.05, 0.075, 0.06, 0.09}, colour: eyeWhite, nods: true, paired: true},
	{centre: hyper.Vec{0.257, -0.025, 0, 0.24}, radii: hyper.Vec{0.028, 0.045, 0.036, 0.05}, colour: eyeBlack, nods: true, paired: true},
	{centre: hyper.Vec{0, -1.3, 0, 0.28}, radii: hyper.Vec{0.125, 0.3, 0.125, 0.16}, colour: trouserColour, swing: 0.11, paired: true},
	{centre: hyper.Vec{0.06, -1.54, 0, 0.29}, radii: hyper.Vec{0.2, 0.085, 0.115, 0.17}, colour: shoeColour, swing: 0.22, paired: true},
}

// Colour returns the one that a player wears. Those of players who come one after another are far apart.
func (c *Card) Colour() block.RGB { return block.Table[block.Label(c.ID+2)].Light }

// addTo draws all but one of the players, as they were some share of a step ago.
func (c *Company) addTo(seen *scene.Toys, by Onlooker) {
	cut := by.Pose.Cut()
	// The cut may miss the eye by a little.
	eye := by.Pose.Eye.Add(cut.Frame().N.Scale(-cut.Distance(by.Pose.Eye)))
	for _, p := range c.People {
		away := p.Now.Pose.Eye.Sub(eye)
		if p == by.Self || away.Len() > FigureRange {
			continue
		}
		if off := away.Dot(cut.Frame().N); p.Torch && math.Abs(off) < toys.TorchRadius {
			light := scene.PointLight{Place: cut.Project(away), Off: off, Radius: toys.TorchRadius, Colour: toys.TorchColour.Linear()}
			seen.Lights = append(seen.Lights, light)
		}
		// Nobody wants to see the inside of a head.
		if cut.Project(away).Len() > 0.7 {
			p.addTo(seen, &cut, eye, by.Ago)
		}
	}
}

func (p *Person) addTo(seen *scene.Toys, cut *slice.Cut, eye hyper.Point, ago float64) {
	v := p.Ago(ago)
	offset, normal := v.Pose.Eye.Sub(eye), cut.Frame().N
	own := v.Pose.Cut()
	axes := func(pitch float64) [4]hyper.Vec {
		v.Pitch = pitch
		ahead, right, up := v.Axes()
		return [4]hyper.Vec{own.Lift(ahead), own.Lift(up), own.Lift(right), own.Frame().N}
	}
	head, trunk := axes(0.6*v.Pitch), axes(0)
	// A ghost is what the parallel cut through the chest would show.
	off := offset.Add(trunk[1].Scale(figure[0].centre[1])).Dot(normal)
	ghost := 0.7 * scene.Ramp(0.6*FigureDepth, 1.2*FigureDepth, math.Abs(off)) * scene.Ramp(GhostDepth, GhostDepth/2, math.Abs(off))
	stride := p.gait * math.Sin(2.6*p.stride)
	for _, one := range figure {
		frame, colour := &trunk, one.colour
		if one.nods {
			frame = &head
		}
		if colour == 0 {
			colour = p.Colour().Towards(0, one.shade)
		}
		for _, side := range [...]float64{1, -1} {
			centre := offset.Add(frame[0].Scale(one.centre[0] + side*stride*one.swing)).
				Add(frame[1].Scale(one.centre[1])).Add(frame[2].Scale(side * one.centre[2])).Add(frame[3].Scale(side * one.centre[3]))
			if solid, isMet := seen.Ellipsoid(cut, centre, frame, one.radii); isMet {
				solid.Colour = colour.Linear()
				seen.Solids = append(seen.Solids, solid)
			}
			if ghost > 0 {
				if solid, isMet := seen.Ellipsoid(cut, centre.Sub(normal.Scale(off)), frame, one.radii); isMet {
					solid.Colour, solid.Plain, solid.Ghost = colour.Linear(), false, math.Copysign(ghost, off)
					seen.Ghosts = append(seen.Ghosts, solid)
				}
			}
			if !one.paired {
				break
			}
		}
	}
}
