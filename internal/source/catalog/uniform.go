package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/hypercut/hypercut/internal/source/polytope"
)

// stars are the ten regular ones, by their Schläfli symbols.
func stars() (all []BuiltIn) {
	const pentagram = 2.5
	for _, star := range []struct {
		name, shows string
		symbol      [3]float64
	}{
		{"icosahedral-120-cell", "{3,5,5/2}: 120 icosahedra", [3]float64{3, 5, pentagram}},
		{"small-stellated-120-cell", "{5/2,5,3}: 120 small stellated dodecahedra", [3]float64{pentagram, 5, 3}},
		{"great-120-cell", "{5,5/2,5}: 120 great dodecahedra", [3]float64{5, pentagram, 5}},
		{"grand-120-cell", "{5,3,5/2}: 120 dodecahedra", [3]float64{5, 3, pentagram}},
		{"great-stellated-120-cell", "{5/2,3,5}: 120 great stellated dodecahedra", [3]float64{pentagram, 3, 5}},
		{"grand-stellated-120-cell", "{5/2,5,5/2}: 120 small stellated dodecahedra", [3]float64{pentagram, 5, pentagram}},
		{"great-grand-120-cell", "{5,5/2,3}: 120 great dodecahedra", [3]float64{5, pentagram, 3}},
		{"great-icosahedral-120-cell", "{3,5/2,5}: 120 great icosahedra", [3]float64{3, pentagram, 5}},
		{"grand-600-cell", "{3,3,5/2}: 600 tetrahedra", [3]float64{3, 3, pentagram}},
		{"great-grand-stellated-120-cell", "{5/2,3,3}: 120 great stellated dodecahedra", [3]float64{pentagram, 3, 3}},
	} {
		d := polytope.Diagram{Orders: star.symbol, Ringed: [4]bool{true}}
		all = append(all, byWythoff(star.name, "the regular star "+star.shows, d))
	}
	return all
}

// uniforms are what each operation makes of each regular polytope. Some shapes so get two names.
func uniforms() (all []BuiltIn) {
	for _, regular := range []struct {
		name   string
		symbol [3]float64
		// reversed is set for those whose dual's diagram, read backwards, stands them square to the axes or on a larger cell.
		reversed bool
	}{
		{"5-cell", [3]float64{3, 3, 3}, false},
		{"tesseract", [3]float64{4, 3, 3}, false},
		{"16-cell", [3]float64{3, 3, 4}, true},
		{"24-cell", [3]float64{3, 4, 3}, false},
		{"120-cell", [3]float64{5, 3, 3}, false},
		{"600-cell", [3]float64{3, 3, 5}, true},
	} {
		for _, operation := range []struct{ name, rings string }{
			{"rectified", "1"}, {"truncated", "01"}, {"cantellated", "02"}, {"runcinated", "03"}, {"bitruncated", "12"},
			{"cantitruncated", "012"}, {"runcitruncated", "013"}, {"omnitruncated", "0123"},
		} {
			d := polytope.Diagram{Orders: regular.symbol}
			shows := fmt.Sprintf("the uniform polytope t%s{%v,%v,%v}", operation.rings, d.Orders[0], d.Orders[1], d.Orders[2])
			for _, ring := range operation.rings {
				d.Ringed[ring-'0'] = true
			}
			if regular.reversed {
				slices.Reverse(d.Orders[:])
				slices.Reverse(d.Ringed[:])
			}
			all = append(all, byWythoff(operation.name+"-"+regular.name, shows, d))
		}
	}
	return all
}

// maxSides is the most that a duoprism's polygon may have.
const maxSides = 100

var duoprismName = regexp.MustCompile(`(?i)^(\d{1,9})-(\d{1,9})-duoprism$`)

// duoprismOf returns the product of two regular polygons that a name such as 3-4-duoprism gives, or nil for any other name.
func duoprismOf(name string) *BuiltIn {
	match := duoprismName.FindStringSubmatch(name)
	if match == nil {
		return nil
	}
	p, _ := strconv.Atoi(match[1])
	q, _ := strconv.Atoi(match[2])
	b := byWythoff(fmt.Sprintf("%d-%d-duoprism", p, q),
		fmt.Sprintf("a polygon in xy times one in zw; each number may be from 3 to %d", maxSides),
		polytope.Diagram{Orders: [3]float64{float64(p), 2, float64(q)}, Ringed: [4]bool{true, false, true, false}})
	if min(p, q) < 3 || max(p, q) > maxSides {
		b.open = func(Origin) (Source, error) {
			return nil, fmt.Errorf("cannot open %q: a duoprism's polygons have from 3 to %d sides", name, maxSides)
		}
	}
	return &b
}

func byWythoff(name, shows string, d polytope.Diagram) BuiltIn {
	return BuiltIn{name, shows, ShapeKind, func(o Origin) (Source, error) { return newPolyhedral(o, polytope.Wythoff(d)), nil }}
}
