package figure

import (
	"context"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
)

// latitude is a rough section of a curved shape, at some height from its centre along the cut's normal.
type latitude struct {
	height   float64
	vertices []scene.Vertex
	creases  [][2]slice.Vec
}

// findLatitudes returns sections that are evenly spaced through the shape. None is through its middle, where the cut starts.
func (m *Maker) findLatitudes(ctx context.Context, angles hyper.Angles) ([]latitude, error) {
	const count, steps = 10, 48
	centre, normal := m.object.Subject().Centre, angles.Frame().N
	low, high := m.object.Extent(normal)
	all := make([]latitude, count)
	for i := range all {
		height := low + (high-low)*(float64(i)+0.5)/count
		vertices, err := m.curve.Surface(ctx, slice.Through(centre.Add(normal.Scale(height)), angles), steps)
		if err != nil {
			return nil, err
		}
		all[i] = latitude{height, vertices, creasesOf(vertices)}
	}
	return all, nil
}

// creasesOf returns the sides of some triangles along which the surface turns sharply.
func creasesOf(vertices []scene.Vertex) (creases [][2]slice.Vec) {
	normals := map[[2]slice.Vec]slice.Vec{}
	for i := range vertices {
		from, to := &vertices[i], &vertices[i-i%3+(i+1)%3]
		// Both ends of a side on a crease have their quad's own normal.
		if from.Normal() != to.Normal() {
			continue
		}
		if other, seen := normals[[2]slice.Vec{to.At(), from.At()}]; !seen {
			normals[[2]slice.Vec{from.At(), to.At()}] = from.Normal()
		} else if other.Dot(from.Normal()) < 0.7 {
			creases = append(creases, [2]slice.Vec{from.At(), to.At()})
		}
	}
	return creases
}

// outline returns a latitude's creases, and where its surface turns away from the eye if it is drawn at some place.
func (l *latitude) outline(place *scene.Panel, c *camera.Camera) [][2]slice.Vec {
	forward, _, _ := c.Axes()
	eye := place.Offset.Scale(-1 / place.Scale)
	facing := func(v *scene.Vertex) float64 {
		if c.Ortho() {
			return v.Normal().Dot(forward)
		}
		return v.Normal().Dot(v.At().Sub(eye))
	}
	lines := slices.Clone(l.creases)
	for triangle := range slices.Chunk(l.vertices, 3) {
		facings := [3]float64{facing(&triangle[0]), facing(&triangle[1]), facing(&triangle[2])}
		var ends []slice.Vec
		for k, from := range facings {
			if to := facings[(k+1)%3]; from > 0 != (to > 0) {
				start := triangle[k].At()
				ends = append(ends, start.Add(triangle[(k+1)%3].At().Sub(start).Scale(from/(from-to))))
			}
		}
		if ends != nil {
			lines = append(lines, [2]slice.Vec(ends))
		}
	}
	return lines
}

// addLatitude adds the outline of one that is drawn at some place.
func (w *wires) addLatitude(place scene.Panel, l *latitude, c *camera.Camera) {
	lines := l.outline(&place, c)
	// A tangled shape has fainter lines.
	opacity := min(0.85, max(0.2, 900/float64(len(lines)+1)))
	for _, line := range lines {
		w.add(place.Place(line[0]), place.Place(line[1]), l.height, opacity)
	}
}
