package render

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
)

var compound = hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(0.45)}

// small returns a quick shot, in which nothing lives or moves.
func small(eye hyper.Point, angles hyper.Angles, yaw, pitch float64) scene.Shot {
	shot := scene.Shot{
		Camera: camera.Camera{
			Viewpoint: camera.Viewpoint{Pose: slice.Pose{Eye: eye, Angles: angles}, Yaw: yaw, Pitch: pitch},
			Lens:      camera.Lens{Fov: 70},
		},
		Time:   scene.Time{Hour: 0.36},
		Look:   scene.LookOf(config.Values{}),
		Output: scene.Output{Width: 320, Height: 180, Samples: 1},
	}
	return withRadius(shot, 4).Lifeless()
}

func sized(shot scene.Shot, width, height int) scene.Shot {
	shot.Output.Width, shot.Output.Height = width, height
	return shot
}

func withRadius(shot scene.Shot, radius float64) scene.Shot {
	shot.Look.Distance = radius * config.RadiusUnit
	shot.Look.Far = 0
	return shot
}

// atQuality gives a lifeless shot a quality, and the effects that go with it.
func atQuality(shot scene.Shot, quality config.QualityLevel) scene.Shot {
	look := scene.LookOf(config.Quality.With(config.Values{}, quality))
	look.Distance, look.Far = shot.Look.Distance, shot.Look.Far
	shot.Look = look
	return shot.Lifeless()
}

// effect finds one of a look's scales.
type effect func(*scene.Look) *float64

func shadows(l *scene.Look) *float64     { return &l.Shadows }
func bloom(l *scene.Look) *float64       { return &l.Bloom }
func ao(l *scene.Look) *float64          { return &l.AO }
func godrays(l *scene.Look) *float64     { return &l.Nature.Godrays }
func clouds(l *scene.Look) *float64      { return &l.Nature.Clouds }
func mist(l *scene.Look) *float64        { return &l.Nature.Mist }
func aurora(l *scene.Look) *float64      { return &l.Nature.Aurora }
func wind(l *scene.Look) *float64        { return &l.Nature.Wind }
func grass(l *scene.Look) *float64       { return &l.Nature.Grass }
func motes(l *scene.Look) *float64       { return &l.Nature.Motes }
func leaves(l *scene.Look) *float64      { return &l.Nature.Leaves }
func butterflies(l *scene.Look) *float64 { return &l.Nature.Butterflies }
func birds(l *scene.Look) *float64       { return &l.Nature.Birds }
func creatures(l *scene.Look) *float64   { return &l.Nature.Creatures }

func with(shot scene.Shot, e effect, scale float64) scene.Shot {
	*e(&shot.Look) = scale
	return shot
}

// view is a place in the terrain of the tests' seed, at an hour and in some weather.
type view struct {
	name                   string
	eye                    hyper.Vec
	yaw, pitch, hour, fall float64
}

var caveView = view{"cave", hyper.Vec{-95.03, 22.33, -156.98, 1396.96}, 147, -6, 0.5, 0}

// views are where the program's named views stand.
var views = []view{
	{"spawn", hyper.Vec{-559.5, 69.5, 318.5, -49.5}, 120, -4, 0.36, 0},
	{"noon", hyper.Vec{445.5, 98.5, -982.5, 951.5}, 210, -16, 0.5, 0},
	{"sunset", hyper.Vec{514.5, 58.5, -1211.5, 1283.5}, 180, 2, 0.735, 0},
	{"night", hyper.Vec{806.5, 76.5, -26.5, 990.5}, 0, 7, 0.815, 0},
	caveView,
	{"underwater", hyper.Vec{455.5, 48.5, 1266.5, -1090.5}, -170, 8, 0.45, 0},
	{"boulder", hyper.Vec{860.87, 60.5, 832.84, 889.88}, 165, -2, 0.38, 0},
	{"monolith", hyper.Vec{628.03, 61.5, 422.71, 108.6}, 15, 4, 0.66, 0},
	{"landmark", hyper.Vec{739.62, 55.5, 811.43, 1023.94}, 255, 5, 0.34, 0},
	{"glade", hyper.Vec{-211.5, 59.5, 900.5, -1021.5}, 140, -3, 0.4, 0},
	{"fireflies", hyper.Vec{-211.5, 59.5, 900.5, -1021.5}, 140, -3, 0.8, 0},
	{"herd", hyper.Vec{-909.07, 75.5, -636.55, 833.17}, 170, -13, 0.37, 0},
	{"mist", hyper.Vec{-481.5, 88.5, 830.5, 831.5}, 30, -10, 0.275, 0},
	{"rain", hyper.Vec{-1260.5, 58.5, 1014.5, -232.5}, 120, -6, 0.45, 0.9},
	{"rainbow", hyper.Vec{806.5, 76.5, -26.5, 990.5}, 0, 12, 0.705, 0.34},
	{"snow", hyper.Vec{1101.5, 73.5, 1607.5, -1917.5}, 30, 0, 0.42, 0.7},
	{"aurora", hyper.Vec{991.5, 58.5, -633.5, -920.5}, 270, 8, 0.9, 0},
}

func (v view) lifeless() scene.Shot {
	shot := small(hyper.Point{}.Add(v.eye), compound, v.yaw, v.pitch)
	shot.Time.Hour = v.hour
	return shot
}

func (v view) lively() scene.Shot {
	shot := v.lifeless()
	shot.Look.Nature = scene.LookOf(config.Values{}).Nature
	shot.Time.Weather = scene.Weather{Pinned: v.fall > 0, Fall: v.fall}
	return shot
}
