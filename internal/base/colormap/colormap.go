// Package colormap has the tables that turn values into colours.
package colormap

import (
	_ "embed"
	"encoding/hex"
	"image/color"
	"math"
	"strings"
	"sync"
)

// Map is one of them.
type Map uint8

// The maps.
const (
	Viridis Map = iota
	Gray
	Magma
	Inferno
	Plasma
	Cividis
	Green
	Magenta
	Coolwarm
	// BlueOrange runs through black, as a signed map does on a dark backdrop.
	BlueOrange
	Count
)

// Names returns the maps', in order.
func Names() []string {
	return strings.Fields("viridis gray magma inferno plasma cividis green magenta coolwarm blue-orange")
}

func (m Map) String() string { return Names()[m] }

// IsDiverging reports whether the map has a neutral colour in its middle.
func (m Map) IsDiverging() bool { return m >= Coolwarm }

// Steps is how many colours a map has.
const Steps = 256

// Table is colours in sRGB.
type Table [Steps]color.NRGBA

// At returns the colour at a share of the range, which is that of an end for a share beyond it.
func (t *Table) At(share float64) color.NRGBA {
	return t[int(math.Round(min(max(share, 0), 1)*(Steps-1)))]
}

// Table returns the map's, which must not be changed.
func (m Map) Table() *Table { return &tables()[m] }

//go:embed tables.txt
var published string

// ramps are the maps that go straight from each of some colours to the next, in sRGB's bytes.
var ramps = map[Map][][3]float64{
	Gray:       {{}, {255, 255, 255}},
	Green:      {{}, {0, 255, 0}},
	Magenta:    {{}, {255, 0, 255}},
	BlueOrange: {{170, 235, 255}, {20, 110, 235}, {}, {220, 75, 15}, {255, 230, 130}},
}

var tables = sync.OnceValue(func() *[Count]Table {
	all := new([Count]Table)
	for m := range Count {
		if stops := ramps[m]; stops != nil {
			all[m] = rampThrough(stops)
			continue
		}
		_, line, _ := strings.Cut(published, "\n"+m.String()+" ")
		rgb, _ := hex.DecodeString(line[:6*Steps])
		for i := range all[m] {
			all[m][i] = color.NRGBA{rgb[3*i], rgb[3*i+1], rgb[3*i+2], 255}
		}
	}
	return all
})

func rampThrough(stops [][3]float64) (t Table) {
	for i := range t {
		at := float64(i*(len(stops)-1)) / (Steps - 1)
		before := min(int(at), len(stops)-2)
		part := func(k int) uint8 {
			from, to := stops[before][k], stops[before+1][k]
			return uint8(math.Round(from + (to-from)*(at-float64(before))))
		}
		t[i] = color.NRGBA{part(0), part(1), part(2), 255}
	}
	return t
}
