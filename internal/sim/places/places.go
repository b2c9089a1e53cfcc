// Package places finds places worth seeing in the terrain of any seed.
package places

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/terrain4d"
)

// View is a named kind of place, at an hour.
type View struct {
	Name, Shows string
	Hour        float64
	// Weather is the precipitation, or 0 for the natural cycle.
	Weather float64
	find    func(land) stand
}

// All are the views. The first is where a plain run starts.
var All = []View{
	{"spawn", "a shore in the morning, with woods and heights beyond", config.TimeOfDay.Default, 0, spawn},
	{"noon", "open country from above, under a high sun", 0.5, 0, noon},
	{"sunset", "the sun going down over a lake", 0.735, 0, lakeTowards(180, 2)},
	{"night", "the moon rising over a lake", 0.815, 0, lakeTowards(0, 7)},
	{"cave", "a cave lit by crystals", 0.5, 0, cave},
	{"underwater", "the bed of a lake, and its surface from below", 0.45, 0, underwater},
	{"boulder", "a 4-ball, which every cut shows as a ball", 0.38, 0, beside(terrain4d.Boulder, terrain4d.Granite, 20, 4, morningSun)},
	{"monolith", "a 4-box, whose section changes shape as the cut turns", 0.66, 0,
		beside(terrain4d.Monolith, terrain4d.Basalt, 42, 4, afternoonSun)},
	{"landmark", "a tiger or a duocylinder: shapes that only 4D has", 0.34, 0,
		beside(terrain4d.Landmark, terrain4d.Gold, 62, 3, morningSun)},
	{"glade", "grass, flowers, butterflies and falling blossom", 0.4, 0, glade},
	{"fireflies", "the same glade after dark", 0.8, 0, glade},
	{"herd", "4D sheep on their round", 0.37, 0, herd},
	{"mist", "a valley at sunrise", 0.275, 0, mistyValley},
	{"rain", "a downpour on a lake", 0.45, 0.9, lakeTowards(120, -6)},
	{"rainbow", "the end of a shower, with the sun behind", 0.705, 0.34, lakeTowards(0, 12)},
	{"snow", "a snowfall in cold country", 0.42, 0.7, snowfield},
	{"aurora", "curtains of light over a lake", 0.9, 0, lakeTowards(-90, 8)},
	{"vista", "lakes, woods and mountains out to the horizon, from the air", 0.67, 0, vista},
	{toysName, "a raft with a pile of dice, a ramp and 4D bowling", 0.37, 0, mooring},
}

const toysName = "toys"

// HasToys reports whether some are to be set out before the view.
func (v *View) HasToys() bool { return v.Name == toysName }

// land is the terrain of a seed.
type land struct {
	*terrain4d.Terrain
	seed uint32
}

// Find returns where the view is in the terrain of a seed.
func (v *View) Find(terrain *terrain4d.Terrain, seed uint32) camera.Viewpoint {
	return v.find(land{terrain, seed}).viewpoint()
}

// IsAloft reports whether an eye is so high over the terrain that a view from there is for flying.
func IsAloft(terrain *terrain4d.Terrain, eye hyper.Point) bool {
	at := eye.Cell()
	ground, _ := terrain.Survey(at[hyper.X], at[hyper.Z], at[hyper.W])
	return at[hyper.Y]-max(ground, terrain4d.SeaLevel) >= vistaClearance
}

// Time returns the view's hour and weather.
func (v *View) Time() scene.Time {
	return scene.Time{Hour: v.Hour, Weather: scene.Weather{Pinned: v.Weather > 0, Fall: v.Weather}}
}

// Named returns the view with a name, in any letter case.
func Named(name string) (*View, error) {
	i, err := parse.Choice(name, Names()...)
	return &All[i], err
}

// Names returns the views' names, in order.
func Names() (names []string) {
	for _, v := range All {
		names = append(names, v.Name)
	}
	return names
}

func onShore(ground int64, biome terrain4d.Biome) bool {
	return ground > terrain4d.SeaLevel && ground < terrain4d.SeaLevel+7 && biome <= terrain4d.Autumn
}

func inShallows(ground int64, biome terrain4d.Biome) bool {
	return ground > terrain4d.SeaLevel-5 && ground <= terrain4d.SeaLevel && biome <= terrain4d.Taiga
}

// scenery scores water in front, and woods, heights and variety behind it.
func scenery(o *outlook) int {
	heights := int(min(o.peak-terrain4d.SeaLevel, 75))
	return 7*min(o.near.water, 5) - 4*o.far.water - 5*max(o.near.woods-2, 0) + 4*min(o.far.woods, 7) + heights + 6*o.biomes - 12*o.blocked
}

// offBy returns the degrees between two headings.
func offBy(yaw, wanted float64) int { return int(math.Abs(math.Remainder(yaw-wanted, 360))) }

func spawn(t land) stand {
	// The morning sun is best from the side and a little behind.
	return search(t, 900, onShore, 11, -4, func(o *outlook) int {
		return scenery(o) - min(offBy(o.yaw, 140), offBy(o.yaw, -95))/2
	})
}

func noon(t land) stand {
	return search(t, 1400, onShore, 44, -16, func(o *outlook) int {
		return scenery(o) + 7*o.near.woods + 4*o.far.woods + 8*o.biomes + 6*min(o.near.water+o.far.water, 8) -
			30*o.blocked - 4*int(o.skyline) - min(offBy(o.yaw, -45), offBy(o.yaw, -135))
	})
}

// lakeTowards looks across water to a low shore, along a heading at which the sun or moon stands low.
func lakeTowards(yaw, pitch float64) func(land) stand {
	return func(t land) stand {
		return search(t, 1200+int64(yaw), inShallows, 6, pitch, func(o *outlook) int {
			return scenery(o) + 22*min(o.ahead, 3) - 9*int(max(o.skyline-6, 0)) - 12*o.blocked - 20*offBy(o.yaw, yaw)
		})
	}
}
