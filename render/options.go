package render

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/slice"
)

// Options say what a picture shows. Only Bounds must be set: the zero value of every other field is its default.
type Options struct {
	// Width and Height are in pixels, from 1 to 8192. If both are 0, the picture is 1280 by 720.
	Width, Height int
	// Supersample averages that many samples along each side of a pixel, up to 4. Without it, edges are smoothed by a
	// filter.
	Supersample int

	// Bounds is the part of the source to draw, from 1 to 1024 cells along each axis. Every cell outside it is air.
	Bounds hyper.Region
	// Angles turn the cut about the centre of Bounds.
	Angles hyper.Angles
	// Offset moves the cut from that centre along its normal, by up to 4096 cells either way. A cut that meets nothing
	// gives a picture of the background.
	Offset float64

	// View is the way that the camera looks. It stands where all of Bounds is in the picture, whatever the cut.
	// The default is a yaw of 56 degrees and a pitch of -24.
	View *View
	// FieldOfView is vertical, from 1 to 150 degrees. The default is 70.
	FieldOfView float64
	// Orthographic takes the perspective away.
	Orthographic bool

	// Colours are opaque colours for some blocks other than air and water. The other blocks look as they do in the
	// terrain, or have plain colours that are easily told apart.
	Colours map[hyper.Block]color.Color
	// Background replaces the dark backdrop. It may be translucent, or [color.Transparent].
	Background color.Color

	// Light is the direction towards the light, in the cut's x, y and z. The default is over the camera's left shoulder.
	Light slice.Vec
	// NoShadows keeps the light from casting any.
	NoShadows bool
}

// View is a direction within the cut, in degrees.
type View struct {
	// Yaw is 0 along the cut's x axis, and 90 along its z axis. It may be up to 36000 either way.
	Yaw float64
	// Pitch runs from -90, which is straight down, to 90.
	Pitch float64
}

const (
	maxSide   = 1024
	maxOffset = 4096
	maxYaw    = 36000
)

// check returns all that is wrong with the options.
func (o *Options) check() error {
	faults := []error{
		checkAs(config.Size, "Options.Width or Options.Height", image.Pt(o.Width, o.Height)),
		checkAs(config.Supersample, "Options.Supersample", o.Supersample),
		checkAs(config.Fov, "Options.FieldOfView", o.FieldOfView),
		within("Options.Offset", o.Offset, -maxOffset, maxOffset),
		o.checkBounds(),
		o.checkColours(),
	}
	if o.View != nil {
		faults = append(faults, within("Options.View.Yaw", o.View.Yaw, -maxYaw, maxYaw))
		faults = append(faults, within("Options.View.Pitch", o.View.Pitch, -90, 90))
	}
	if length := o.Light.Len(); o.Light != (slice.Vec{}) && !(length > 0 && length < math.Inf(1)) {
		faults = append(faults, fmt.Errorf("Options.Light is %v, which is not a direction", o.Light))
	}
	return errors.Join(faults...)
}

// checkAs holds a field to the range of the program's own setting, unless it is left to its default.
func checkAs[T comparable](setting *config.Setting[T], field string, value T) error {
	var unset T
	if err := setting.Check(value); err != nil && value != unset {
		return fmt.Errorf("%s: %w", field, err)
	}
	return nil
}

func within(field string, value, least, most float64) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v, and must be from %v to %v", field, value, least, most)
}

func (o *Options) checkBounds() error {
	for a, axis := range "xyzw" {
		low, high := o.Bounds.Min[a], o.Bounds.Max[a]
		if min(low, high) < -hyper.MaxCoord || max(low, high) > hyper.MaxCoord {
			return fmt.Errorf("Options.Bounds reaches more than %d cells from the origin along %c", int64(hyper.MaxCoord), axis)
		}
		if side := high - low; side < 1 || side > maxSide {
			return fmt.Errorf("Options.Bounds spans %d cells along %c, and must span from 1 to %d", side, axis, maxSide)
		}
	}
	return nil
}

func (o *Options) checkColours() error {
	for _, b := range slices.Sorted(maps.Keys(o.Colours)) {
		if !b.Opaque() {
			return fmt.Errorf("Options.Colours has block %d, but air and water cannot be coloured", b)
		}
		if !isOpaque(o.Colours[b]) {
			return fmt.Errorf("Options.Colours gives block %d the colour %v, which is not opaque", b, o.Colours[b])
		}
	}
	return nil
}

func isOpaque(c color.Color) bool {
	if c == nil {
		return false
	}
	_, _, _, alpha := c.RGBA()
	return alpha == 0xffff
}
