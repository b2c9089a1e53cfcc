package scene

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/slice"
)

// Frame is all that the renderer needs besides the cells' meshes. Directions are unit vectors of the cut.
type Frame struct {
	Camera camera.Camera
	Look   Look
	Output Output
	Surroundings
	Toys Toys
	// Figure or Field, if one is set, is drawn in place of the cells.
	Figure *Figure
	Field  *Field
}

// Surroundings are what is around the cells: the light, the air and all that lives.
type Surroundings struct {
	Backdrop Backdrop
	// Subject is the object that the shadows are fitted to. It is zero where they follow the eye.
	Subject camera.Subject
	Light   Light
	// Clock is in ticks, and Seed places the clouds and the particles.
	Clock int64
	Seed  uint32
	Sky   Sky
	Air   Air
	Life  Life
}

// Backdrop is what shows behind the cells.
type Backdrop uint8

// The backdrops. Each has its own light: that of sun and moon, or an even one that keeps colours as they are.
const (
	OpenSky Backdrop = iota
	Plain
)

// Light is what casts the shadows.
type Light struct {
	Towards slice.Vec
	// Axis is a direction that the light turns about, which keeps the shadow maps steady.
	Axis slice.Vec
}

// Sky is what is overhead.
type Sky struct {
	// Sun is the direction of the sun. The moon is opposite.
	Sun slice.Vec
	// Night is how dark it is, and Overcast how grey, from 0 to 1.
	Night, Overcast float64
	// Clouds and Aurora are scales.
	Clouds, Aurora float64
	// CloudHeight is from the eye, in cells.
	CloudHeight float64
	Meteor      Meteor
}

// Meteor is a streak in the sky, between two directions.
type Meteor struct {
	Head, Tail slice.Vec
	Brightness float64
}

// Air is the weather near the eye.
type Air struct {
	// Rain, Snow and Wet, which is how soaked the open ground is, are from 0 to 1.
	Rain, Snow, Wet float64
	// Mist, Wind and Godrays are scales.
	Mist, Wind, Godrays float64
	// Floor is the height from the eye on which mist lies, and over which things fly where there is no ground.
	Floor float64
}

// Life is what grows, flies and walks near the eye.
type Life struct {
	// These are how many there are just now, where 1 is the usual number.
	Grass, Motes, Leaves, Butterflies, Birds float64
	// Bodies are the parts of creatures that the cut meets, and Ghosts those of creatures just off it.
	Bodies, Ghosts []Part
}

// Part is one box of a creature: the unit cell of a lattice of its own, which may be turned and sheared.
type Part struct {
	// Corner is from the eye. The edges are right-handed.
	Corner hyper.Vec
	Edges  [4]hyper.Vec
	// Colour is in linear light.
	Colour [3]float64
	// Ghost is a ghost's opacity: positive if the creature is ana of the cut, and negative if kata.
	Ghost float64
}

// StudioLight returns the way to an object's light, which is over the camera's left shoulder.
func StudioLight(from camera.Viewpoint) slice.Vec {
	forward, right, up := from.Axes()
	return up.Scale(0.56).Sub(forward.Scale(0.74)).Sub(right.Scale(0.4)).Unit()
}

// Studio returns the surroundings of an object on the plain backdrop.
func Studio(subject camera.Subject, from camera.Viewpoint, time Time) Surroundings {
	_, right, _ := from.Axes()
	return Surroundings{
		Backdrop: Plain,
		Subject:  subject,
		Light:    Light{Towards: StudioLight(from), Axis: right},
		Clock:    time.Clock,
		Sky:      Sky{Sun: time.Sun()},
	}
}
