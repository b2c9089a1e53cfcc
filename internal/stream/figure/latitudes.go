package figure

import (
	"context"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
)

// latitude is a rough section of a curved shape, at some height from its centre along the cut's normal.
type latitude struct {
	height   float64
	vertices []scene.Vertex
}

// findLatitudes returns sections that are evenly spaced through the shape. None is through its middle, where the cut starts.
func (m *Maker) findLatitudes(ctx context.Context, angles hyper.Angles) ([]latitude, error) {
	const count, steps = 10, 56
	centre, normal := m.object.Subject().Centre, angles.Frame().N
	low, high := m.object.Extent(normal)
	all := make([]latitude, count)
	for i := range all {
		height := low + (high-low)*(float64(i)+0.5)/count
		vertices, err := m.curve.Surface(ctx, slice.Through(centre.Add(normal.Scale(height)), angles), steps)
		if err != nil {
			return nil, err
		}
		all[i] = latitude{height, vertices}
	}
	return all, nil
}

// addLatitude adds the outline of one that is drawn at some place: where its surface turns away from the eye, and where it
// is creased.
func (w *wires) addLatitude(place scene.Panel, l *latitude, shot *scene.Shot) {
	forward, _, _ := shot.Camera.Axes()
	var lines [][2]slice.Vec
	// creases has the first normal that each side was seen with.
	creases := map[[2]slice.Vec]slice.Vec{}
	for t := 0; t < len(l.vertices); t += 3 {
		var at, normals [3]slice.Vec
		var facing [3]float64
		for k := range at {
			at[k], normals[k] = place.Place(l.vertices[t+k].At()), l.vertices[t+k].Normal()
			sight := at[k]
			if shot.Camera.Ortho() {
				sight = forward
			}
			facing[k] = normals[k].Dot(sight)
		}
		var ends []slice.Vec
		for k := range at {
			next := (k + 1) % 3
			if facing[k] > 0 != (facing[next] > 0) {
				ends = append(ends, at[k].Add(at[next].Sub(at[k]).Scale(facing[k]/(facing[k]-facing[next]))))
			}
			// Both ends of a side on a crease have their quad's own normal.
			if normals[k] != normals[next] {
				continue
			}
			if other, seen := creases[[2]slice.Vec{at[next], at[k]}]; !seen {
				creases[[2]slice.Vec{at[k], at[next]}] = normals[k]
			} else if other.Dot(normals[k]) < 0.8 {
				lines = append(lines, [2]slice.Vec{at[k], at[next]})
			}
		}
		if len(ends) == 2 {
			lines = append(lines, [2]slice.Vec(ends))
		}
	}
	// A tangled shape has fainter lines.
	opacity := min(0.85, max(0.2, 900/float64(len(lines)+1)))
	for _, line := range lines {
		w.add(line[0], line[1], l.height, opacity)
	}
}
