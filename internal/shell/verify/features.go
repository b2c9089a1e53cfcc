package verify

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// lone returns a suitable feature near the eye that no other boulder, monolith or landmark comes close to.
func (r *rig) lone(kind terrain4d.Kind, suitable func(terrain4d.Feature) bool) (terrain4d.Feature, error) {
	for reach := int64(128); reach <= 1024; reach *= 2 {
		for _, f := range r.terrain.Features(kind, around(r.pose.Eye.Cell(), reach)) {
			near := 0
			for _, k := range [...]terrain4d.Kind{terrain4d.Boulder, terrain4d.Monolith, terrain4d.Landmark} {
				near += len(r.terrain.Features(k, around(f.Centre, 10)))
			}
			if near == 1 && suitable(f) {
				return f, nil
			}
		}
	}
	return terrain4d.Feature{}, errors.New("there is none within 1024 cells")
}

func boulderRadius(r *rig) (string, error) {
	f, err := r.lone(terrain4d.Boulder, func(f terrain4d.Feature) bool { return f.Reach[0] == 6 })
	if err != nil {
		return "", err
	}
	var g hyper.Grid
	g.Load(r.source, around(f.Centre, 9))
	radius := float64(f.Reach[0])
	worst := 0.0
	for _, d := range [...]float64{0, 2, -3.5, 4.5} {
		pose := r.travel(slice.Pose{Eye: f.Centre.Centre(), Angles: r.pose.Angles}, hyper.ToFixed(d))
		cut := r.cut(pose)
		volume := 0.0
		for c := range g.Region.Cells() {
			if g.At(c) == terrain4d.Granite {
				volume += r.solid(&cut, c.Region(), pose.Eye).Volume()
			}
		}
		worst = max(worst, math.Abs(math.Cbrt(3*volume/(4*math.Pi))-math.Sqrt(radius*radius-d*d)))
	}
	// The ball is made of whole cells.
	return within(worst, 0.2, "in cells, sqrt(r^2 - d^2) at 4 offsets")
}

func monolithChangesShape(r *rig) (string, error) {
	f, err := r.lone(terrain4d.Monolith, func(f terrain4d.Feature) bool {
		var g hyper.Grid
		g.Load(r.terrain, around(f.Centre.Step(hyper.Y, f.Reach[hyper.Y]+9), 8))
		return slices.Max(g.Cells) == hyper.Air
	})
	if err != nil {
		return "", err
	}
	// The regular hexagon is across the diagonal of the box, stretched to a cube.
	var diagonal hyper.Vec
	for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
		diagonal[a] = 1 / float64(2*f.Reach[a]+1)
	}
	var sides [2]int
	for i, angles := range [...]hyper.Angles{{}, hyper.Facing(diagonal)} {
		p := r.look(slice.Pose{Eye: f.Centre.Centre(), Angles: angles})
		var corners []slice.Vec
		for _, top := range p.faces {
			near := around(f.Centre, 9).Contains(top.region.Min.Step(hyper.Y, -f.Reach[hyper.Y]))
			if near && top.block == terrain4d.Basalt && top.dir == hyper.NewDir(hyper.Y, false) {
				corners = append(corners, p.cut.Section(top.region, top.dir, p.pose.Eye)...)
			}
		}
		sides[i] = hullSides(corners)
	}
	detail := fmt.Sprintf("its top has %d sides in the flat cut and %d across its diagonal", sides[0], sides[1])
	if sides != [2]int{4, 6} {
		return "", errors.New(detail)
	}
	return detail, nil
}

// hullSides counts the sides of the convex hull of points at one height.
func hullSides(points []slice.Vec) (sides int) {
	// Along a slant, so that the rounding in points on one edge cannot reorder them.
	slices.SortFunc(points, func(a, b slice.Vec) int { return cmp.Compare(a[0]+0.0137*a[2], b[0]+0.0137*b[2]) })
	for range 2 {
		var chain []slice.Vec
		for _, p := range points {
			for n := len(chain); n >= 2 && chain[n-1].Sub(chain[n-2]).Cross(p.Sub(chain[n-2]))[1] < 1e-6; n-- {
				chain = chain[:n-1]
			}
			chain = append(chain, p)
		}
		sides += max(0, len(chain)-1)
		slices.Reverse(points)
	}
	return sides
}
