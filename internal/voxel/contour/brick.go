package contour

import "math/bits"

// quad is an edge of the grid that crosses the surface. It joins the vertices of the four cubes about it.
type quad struct {
	crossing spot
	start    index
	axis     int
	// leaves is set if the edge goes from the inside to the outside.
	leaves bool
}

// brick has the vertices of some cubes, and the quads of the edges that start at their low corners.
type brick struct {
	corner index
	// numbers count the vertices from 1.
	numbers  [brickSide][brickSide][brickSide]int16
	vertices []spot
	quads    []quad
}

const brickPoints = brickSide + 1

// signs has a word for each upright row of a brick's points, with a bit for each point that the shape holds.
type signs [brickPoints][brickPoints]uint16

// sample returns a brick's signs, and reports whether they differ.
func (j *job) sample(f Field, corner index) (s signs, mixed bool) {
	some, all := uint16(0), uint16(1<<brickPoints-1)
	for x := range brickPoints {
		for z := range brickPoints {
			for y := range brickPoints {
				if f.Holds(j.inLattice(corner.add(index{x, y, z}).vec())) {
					s[x][z] |= 1 << y
				}
			}
			some, all = some|s[x][z], all&s[x][z]
		}
	}
	return s, some != 0 && all != 1<<brickPoints-1
}

// changes yields the start and the axis of each edge whose ends differ.
func (s *signs) changes(yield func(start index, axis int) bool) {
	const last = brickPoints - 1
	for x := range brickPoints {
		for z := range brickPoints {
			row := s[x][z]
			for axis, differ := range [...]uint16{row ^ s[min(x+1, last)][z], (row ^ row>>1) &^ (1 << last), row ^ s[x][min(z+1, last)]} {
				for ; differ != 0; differ &= differ - 1 {
					if !yield(index{x, bits.TrailingZeros16(differ), z}, axis) {
						return
					}
				}
			}
		}
	}
}

// newBrick returns nil if no edge of the brick crosses the surface.
func (j *job) newBrick(f Field, corner index) *brick {
	s, mixed := j.sample(f, corner)
	if !mixed {
		return nil
	}
	b := &brick{corner: corner}
	crossings := make([]spot, 0, 4*brickPoints*brickPoints)
	// Each cube that has any lists the crossings on its edges.
	type list struct {
		cube    index
		count   int
		numbers [12]int16
	}
	lists := make([]list, 0, 4*brickSide*brickSide)
	for start, axis := range s.changes {
		in, out := corner.add(start).vec(), corner.add(start.along(axis, 1)).vec()
		leaves := s[start[0]][start[2]]>>start[1]&1 != 0
		if !leaves {
			in, out = out, in
		}
		crossing := j.cross(f, in, out)
		if isInBrick(start) {
			b.quads = append(b.quads, quad{crossing, start, axis, leaves})
		}
		for _, cube := range cubesAbout(start, axis) {
			if !isInBrick(cube) {
				continue
			}
			number := &b.numbers[cube[0]][cube[1]][cube[2]]
			if *number == 0 {
				lists = append(lists, list{cube: cube})
				*number = int16(len(lists))
			}
			l := &lists[*number-1]
			l.numbers[l.count] = int16(len(crossings))
			l.count++
		}
		crossings = append(crossings, crossing)
	}

	b.vertices = make([]spot, len(lists))
	own := make([]spot, 0, 12)
	for i := range lists {
		own = own[:0]
		for _, number := range lists[i].numbers[:lists[i].count] {
			own = append(own, crossings[number])
		}
		b.vertices[i] = j.vertexOf(corner.add(lists[i].cube), own)
	}
	return b
}

func isInBrick(i index) bool { return min(i[0], i[1], i[2]) >= 0 && max(i[0], i[1], i[2]) < brickSide }

// cubesAbout returns those that share an edge, counter-clockwise about its axis.
func cubesAbout(start index, axis int) [4]index {
	u, v := (axis+1)%3, (axis+2)%3
	return [4]index{start.along(u, -1).along(v, -1), start.along(v, -1), start, start.along(u, -1)}
}
