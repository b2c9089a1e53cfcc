package polytope

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// The limits of a 4OFF file: its bytes, each of its counts, and the tetrahedra that its cells split into.
const MaxOFFBytes, maxCount, maxTetrahedra = 64 << 20, 1_000_000, 2_000_000

// offReader gives a file's lines as words, without comments and blank lines.
type offReader struct {
	lines  *bufio.Scanner
	number int
	words  []string
}

func (r *offReader) next(what string) error {
	for r.lines.Scan() {
		r.number++
		text, _, _ := strings.Cut(r.lines.Text(), "#")
		if r.words = strings.Fields(text); len(r.words) > 0 {
			return nil
		}
	}
	if errors.Is(r.lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is too long for a 4OFF file", r.number+1)
	}
	return cmp.Or(r.lines.Err(), fmt.Errorf("the file is truncated: it ends before %s", what))
}

func (r *offReader) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", r.number, fmt.Errorf(format, args...))
}

var offHeader = regexp.MustCompile(`^(?:ST)?C?N?(\d*|N)OFF$`)

// header returns the counts of vertices, faces and cells. The file's count of edges is often wrong, and is not needed.
func (r *offReader) header() (counts [4]int, err error) {
	if err := r.next("its header"); err != nil {
		return counts, err
	}
	switch kind := offHeader.FindStringSubmatch(strings.ToUpper(r.words[0])); {
	case kind == nil:
		return counts, errors.New("it is not a 4OFF file: it does not start with 4OFF")
	case kind[1] == "" || kind[1] == "3":
		return counts, errors.New("it is a 3D OFF file, of a polyhedron; a 4D one starts with 4OFF and lists cells")
	case kind[1] != "4":
		return counts, fmt.Errorf("it is a %s file, of another number of dimensions than 4", r.words[0])
	}
	if r.words = r.words[1:]; len(r.words) == 0 {
		if err := r.next("its counts"); err != nil {
			return counts, err
		}
	}
	if len(r.words) == 3 {
		return counts, errors.New("it is Geomview's kind of 4OFF, which has no cells and so encloses nothing; Stella4D and Miratope write a fourth count")
	} else if len(r.words) != 4 {
		return counts, r.errorf("the counts of vertices, faces, edges and cells are expected")
	}
	for i, name := range [...]string{0: "vertices", 1: "faces", 3: "cells"} {
		if n, err := parse.Integer(r.words[i], 1, maxCount); name != "" && err != nil {
			return counts, r.errorf("the count of %s: %w", name, err)
		} else if name != "" {
			counts[i] = int(n)
		}
	}
	return counts, nil
}

// list reads a count and that many numbers of things, and leaves what follows them in words.
func (r *offReader) list(what string, least int, things string, below int) ([]int32, error) {
	if err := r.next(what); err != nil {
		return nil, err
	}
	n, err := strconv.Atoi(r.words[0])
	if err != nil || n < least || n >= len(r.words) {
		return nil, r.errorf("%s must be a count of at least %d and then that many %s; the file is truncated, or its counts are wrong", what, least, things)
	}
	numbers := make([]int32, n)
	for i, word := range r.words[1 : n+1] {
		v, err := strconv.Atoi(word)
		if err != nil || v < 0 || v >= below {
			return nil, r.errorf("the index %.20q is out of range: %s go from 0 to %d", word, things, below-1)
		}
		numbers[i] = int32(v)
	}
	r.words = r.words[n+1:]
	return numbers, nil
}

// colour returns the block for what is left of a line: three numbers to 255, or to 1. With none it is air.
func (r *offReader) colour(p *Polytope) hyper.Block {
	var c [3]float64
	scale := 1.0
	for i := range c {
		if len(r.words) < 3 {
			return hyper.Air
		}
		var err error
		if c[i], err = parse.Number(r.words[i], 0, 255); err != nil {
			return hyper.Air
		} else if c[i] > 1 {
			scale = 1.0 / 255
		}
	}
	rgb := block.FromSRGB([3]float64{c[0] * scale, c[1] * scale, c[2] * scale})
	nearest, least := 0, math.Inf(1)
	for i, info := range p.Own {
		a, b := info.Light.Linear(), rgb.Linear()
		if d := (hyper.Vec{a[0] - b[0], a[1] - b[1], a[2] - b[2]}).Len(); d < least {
			nearest, least = i, d
		}
	}
	if least > 0 && len(p.Own) < block.MaxOwn {
		nearest, p.Own = len(p.Own), append(p.Own, block.Plain(fmt.Sprintf("colour-%06x", rgb), rgb))
	}
	return hyper.Block(block.FirstOwn + nearest)
}

