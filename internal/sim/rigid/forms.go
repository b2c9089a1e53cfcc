package rigid

import (
	"math"
	"sync"

	"github.com/hypercut/hypercut/internal/source/polytope"
)

// form is a shape whose bounding box has a longest side of 1, about its centre of mass and along its principal axes.
type form struct {
	// A curved form is a product of balls of diameter 1. Each of rounds has ones along the axes of one of them.
	rounds []vec
	// Any other has flat facets.
	corners []vec
	edges   [][2]int32
	facets  []facet
	// nearby is the cosine of the widest angle between a contact's normal and a facet that may bound the contact.
	nearby float64

	volume, radius float64
	// isLopsided is set if it is not its own mirror image along w.
	isLopsided bool
	// moments are the means of x², y², z² and w² over it.
	moments vec
}

// facet has the form on the side where normal · p <= offset.
type facet struct {
	normal vec
	offset float64
}

// The names of the shapes that code asks for.
const (
	Ball      = "ball"
	Box       = "box"
	Tesseract = "tesseract"
)

// Names lists the shapes.
var Names = []string{Ball, Box, Tesseract, "duocylinder", "spherinder", "5-cell", "16-cell", "24-cell", "120-cell", "600-cell"}

var (
	ballForm        = &form{rounds: []vec{allOf(1)}, volume: math.Pi * math.Pi / 32, radius: 0.5, moments: allOf(1.0 / 24)}
	boxForm         = newBoxForm()
	duocylinderForm = &form{
		rounds: []vec{{1, 1, 0, 0}, {0, 0, 1, 1}}, volume: math.Pi * math.Pi / 16, radius: math.Sqrt2 / 2, moments: allOf(1.0 / 16),
	}
	spherinderForm = &form{
		rounds: []vec{{1, 1, 1, 0}, {w: 1}}, volume: math.Pi / 6, radius: math.Sqrt2 / 2, moments: vec{0.05, 0.05, 0.05, 1.0 / 12},
	}
)

// forms makes each when it is first wanted.
var forms = map[string]func() *form{
	Ball:          func() *form { return ballForm },
	Box:           func() *form { return boxForm },
	Tesseract:     func() *form { return boxForm },
	"duocylinder": func() *form { return duocylinderForm },
	"spherinder":  func() *form { return spherinderForm },
	"5-cell":      regular(5), "16-cell": regular(16), "24-cell": regular(24), "120-cell": regular(120), "600-cell": regular(600),
}

func newBoxForm() *form {
	f := &form{nearby: -1, volume: 1, radius: 1, moments: allOf(1.0 / 12)}
	for i := range int32(16) {
		corner := allOf(-0.5)
		for a, axis := range unitAxes {
			if i>>a&1 == 1 {
				corner = corner.add(axis)
			} else {
				f.edges = append(f.edges, [2]int32{i, i | 1<<a})
			}
		}
		f.corners = append(f.corners, corner)
	}
	for _, axis := range unitAxes {
		f.facets = append(f.facets, facet{axis, 0.5}, facet{axis.scale(-1), 0.5})
	}
	return f
}

func regular(facets int) func() *form {
	return sync.OnceValue(func() *form {
		p := polytope.Regular(facets)
		scale := 1 / p.Width()
		volume, moments := p.Moments()
		// A regular polytope is as hard to turn in every plane.
		f := &form{edges: p.Edges, volume: volume * math.Pow(scale, 4), moments: allOf(moments.Len() / 2 * scale * scale)}
		for _, corner := range p.Corners {
			f.corners = append(f.corners, vecOf(corner).scale(scale))
		}
		f.isLopsided = facets == 5
		f.radius = f.corners[0].length()
		for normal, offset := range p.Facets() {
			f.facets = append(f.facets, facet{vecOf(normal), offset * scale})
		}
		// Neighbours' normals are this near, and facets twice as far apart are too far.
		cosine := 0.0
		for _, other := range f.facets[1:] {
			cosine = max(cosine, other.normal.dot(f.facets[0].normal))
		}
		f.nearby = 2*cosine*cosine - 1.05
		return f
	})
}
