package places

import (
	"cmp"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/terrain4d"
)

// Landmark is a feature of the terrain that is worth a journey.
type Landmark struct {
	terrain4d.Feature
	// Name is such as "an arch".
	Name string
}

// LandmarkNotes say what each kind is, by its name.
var LandmarkNotes = map[string]string{
	"an arch":       "Half of a sphere's skin, which most cuts show as half a ring.",
	"a monolith":    "A 4D box. Turn the cut, and its section changes shape.",
	"a duocylinder": "A disc times a disc: a shape that only 4D has.",
	"a tiger":       "A thick tube about a circle times a circle: a shape that only 4D has.",
}

// Landmarks finds those about an eye.
type Landmarks struct {
	Terrain *terrain4d.Terrain

	// near are all within searchReach of around.
	near       []Landmark
	around     hyper.Point
	isSearched bool
}

// The search is made again when the eye has gone a quarter of its reach. One that is farther than SightReach does not count as seen.
const searchReach, SightReach = 400, 64

func (l *Landmarks) search(eye hyper.Point) {
	if l.isSearched && eye.Sub(l.around).Len() < searchReach/4 {
		return
	}
	l.near, l.around, l.isSearched = nil, eye, true
	reach := hyper.Cell{searchReach, 1, searchReach, searchReach}
	for _, kind := range [...]terrain4d.Kind{terrain4d.Arch, terrain4d.Monolith, terrain4d.Landmark} {
		for _, f := range l.Terrain.Features(kind, hyper.Region{Min: eye.Cell().Sub(reach), Max: eye.Cell().Add(reach)}) {
			l.near = append(l.near, Landmark{f, l.nameOf(f)})
		}
	}
}

func (l *Landmarks) nameOf(f terrain4d.Feature) string {
	switch {
	case f.Kind == terrain4d.Arch:
		return "an arch"
	case f.Kind == terrain4d.Monolith:
		return "a monolith"
	case hyper.BlockAt(l.Terrain, f.Centre) == terrain4d.Gold:
		return "a duocylinder"
	}
	return "a tiger"
}

// Nearest returns the nearest that is wanted, or nil if there is none for hundreds of cells.
func (l *Landmarks) Nearest(eye hyper.Point, isWanted func(*Landmark) bool) *Landmark {
	l.search(eye)
	distance := func(m Landmark) float64 { return m.Centre.Centre().Sub(eye).Len() }
	slices.SortFunc(l.near, func(a, b Landmark) int { return cmp.Compare(distance(a), distance(b)) })
	for _, m := range l.near {
		if isWanted(&m) {
			return &m
		}
	}
	return nil
}

// InView returns one that is wanted and in plain sight in the middle of a view of some cells, or nil.
func (l *Landmarks) InView(cells hyper.Source, v camera.Viewpoint, isWanted func(*Landmark) bool) *Landmark {
	const leastHits = 5
	l.search(v.Pose.Eye)
	cut := v.Pose.Cut()
	var hits []hit
	for _, m := range l.near {
		region := hyper.Region{Min: m.Centre.Sub(m.Reach), Max: m.Centre.Add(m.Reach).Add(hyper.Cell{1, 1, 1, 1})}
		if m.Centre.Centre().Sub(v.Pose.Eye).Len() > SightReach || !cut.Meets(region) || !isWanted(&m) {
			continue
		}
		if hits == nil {
			hits = glanceOver(cells, stand{pose: v.Pose, yaw: v.Yaw, pitch: v.Pitch}, SightReach, 6)
		}
		count := 0
		for _, h := range hits {
			if region.Contains(h.cell) && l.isPartOf(&m, h) {
				count++
			}
		}
		if count >= leastHits {
			return &m
		}
	}
	return nil
}

func (l *Landmarks) isPartOf(m *Landmark, h hit) bool {
	switch m.Kind {
	case terrain4d.Monolith:
		return h.block == terrain4d.Basalt
	case terrain4d.Landmark:
		return h.block == terrain4d.Gold
	}
	// An arch is of the same rock as the ground.
	ground, _ := l.Terrain.Survey(h.cell[hyper.X], h.cell[hyper.Z], h.cell[hyper.W])
	rocks := []hyper.Block{terrain4d.Stone, terrain4d.Slate, terrain4d.Sandstone, terrain4d.Clay, terrain4d.Ochre}
	return slices.Contains(rocks, h.block) && h.cell[hyper.Y] > ground+1
}
