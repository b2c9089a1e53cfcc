package dataset

import (
	"slices"
	"strings"

	"github.com/hypercut/hypercut/slice"
)

// Role is what an axis runs through.
type Role uint8

// The roles.
const (
	Unknown Role = iota
	X
	Y
	Z
	Time
	Channel
)

// Axis is what a file says of one.
type Axis struct {
	Role Role
	// Upward is set for a Y whose coordinate rises up the picture, as latitude does and a picture's rows do not.
	Upward bool
	// Step is the size of an element in the Unit, or 0 if it is not known. Start is where the first element is.
	Step, Start float64
	Unit        string
	// Places, if it is set, has where each element is, since the steps are not even.
	Places *[]float64
	// Direction is the way that it runs in a scan, as a unit vector to the subject's right, front and top. It is usually zero.
	Direction slice.Vec
}

var roleNames = map[Role]string{
	X:       "x xspace lon longitude col column",
	Y:       "y yspace lat latitude row",
	Z:       "z zspace lev level depth height altitude plev slice",
	Time:    "t time frame times valid_time",
	Channel: "c s channel channels band rgb sample vector_dimension",
}

// Name gives an axis the role that a name usually stands for.
func (a *Axis) Name(name string) {
	name = strings.ToLower(name)
	a.Role, a.Upward = Unknown, strings.HasPrefix(name, "lat") || name == "yspace"
	for role, names := range roleNames {
		if slices.Contains(strings.Fields(names), name) {
			a.Role = role
		}
	}
}

// unit is one that files spell in several ways. Its metres are 0 unless it is a length.
type unit struct {
	symbol, spellings string
	metres            float64
}

var units = [...]unit{
	{"Å", "angstrom angstroms å", 1e-10},
	{"nm", "nm nanometer nanometre nanometers nanometres", 1e-9},
	{"µm", "µm μm um micron microns micrometer micrometre micrometers micrometres", 1e-6},
	{"mm", "mm millimeter millimetre millimeters millimetres", 1e-3},
	{"cm", "cm centimeter centimetre centimeters centimetres", 1e-2},
	{"in", "in inch inches", 0.0254},
	{"m", "m meter metre meters metres", 1},
	{"km", "km kilometer kilometre kilometers kilometres", 1e3},
	{"°", "degree degrees degrees_east degrees_north degree_east degree_north", 0},
	{"µs", "µs μs us microsecond microseconds", 0},
	{"ms", "ms msec millisecond milliseconds", 0},
	{"s", "s sec second seconds", 0},
	{"min", "min minute minutes", 0},
	{"h", "h hr hour hours", 0},
	{"", "pixel pixels px voxel voxels", 0},
}

func unitOf(name string) unit {
	for _, u := range units {
		if slices.Contains(strings.Fields(u.spellings), strings.ToLower(name)) {
			return u
		}
	}
	return unit{symbol: name}
}

// Symbol returns the usual short form of a unit's name, or the name itself if it has none.
func Symbol(name string) string { return unitOf(name).symbol }

// Convert returns a length in another unit. It reports false if the two are not the same, and not both known.
func Convert(length float64, from, to string) (float64, bool) {
	one, other := unitOf(from), unitOf(to)
	if one == other {
		return length, true
	}
	return length * one.metres / other.metres, one.metres > 0 && other.metres > 0
}
