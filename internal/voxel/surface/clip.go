package surface

import "github.com/hypercut/hypercut/slice"

// plane keeps what has normal . p <= offset.
type plane struct {
	normal slice.Vec
	offset float64
}

// distance is positive on the side that is cut away.
func (pl *plane) distance(p slice.Vec) float64 { return pl.normal.Dot(p) - pl.offset }

// face is one side of a cell's section. It is hidden if another opaque cell lies against it.
type face struct {
	corners slice.Polygon
	hidden  bool
}

// clip cuts a convex solid by a plane, and caps it. Two solids that share an edge get the very same new corner on it,
// so their caps meet without a T-junction.
func (pl *plane) clip(solid []face) (kept []face) {
	// An edge of the cap runs from where a face's outline comes back inside to where it went out.
	var from, to []slice.Vec
	for _, f := range solid {
		var corners slice.Polygon
		// An outline that starts outside comes in before it has gone out, so that entry belongs with its last exit.
		firstEntry := -1
		earlierExits := len(to)
		for i, p := range f.corners {
			q := f.corners[(i+1)%len(f.corners)]
			dp, dq := pl.distance(p), pl.distance(q)
			switch {
			case dp <= 0 && dq <= 0:
				corners = append(corners, p)
			case dp <= 0:
				exit := crossing(p, q, dp, dq)
				corners = append(corners, p, exit)
				to = append(to, exit)
			case dq <= 0:
				entry := crossing(q, p, dq, dp)
				corners = append(corners, entry)
				if len(to) > len(from) {
					from = append(from, entry)
				} else if len(to) == earlierExits {
					firstEntry = len(corners) - 1
				}
			}
		}
		if firstEntry >= 0 {
			from = append(from, corners[firstEntry])
		}
		if len(corners) > 0 {
			kept = append(kept, face{corners, f.hidden})
		}
	}
	return appendCaps(kept, from, to)
}

// appendCaps joins edges end to end into faces. It uses the edges up.
func appendCaps(solid []face, from, to []slice.Vec) []face {
	for len(from) > 0 {
		var lid slice.Polygon
		for i := 0; i >= 0; {
			lid = append(lid, from[i])
			next := to[i]
			last := len(from) - 1
			from[i], to[i] = from[last], to[last]
			from, to = from[:last], to[:last]
			i = lastIndex(from, next)
		}
		solid = append(solid, face{corners: lid})
	}
	return solid
}

func lastIndex(corners []slice.Vec, wanted slice.Vec) int {
	for i := len(corners) - 1; i >= 0; i-- {
		if corners[i] == wanted {
			return i
		}
	}
	return -1
}

// crossing returns where an edge meets a plane, given its ends and their distances from it.
func crossing(inside, outside slice.Vec, in, out float64) slice.Vec {
	return inside.Add(outside.Sub(inside).Scale(in / (in - out)))
}
