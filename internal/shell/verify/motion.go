package verify

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// changed counts the faces of b that a lacks.
func changed(a, b *picture) (n int) {
	had := map[face]bool{}
	for _, f := range a.faces {
		had[f] = true
	}
	for _, f := range b.faces {
		if !had[f] {
			n++
		}
	}
	return n
}

func travelChangesTheWorld(r *rig) (string, error) {
	here, there := r.look(r.pose), r.look(r.travel(r.pose, 5*hyper.Unit))
	n := changed(here, there)
	if moved := here.cut.Distance(there.pose.Eye); math.Abs(moved-5) > 1e-5 || 4*n < len(there.faces) {
		return "", fmt.Errorf("travelling 5 cells moved the cut %.6f and changed %d of %d polygons", moved, n, len(there.faces))
	}
	return fmt.Sprintf("5 cells on, %d of %d polygons are new", n, len(there.faces)), nil
}

func travelReturns(r *rig) (string, error) {
	before := r.look(r.pose)
	pose := r.pose
	for _, cells := range [...]float64{0.1, 0.1, 0.1, 17.003, -40, 22.697, 1.23456789, -1.23456789} {
		pose = r.travel(pose, hyper.ToFixed(cells))
		r.look(pose)
	}
	if !r.look(pose).equal(before) {
		return "", fmt.Errorf("travels that sum to 0 led from %v to %v, or to other polygons", r.pose.Eye, pose.Eye)
	}
	return fmt.Sprintf("after 8 uneven legs, the same %d polygons, byte for byte", len(before.faces)), nil
}

func turnReturns(by hyper.Angles, walkFirst slice.Vec) func(*rig) (string, error) {
	return func(r *rig) (string, error) {
		start := r.walk(r.pose, walkFirst)
		before := r.look(start)
		turned := r.look(r.turn(start, by))
		n := changed(before, turned)
		if n == 0 {
			return "", errors.New("the turn changed no polygon")
		}
		if !r.look(r.turn(turned.pose, hyper.Angles{}.Sub(by))).equal(before) {
			return "", errors.New("turning back gave another picture")
		}
		return fmt.Sprintf("%d of %d polygons change, and come back byte for byte", n, len(turned.faces)), nil
	}
}

// someTurns are small and large, in each plane and in both.
var someTurns = []hyper.Angles{{ZW: notch}, {XW: -notch}, {ZW: quarterRadian}, {ZW: hyper.Radians(-2), XW: hyper.Radians(1.1)}}

func turnKeepsTheEye(r *rig) (string, error) {
	start := r.walk(r.pose, walk)
	worst := 0.0
	for _, by := range someTurns {
		turned := r.turn(start, by)
		if turned.Eye != start.Eye {
			return "", fmt.Errorf("the eye moved from %v to %v", start.Eye, turned.Eye)
		}
		cut := r.cut(turned)
		worst = max(worst, math.Abs(cut.Distance(start.Eye)))
	}
	return within(worst, 1e-6, "the eye is the same, and the cut through it")
}

// groundUnder returns the highest floor that is drawn straight below the eye.
func groundUnder(p *picture) (ground face) {
	for _, f := range p.faces {
		if f.dir != hyper.NewDir(hyper.Y, false) || f.region.Min[hyper.Y] <= ground.region.Min[hyper.Y] {
			continue
		}
		polygon := p.cut.Section(f.region, f.dir, p.pose.Eye)
		inside := len(polygon) > 0
		for i, a := range polygon {
			inside = inside && a.Cross(polygon[(i+1)%len(polygon)])[1] > 0
		}
		if inside {
			ground = f
		}
	}
	return ground
}

func turnKeepsTheGround(r *rig) (string, error) {
	sky := r.pose.Eye.Cell()
	sky[hyper.Y] = terrain4d.Height
	start := slice.Pose{Eye: sky.Corner().Add(hyper.Vec{0.31, 0.5, 0.62, 0.43}), Angles: r.pose.Angles}
	want := groundUnder(r.look(start))
	if want.block == hyper.Air {
		return "", errors.New("no ground is drawn under the eye")
	}
	for _, by := range someTurns {
		if got := groundUnder(r.look(r.turn(start, by))); got != want {
			return "", fmt.Errorf("the ground under the eye was %v and became %v", want.region, got.region)
		}
	}
	return fmt.Sprintf("the same floor at y = %d is under the eye after %d turns", want.region.Min[hyper.Y], len(someTurns)), nil
}

func tiltSurvivesTravel(r *rig) (string, error) {
	before := r.look(r.pose)
	for _, cells := range [...]float64{0.4, -9, 1000} {
		after := r.look(r.travel(r.pose, hyper.ToFixed(cells)))
		if after.pose.Angles != r.pose.Angles || after.cut.Frame() != before.cut.Frame() {
			return "", fmt.Errorf("travelling %v cells turned the cut", cells)
		}
	}
	return "the same frame, bit for bit, up to 1000 cells on", nil
}

func walkingChangesNoPolygon(r *rig) (string, error) {
	pose := r.pose
	for range 500 {
		pose = r.walk(pose, walk.Scale(1.0/500))
	}
	before, after := r.look(r.pose), r.look(pose)
	// What enters and leaves at the rim does not count.
	shared := func(p *picture) map[face]bool {
		set := map[face]bool{}
		for _, f := range p.faces {
			offset := f.region.Min.Corner().Sub(r.pose.Eye)
			offset[hyper.Y] = 0
			if offset.Len() < radius/2 {
				set[f] = true
			}
		}
		return set
	}
	set := shared(before)
	if before.cut != after.cut || !maps.Equal(set, shared(after)) || len(set) == 0 || slices.Equal(before.faces, after.faces) {
		return "", errors.New("500 steps changed the cut or its polygons, or went nowhere")
	}
	return fmt.Sprintf("after 500 steps, the same cut and the same %d polygons nearby", len(set)), nil
}
