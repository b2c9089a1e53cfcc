package nrrd

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/slice"
)

// item is what a field has for one axis: a word, a vector in brackets, or text in quotes.
var item = regexp.MustCompile(`\([^)]*\)|"(?:[^"\\]|\\.)*"|\S+`)

// list returns some items of a field, which are empty if it has fewer.
func (f fields) list(name string, count int) []string {
	items := make([]string, count)
	for i, text := range item.FindAllString(f[name], count) {
		items[i] = strings.Trim(text, `"()`)
	}
	return items
}

// numberOf returns 0 for one that is not known, which the format writes as NaN.
func numberOf(text string) float64 {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		return 0
	}
	return v
}

// vectorOf returns a vector's part in space, and its part in time.
func vectorOf(text string) (space slice.Vec, time float64) {
	var parts [4]float64
	for i, part := range strings.SplitN(text, ",", len(parts)) {
		parts[i] = numberOf(part)
	}
	return slice.Vec(parts[:3]), parts[3]
}

// anatomical has the signs that turn each space of a scanner's into right, front and top.
var anatomical = map[string]slice.Vec{
	"right-anterior-superior": {1, 1, 1}, "ras": {1, 1, 1}, "rast": {1, 1, 1},
	"left-anterior-superior": {-1, 1, 1}, "las": {-1, 1, 1}, "last": {-1, 1, 1},
	"left-posterior-superior": {-1, -1, 1}, "lps": {-1, -1, 1}, "lpst": {-1, -1, 1},
}

func (h *Header) readAxes(f fields) error {
	rank := len(h.Shape)
	h.Axes = make([]dataset.Axis, rank)
	labels, units, spacings, kinds := f.list("labels", rank), f.list("units", rank), f.list("spacings", rank), f.list("kinds", rank)
	for i := range h.Axes {
		axis := &h.Axes[i]
		axis.Name(labels[i])
		axis.Step, axis.Unit = math.Abs(numberOf(spacings[i])), units[i]
		if role := roleOf(kinds[i], h.Shape[i], rank); role != dataset.Unknown {
			axis.Role = role
		}
	}
	return h.readSpace(f)
}

// roleOf returns that of a kind of axis. A long list along a fourth axis is a series, such as the directions of a diffusion scan.
func roleOf(kind string, length, rank int) dataset.Role {
	const longestVector = 4
	switch kind = strings.ToLower(kind); {
	case kind == "time":
		return dataset.Time
	case slices.Contains([]string{"", "???", "none", "domain", "space", "scalar", "stub"}, kind):
	case rank == 4 && (kind == "list" || kind == "vector" && length > longestVector):
	default:
		return dataset.Channel
	}
	return dataset.Unknown
}

func (h *Header) readSpace(f fields) error {
	signs, isScan := anatomical[strings.TrimSuffix(strings.ToLower(f["space"]), "-time")]
	inScan := func(v slice.Vec) slice.Vec { return slice.Vec{v[0] * signs[0], v[1] * signs[1], v[2] * signs[2]} }
	units := f.list("spaceunits", 4)
	if units[0] == "" && isScan {
		units[0] = "mm"
	}
	roles := []dataset.Role{dataset.X, dataset.Y, dataset.Z}
	for i, text := range f.list("spacedirections", len(h.Axes)) {
		switch step, time := vectorOf(text); {
		case math.IsInf(step.Len(), 0):
			return errors.New("its space directions are damaged")
		case step.Len() > 0 && len(roles) > 0:
			h.Axes[i] = dataset.Axis{Role: roles[0], Step: step.Len(), Unit: units[0], Direction: inScan(step.Unit())}
			roles = roles[1:]
		case time != 0:
			h.Axes[i] = dataset.Axis{Role: dataset.Time, Step: time, Unit: units[3]}
		}
	}
	origin, _ := vectorOf(f.list("spaceorigin", 1)[0])
	h.Origin = inScan(origin)
	return nil
}
