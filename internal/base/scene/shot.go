// Package scene describes a picture as plain data. A [Shot] is what is asked for, and a [Frame] what the renderer gets.
package scene

import (
	"image/color"

	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
)

// Shot is all that a settled picture depends on, besides its world.
type Shot struct {
	Camera camera.Camera
	Time   Time
	Look   Look
	Output Output
}

// LensOf returns the lens that some settings ask for.
func LensOf(settings config.Values) camera.Lens {
	lens := camera.Lens{Fov: config.Fov.Get(settings)}
	if config.Ortho.Get(settings) {
		lens.Span = config.OrthoSpan.Get(settings)
	}
	return lens
}

// Output is the picture's pixels.
type Output struct {
	Width, Height int
	// Samples is how many there are along each side of a pixel.
	Samples     int
	Transparent bool
	// Background, unless it is zero, takes the place of the sky or the backdrop.
	Background color.NRGBA
}

// OutputOf returns the output that some settings ask for.
func OutputOf(settings config.Values) Output {
	size := config.Size.Get(settings)
	return Output{
		Width: size.X, Height: size.Y,
		Samples: config.Supersample.Get(settings), Transparent: config.Transparent.Get(settings),
		Background: config.Background.Get(settings),
	}
}

// HasSky reports whether the sky or the backdrop is drawn.
func (o Output) HasSky() bool { return !o.Transparent && o.Background.A == 0 }

// IsLight reports whether an object stands against a light colour. A transparent picture is taken to be for paper.
func (o Output) IsLight() bool {
	return o.Transparent || color.GrayModel.Convert(o.Background).(color.Gray).Y > 127
}

// Ink returns a colour that can be read beside an object.
func (o Output) Ink() color.NRGBA {
	if o.IsLight() {
		return color.NRGBA{30, 30, 30, 255}
	}
	return canvas.Ink
}

// Aspect returns the width over the height.
func (o Output) Aspect() float64 { return float64(o.Width) / float64(o.Height) }

// Look is how the world is drawn.
type Look struct {
	// Quality is never automatic.
	Quality config.QualityLevel
	// Distance is how far the world's own cells are drawn, and Far coarser ones. If Far is not 0, those also stand in for
	// what has not arrived.
	Distance, Far float64
	Cubes         bool
	Wireframe     bool
	// Smooth draws an object's true section in place of its cells, as Figure says.
	Smooth bool
	Figure FigureLook
	// Field has a volume's values drawn in place of either, unless its mode is the surface.
	Field FieldLook
	// Legend explains a volume's colours, or a polytope's.
	Legend bool
	// NoOcclusion changes what is drawn but not the picture.
	NoOcclusion bool
	// These are scales: 0 is off and costs nothing, and 1 is normal.
	Shadows, Bloom, AO float64
	// NearShadows stands in for Shadows if that is 0. It draws those near the eye alone, which keeps the sun out of a room.
	NearShadows bool
	Nature      Nature
}

// ShowsField reports whether a volume's values are drawn.
func (l *Look) ShowsField() bool { return l.Field.Mode != config.Surface }

// Panels returns how many share the picture's width.
func (l *Look) Panels() int {
	if l.Smooth && l.Figure.Projection {
		return 2
	}
	return 1
}

// Nature is the scales of the effects that only a landscape has.
type Nature struct {
	Godrays, Clouds, Mist, Aurora, Wind                 float64
	Grass, Motes, Leaves, Butterflies, Birds, Creatures float64
}

// LookOf returns the look that some settings ask for. An automatic quality counts as high. Whether it is smooth is the
// player's to say.
func LookOf(settings config.Values) Look {
	quality := min(config.Quality.Get(settings), config.High)
	scale := func(e config.Effect) float64 { return e.Scale(settings, quality) }
	_, hasShadows := config.Shadows.Lookup(settings)
	return Look{
		Quality:     quality,
		Distance:    float64(config.Radius.Get(settings) * config.RadiusUnit),
		Far:         config.FarOf(settings),
		Cubes:       config.Cubes.Get(settings),
		Wireframe:   config.Wireframe.Get(settings),
		Figure:      figureLookOf(settings),
		Field:       fieldLookOf(settings),
		Legend:      config.Legend.Get(settings),
		NoOcclusion: config.NoOcclusion.Get(settings),
		Shadows:     scale(config.Shadows),
		NearShadows: quality == config.Low && !hasShadows,
		Bloom:       scale(config.Bloom),
		AO:          scale(config.AO),
		Nature: Nature{
			Godrays:     scale(config.Godrays),
			Clouds:      scale(config.Clouds),
			Mist:        scale(config.Mist),
			Aurora:      scale(config.Aurora),
			Wind:        scale(config.Wind),
			Grass:       scale(config.Grass),
			Motes:       scale(config.Motes),
			Leaves:      scale(config.Leaves),
			Butterflies: scale(config.Butterflies),
			Birds:       scale(config.Birds),
			Creatures:   scale(config.Creatures),
		},
	}
}

// Lifeless returns the shot with the clouds, the weather and all that lives or moves turned off.
func (s Shot) Lifeless() Shot {
	s.Look.Nature = Nature{Godrays: s.Look.Nature.Godrays}
	s.Time.Weather = Weather{Pinned: true}
	return s
}
