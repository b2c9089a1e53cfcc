package verify

import (
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func greedyEqualsNaive(r *rig) (string, error) {
	config := r.config
	config.Naive = false
	greedy := r.lookWith(config, r.pose)
	config.Naive = true
	naive := r.lookWith(config, r.pose)
	got, repeats := greedy.units()
	want, _ := naive.units()
	if repeats > 0 || !maps.Equal(got, want) || len(want) == 0 {
		return "", fmt.Errorf("greedy covers %d hyperfaces, %d of them twice, and naive %d", len(got), repeats, len(want))
	}
	return fmt.Sprintf("%d merged polygons cover the same surface as %d single ones", len(greedy.faces), len(naive.faces)), nil
}

// missing compares a picture with the surface among some cells, found one cell at a time, and returns how many
// hyperfaces it should show there.
func missing(p *picture, cells hyper.Region, at func(hyper.Cell) hyper.Block) (wanted int, err error) {
	shown, _ := p.units()
	for c := range cells.Cells() {
		for axis := range 4 {
			unit := c.Region()
			unit.Min[axis]++
			if !p.cut.Meets(unit) {
				continue
			}
			low, high := at(c), at(c.Step(axis, 1))
			up := face{unit, hyper.NewDir(axis, false), low}
			down := face{unit, hyper.NewDir(axis, true), high}
			if shown[up] != low.Shows(high) || shown[down] != high.Shows(low) {
				return 0, fmt.Errorf("the face after cell %v along %c is wrong, between blocks %d and %d", c, "xyzw"[axis], low, high)
			}
			if shown[up] || shown[down] {
				wanted++
			}
		}
	}
	if wanted == 0 {
		return 0, errors.New("there is no surface to compare")
	}
	return wanted, nil
}

// columnsAround returns the terrain's cells within n of a cell along x, z and w.
func columnsAround(c hyper.Cell, n int64) hyper.Region {
	region := around(c, n)
	region.Min[hyper.Y], region.Max[hyper.Y] = 0, terrain4d.Height
	return region
}

func filterMissesNoHyperface(r *rig) (string, error) {
	var g hyper.Grid
	cells := columnsAround(r.pose.Eye.Cell(), 9)
	g.Load(r.source, hyper.Region{Min: cells.Min, Max: cells.Max.Add(hyper.Cell{1, 1, 1, 1})})
	n, err := missing(r.look(r.pose), cells, g.At)
	return fmt.Sprintf("all %d hyperfaces that the cut meets near the eye are drawn", n), err
}

func cubesShowTheirCentres(r *rig) (string, error) {
	p := r.lookIn(r.world, resident.Request{Pose: r.pose, Radius: radius, Cubes: true})
	cut := r.cut(r.pose)
	cells := columnsAround(p.pose.Eye.Cell(), 9)
	cells.Min[hyper.W], cells.Max[hyper.W] = 0, 1
	columns := map[hyper.Cell][]hyper.Block{}
	n, err := missing(p, cells, func(c hyper.Cell) hyper.Block {
		foot := r.to4D(&cut, slice.Vec{float64(c[hyper.X]) + 0.5, 0.5, float64(c[hyper.Z]) + 0.5}).Cell()
		if columns[foot] == nil {
			columns[foot] = make([]hyper.Block, terrain4d.Height+1)
			r.source.Fill([]hyper.Column{{Foot: foot, Cells: columns[foot]}})
		}
		return columns[foot][c[hyper.Y]]
	})
	return fmt.Sprintf("%d faces near the eye are those of the cells at to4D of the cubes' centres", n), err
}

func streamingConverges(r *rig) (string, error) {
	w := r.open(r.source, r.config)
	defer w.Close()
	request := resident.Request{Pose: r.pose, Radius: radius}
	for range 40 {
		request.Pose = r.turn(request.Pose, hyper.Angles{ZW: 3 * notch, XW: -notch})
		request.Pose = r.walk(request.Pose, walk.Scale(0.05))
		request.Pose = r.travel(request.Pose, hyper.Unit/4)
		sight := r.update(w, request, 1.0/60)
		if sight.View.Cut != r.cut(request.Pose) || sight.Fog > sight.View.Complete {
			return "", errors.New("a frame showed an earlier cut, or a hole")
		}
		time.Sleep(time.Millisecond)
	}
	sight := r.update(w, request, 1.0/60)
	for sight.Fog < radius {
		if err := w.Err(); err != nil {
			return "", err
		}
		time.Sleep(time.Millisecond)
		sight = r.update(w, request, 1.0/60)
	}
	got := r.pictureOf(sight)
	if !got.equal(r.look(request.Pose)) {
		return "", errors.New("the streamed view is not the settled one")
	}
	return fmt.Sprintf("after 40 moving frames, the same %d polygons as a settled view", len(got.faces)), nil
}

func threadsChangeNothing(r *rig) (string, error) {
	config := r.config
	config.Workers = 1
	want := r.lookWith(config, r.pose)
	for _, workers := range [...]int{2, 4, 7} {
		config.Workers = workers
		if !r.lookWith(config, r.pose).equal(want) {
			return "", fmt.Errorf("%d threads give another picture than 1", config.Workers)
		}
	}
	return fmt.Sprintf("the same %d polygons in the same order on 1, 2, 4 and 7 threads", len(want.faces)), nil
}

func cachedCutMeshesNothing(r *rig) (string, error) {
	// A wider view holds every stack of a narrower one that is turned a little.
	w := r.open(r.source, r.config)
	defer w.Close()
	for _, cells := range [...]float64{-4, 0, 4} {
		r.lookIn(w, resident.Request{Pose: r.travel(r.pose, hyper.ToFixed(cells)), Radius: radius + 16})
	}
	before := r.lookIn(w, resident.Request{Pose: r.pose, Radius: radius})
	built := w.Stats().Built
	after := r.lookIn(w, resident.Request{Pose: r.turn(r.pose, hyper.Angles{ZW: 3 * notch, XW: -2 * notch}), Radius: radius})
	n := changed(before, after)
	if more := w.Stats().Built - built; more != 0 || n == 0 {
		return "", fmt.Errorf("a new cut built %d stacks and changed %d polygons", more, n)
	}
	return fmt.Sprintf("a new cut changed %d polygons, and generated and meshed nothing", n), nil
}