// ReadOFF reads a 4OFF file as Stella4D and Miratope write it.
func ReadOFF(file io.Reader) (*Polytope, error) {
	r, p := &offReader{lines: parse.Lines(file)}, new(Polytope)
	r.lines.Buffer(nil, 1<<20)
	counts, err := r.header()
	if err != nil {
		return nil, err
	}
	for range counts[0] {
		if err := r.next("the last of its vertices"); err != nil {
			return nil, err
		} else if len(r.words) < 4 {
			return nil, r.errorf("a vertex has 4 coordinates, not %d; the file is truncated, or its counts are wrong", len(r.words))
		}
		var v hyper.Vec
		for a := range v {
			if v[a], err = parse.Number(r.words[a], -1e15, 1e15); err != nil {
				return nil, r.errorf("%w", err)
			}
		}
		p.Corners = append(p.Corners, v)
	}
	var faces, cells [][]int32
	for range counts[1] {
		face, err := r.list("a face", 3, "vertices", counts[0])
		if faces = append(faces, face); err != nil {
			return nil, err
		}
	}
	for range counts[3] {
		cell, err := r.list("a cell", 4, "faces", counts[1])
		if err != nil {
			return nil, err
		}
		cells, p.facets = append(cells, cell), append(p.facets, facet{block: r.colour(p)})
	}
	return p, p.assemble(faces, cells)
}

// assemble makes the facets and their tetrahedra, and sees whether the polytope is closed and convex.
func (p *Polytope) assemble(faces, cells [][]int32) error {
	low, high := boundsOf(p.Corners)
	size := high.Sub(low)
	if slices.Min(size[:]) <= 1e-9*slices.Max(size[:]) || slices.Max(size[:]) < 1e-15 {
		return errors.New("it is flat, so it encloses no cells")
	}
	odd, points, listed := make([]bool, len(faces)), []hyper.Vec{}, 0
	p.convex = len(cells) <= mostConvex && len(cells)*len(p.Corners) < 1e8
	for i, cell := range cells {
		apex := faces[cell[0]][0]
		points = points[:0]
		for _, number := range cell {
			face := faces[number]
			if odd[number], listed = !odd[number], listed+len(face)-2; listed > maxTetrahedra {
				return fmt.Errorf("its cells make more than %d tetrahedra, which is the limit", maxTetrahedra)
			}
			for k, corner := range face {
				if points = append(points, p.Corners[corner]); k >= 2 && apex != face[0] && apex != face[k-1] && apex != corner {
					p.tetrahedra = append(p.tetrahedra, tetrahedron{apex, face[0], face[k-1], corner})
				}
			}
		}
		f := &p.facets[i]
		f.low, f.high = boundsOf(points)
		f.normal = normalOf(points)
		f.offset = f.normal.Dot(points[0])
		p.convex = p.convex && p.faceOutward(f, 1e-5*size.Len())
	}
	if open := slices.Index(odd, true); open >= 0 {
		return fmt.Errorf("it is not closed: face %d is in an odd number of cells", open)
	}
	for _, face := range faces {
		for k, corner := range face {
			next := face[(k+1)%len(face)]
			p.Edges = append(p.Edges, [2]int32{min(corner, next), max(corner, next)})
		}
	}
	slices.SortFunc(p.Edges, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
	p.Edges = slices.Compact(p.Edges)
	p.colour()
	return nil
}

// faceOutward turns a facet away from the polytope, and reports whether all of that is then behind it.
func (p *Polytope) faceOutward(f *facet, slack float64) bool {
	var behind, before float64
	for _, v := range p.Corners {
		behind, before = max(behind, f.offset-f.normal.Dot(v)), max(before, f.normal.Dot(v)-f.offset)
	}
	if before > behind {
		f.normal, f.offset = f.normal.Scale(-1), -f.offset
	}
	return min(before, behind) < slack
}

// normalOf returns a unit vector that is square to some points' hyperplane, by way of the best three that span it.
func normalOf(points []hyper.Vec) hyper.Vec {
	var basis []hyper.Vec
	widest := func(candidates []hyper.Vec, from hyper.Vec) (best hyper.Vec) {
		for _, v := range candidates {
			v = v.Sub(from)
			for _, b := range basis {
				v = v.Sub(b.Scale(v.Dot(b)))
			}
			if v.Dot(v) > best.Dot(best) {
				best = v
			}
		}
		return best
	}
	for range 3 {
		if v := widest(points, points[0]); v.Len() > 1e-150 {
			basis = append(basis, v.Unit())
		}
	}
	return widest([]hyper.Vec{{1}, {1: 1}, {2: 1}, {3: 1}}, hyper.Vec{}).Unit()
}
