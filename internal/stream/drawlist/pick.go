package drawlist

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// The lists that bricks are picked for.
const (
	cameraList = iota
	nearList
	farList
	coverList
	leaningList                           // the walls of the cover
	casterList                            // and one more for each cascade after the first
	farCasterList = casterList + Cascades // those of the last cascade that are no part of the cover
	lists         = farCasterList + 1
)

// allDirs has a bit for every direction.
const allDirs = 0xff

// pick is a brick that a list draws from, and which of its polygons.
type pick struct {
	// These are the mesh's, which has left the processor's cache by the time that they are needed.
	brick    hyper.Brick
	hasGlass bool
	// dirs has a bit for each direction of the walls that are wanted.
	dirs uint8
	// farBits are in the far list alone: see [FarBits].
	farBits uint8
	result  resultID
	// These are the heights at which each kind of polygon is wanted.
	walls, floors, ceilings, water uint64
}

// wanted sets, by direction, the heights at which an opaque polygon is.
func (p *pick) wanted(heights *[8]uint64) {
	for dir := range heights {
		heights[dir] = p.walls & maskOf(p.dirs, hyper.Dir(dir))
	}
	heights[upward], heights[downward] = p.floors, p.ceilings
}

// These are the directions of floors and ceilings.
var upward, downward = hyper.NewDir(hyper.Y, false), hyper.NewDir(hyper.Y, true)

// maskOf is all ones for a direction that has its bit, and otherwise 0.
func maskOf(dirs uint8, dir hyper.Dir) uint64 { return -uint64(dirs >> (dir & 7) & 1) }

// pick adds a brick's polygons at some heights, in the directions that have a bit, to a list.
func (s *Builder) pick(list int, stack *cache.Stack, layer int, heights uint64, dirs uint8) *pick {
	return s.pickWith(&s.Cutter, list, stack, layer, heights, dirs)
}

// pickWith is pick for any of a stack's meshes, in the cut that a cutter has begun.
func (s *Builder) pickWith(c *Cutter, list int, stack *cache.Stack, mesh int, heights uint64, dirs uint8) *pick {
	m := stack.Mesh(mesh)
	s.picks[list] = append(s.picks[list], pick{
		brick: m.Brick, hasGlass: m.HasGlass, dirs: dirs, result: c.need(stack, mesh),
		walls: heights, floors: heights & maskOf(dirs, upward), ceilings: heights & maskOf(dirs, downward),
	})
	return &s.picks[list][len(s.picks[list])-1]
}

// wallsFacing has a bit for each direction but those of the walls that face away from a cell, given from the brick's corner.
func wallsFacing(c hyper.Cell) uint8 {
	dirs := uint8(allDirs)
	for _, a := range cache.Axes {
		if c[a] <= 0 {
			dirs &^= 1 << hyper.NewDir(a, false)
		} else if c[a] >= hyper.BrickSide {
			dirs &^= 1 << hyper.NewDir(a, true)
		}
	}
	return dirs
}

// faceTowards drops the directions that face away from a cell, given from the brick's corner.
func (p *pick) faceTowards(c hyper.Cell) {
	p.dirs &= wallsFacing(c)
	p.floors &= cache.Below(c[hyper.Y])
	p.ceilings &^= cache.Below(c[hyper.Y])
}
