package verify

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// solids returns the sections of a region's cells.
func (r *rig) solids(cut *slice.Cut, region hyper.Region, from hyper.Point) (all []slice.Solid) {
	for c := range region.Cells() {
		if s := r.solid(cut, c.Region(), from); s != nil {
			all = append(all, s)
		}
	}
	return all
}

// sides counts the cells near the eye by how many walls their sections have.
func (r *rig) sides(angles hyper.Angles) map[int]int {
	cut := r.cut(slice.Pose{Eye: r.pose.Eye, Angles: angles})
	counts := map[int]int{}
	for _, s := range r.solids(&cut, around(r.pose.Eye.Cell(), 5), r.pose.Eye) {
		counts[len(s)-2]++
	}
	return counts
}

func onePlaneGivesFourSides(r *rig) (string, error) {
	total := 0
	for _, angles := range [...]hyper.Angles{{ZW: r.pose.Angles.ZW}, {XW: r.pose.Angles.XW}, {ZW: notch}} {
		counts := r.sides(angles)
		total += counts[4]
		if len(counts) != 1 || counts[4] == 0 {
			return "", fmt.Errorf("cells by their sides: %v", counts)
		}
	}
	return fmt.Sprintf("all %d cells of 3 cuts are four-sided prisms", total), nil
}

func twoPlanesGiveMoreSides(r *rig) (string, error) {
	// Hexagons need each of the normal's components to be less than the other two together.
	counts := r.sides(hyper.Facing(hyper.Vec{-0.5, 0, -0.55, 0.67}))
	detail := fmt.Sprintf("%d triangles, %d quadrilaterals, %d pentagons, %d hexagons", counts[3], counts[4], counts[5], counts[6])
	if counts[5] == 0 || counts[6] == 0 || len(counts) > 4 {
		return "", errors.New(detail)
	}
	return detail, nil
}

func holds(s slice.Solid, p slice.Vec) bool {
	for _, f := range s {
		if f.Normal().Dot(p.Sub(f[0])) > 0 {
			return false
		}
	}
	return true
}

func sectionsTileTheCut(r *rig) (string, error) {
	rng := rand.New(rand.NewPCG(6, 6))
	region := around(r.pose.Eye.Cell(), 3)
	worst := 0.0
	for _, pose := range r.manyCuts()[:4] {
		cut := r.cut(pose)
		solids := r.solids(&cut, region, pose.Eye)
		sum := 0.0
		for _, s := range solids {
			sum += s.Volume()
		}
		worst = max(worst, math.Abs(sum/cut.Solid(region, pose.Eye).Volume()-1))
		for range 200 {
			p := slice.Vec{rng.Float64() - 0.5, rng.Float64() - 0.5, rng.Float64() - 0.5}.Scale(3)
			n := 0
			for _, s := range solids {
				if holds(s, p) {
					n++
				}
			}
			if n != 1 {
				return "", fmt.Errorf("the point %.3f is in %d sections", p, n)
			}
		}
	}
	return within(worst, 1e-9, "800 points are each in one section, and the sum of volumes")
}

func unitCubeVolumes(r *rig) (string, error) {
	cell := r.pose.Eye.Cell()
	worst := 0.0
	for n, want := range map[hyper.Vec]float64{
		{1, 0, 0, 0}: 1, {1, 0, 0, 1}: math.Sqrt2, {1, 0, 1, 1}: 3 * math.Sqrt(3) / 4, {1, 1, 1, 1}: 4.0 / 3,
	} {
		cut := r.cut(slice.Pose{Eye: cell.Centre(), Angles: hyper.Facing(n)})
		worst = max(worst, math.Abs(r.solid(&cut, cell.Region(), cell.Centre()).Volume()-want))
	}
	return within(worst, 1e-5, "each of 1, sqrt 2, 3 sqrt(3)/4 and 4/3")
}

func latticePlaneShowsOneLayer(r *rig) (string, error) {
	cell := r.pose.Eye.Cell()
	polygons := 0
	for _, axis := range [...]int{hyper.X, hyper.Z, hyper.W} {
		for _, sign := range [...]float64{1, -1} {
			var n hyper.Vec
			n[axis] = sign
			p := r.look(slice.Pose{Eye: cell.Corner(), Angles: hyper.Facing(n)})
			for _, f := range p.faces {
				if f.region.Min[axis] > cell[axis] || f.region.Max[axis] <= cell[axis] {
					return "", fmt.Errorf("normal %v shows %v, which is not in the layer %d", n, f.region, cell[axis])
				}
			}
			if _, repeats := p.units(); repeats > 0 || len(p.faces) == 0 {
				return "", fmt.Errorf("normal %v shows %d polygons, with %d hyperfaces twice", n, len(p.faces), repeats)
			}
			polygons += len(p.faces)
		}
	}
	return fmt.Sprintf("%d polygons of 6 cuts lie in the layer on the high side", polygons), nil
}
