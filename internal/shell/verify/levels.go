package verify

import (
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/slice"
)

// far is a small far view, in which three coarse levels show.
var far = cache.Far{Distance: 256, Fineness: 24}

func (r *rig) lookFar(yw hyper.Angle) *resident.Sight {
	return r.sightOf(r.world, resident.Request{Pose: r.leaning(yw), Radius: radius, Far: far})
}

// levelsFillTheViewOnce follows a spiral out to the horizon, and counts the patches that show at each of its points.
func levelsFillTheViewOnce(r *rig) (string, error) {
	const points = 4000
	for _, yw := range [...]hyper.Angle{0, leans[1]} {
		sight := r.lookFar(yw)
		shares := map[cache.Node]int{}
		for _, patches := range sight.Far.Patches {
			for _, p := range patches {
				shares[p.Stack.Node] += 1<<p.To - 1<<p.From
			}
		}
		for i := range points {
			sin, cos := math.Sincos(float64(i) * 2.39996)
			along := sight.View.Cut.Lift(slice.Vec{cos, 0, sin}.Scale(far.Distance * float64(i) / points))
			cell := sight.Pose.Eye.Add(along).Cell()
			if sum := sharesAt(shares, cell); sum != 1<<cache.Shares-1 {
				return "", fmt.Errorf("the patches at %v do not share the pixels: their masks sum to %04b", cell, sum)
			}
		}
	}
	return fmt.Sprintf("each pixel has one level at %d points of a level cut and of one that leans", points), nil
}

func sharesAt(shares map[cache.Node]int, cell hyper.Cell) (sum int) {
	for level := range detail.Level(detail.Levels) {
		sum += shares[cache.Node{Key: cache.KeyOf(level.Cell(cell)), Level: level}]
	}
	return sum
}

func levelsMissNoHyperface(r *rig) (string, error) {
	total, levels := 0, 0
	for _, yw := range [...]hyper.Angle{0, leans[1]} {
		sight := r.lookFar(yw)
		request := drawlist.Request{Culling: drawlist.None, Fog: sight.Fog, Far: sight.Far, FarVersion: sight.Far.Version}
		// The seams are no hyperfaces, and an eye in the ground has none.
		request.Buried = true
		g := r.cull(&r.lists, sight.View, request)
		for level := detail.Level(1); level < detail.Levels; level++ {
			if g.Far[level].Opaque.Count() == 0 {
				continue
			}
			n, err := r.compareLevel(g, level)
			if err != nil {
				return "", fmt.Errorf("level %d: %w", level, err)
			}
			total += n
			levels = max(levels, int(level))
		}
	}
	if levels < 2 {
		return "", fmt.Errorf("only %d coarse levels show", levels)
	}
	return fmt.Sprintf("in a stack of each of %d coarse levels, all %d hyperfaces that the cut meets are drawn", levels, total), nil
}

// compareLevel compares the nearest stack that has a floor in a level with that level's cells.
func (r *rig) compareLevel(g *drawlist.Geometry, level detail.Level) (int, error) {
	l := &g.Far[level]
	p := &picture{cut: l.Cut}
	key := cache.KeyOf(g.FarBrickOf(g.Polygons[l.Opaque.Floors.First], level).Min())
	for _, run := range [...]drawlist.Range{l.Opaque.Walls, l.Opaque.Floors, l.Water.Walls, l.Water.Floors} {
		for _, b := range g.Polygons[run.First:][:run.Count] {
			if brick := g.FarBrickOf(b, level); cache.KeyOf(brick.Min()) == key {
				p.faces = append(p.faces, face{b.In(brick), b.Dir(), b.Block()})
			}
		}
	}
	source := detail.Source(r.source, level)
	compared := key.Brick(0).Region()
	_, compared.Max[hyper.Y] = source.Heights()
	return missing(p, compared, newCells(source).at)
}
