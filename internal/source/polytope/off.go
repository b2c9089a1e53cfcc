package polytope

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// MaxOFFBytes is the most that a 4OFF file may hold.
const MaxOFFBytes = 64 << 20

const (
	// maxCount is the most vertices, faces or cells in a file.
	maxCount = 1_000_000
	// maxTetrahedra is the most pieces that its cells may split into.
	maxTetrahedra = 2_000_000
)

// offReader gives a file's lines as words, without comments and blank lines.
type offReader struct {
	lines  *bufio.Scanner
	number int
	words  []string
}

// next moves to the next line that has words. what says what is expected there.
func (r *offReader) next(what string) error {
	for r.lines.Scan() {
		r.number++
		text, _, _ := strings.Cut(r.lines.Text(), "#")
		r.words = strings.Fields(text)
		if len(r.words) > 0 {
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

// offCounts is what a header announces. Its count of edges is often wrong, and is not needed.
type offCounts struct{ vertices, faces, cells int }

func (r *offReader) header() (counts offCounts, err error) {
	if err := r.next("its header"); err != nil {
		return counts, err
	}
	kind := offHeader.FindStringSubmatch(strings.ToUpper(r.words[0]))
	switch {
	case kind == nil:
		return counts, errors.New("it is not a 4OFF file: it does not start with 4OFF")
	case kind[1] == "" || kind[1] == "3":
		return counts, errors.New("it is a 3D OFF file, of a polyhedron; a 4D one starts with 4OFF and lists cells")
	case kind[1] != "4":
		return counts, fmt.Errorf("it is a %s file, of another number of dimensions than 4", r.words[0])
	}
	r.words = r.words[1:]
	if len(r.words) == 0 {
		if err := r.next("its counts"); err != nil {
			return counts, err
		}
	}
	if len(r.words) == 3 {
		return counts, errors.New("it is Geomview's kind of 4OFF, which has no cells and so encloses nothing; " +
			"Stella4D and Miratope write a fourth count")
	}
	if len(r.words) != 4 {
		return counts, r.errorf("the counts of vertices, faces, edges and cells are expected")
	}
	vertices, verticesErr := r.count(0, "vertices")
	faces, facesErr := r.count(1, "faces")
	cells, cellsErr := r.count(3, "cells")
	return offCounts{vertices, faces, cells}, cmp.Or(verticesErr, facesErr, cellsErr)
}

// count reads a word of the line as a count of some things.
func (r *offReader) count(word int, things string) (int, error) {
	n, err := parse.Integer(r.words[word], 1, maxCount)
	if err != nil {
		return 0, r.errorf("the count of %s: %w", things, err)
	}
	return int(n), nil
}

func (r *offReader) vertex() (v hyper.Vec, err error) {
	if err := r.next("the last of its vertices"); err != nil {
		return v, err
	}
	if len(r.words) < 4 {
		return v, r.errorf("a vertex has 4 coordinates, not %d; the file is truncated, or its counts are wrong", len(r.words))
	}
	for a := range v {
		v[a], err = parse.Number(r.words[a], -1e15, 1e15)
		if err != nil {
			return v, r.errorf("%w", err)
		}
	}
	return v, nil
}

// list reads a count and that many numbers of things, and leaves what follows them in words.
func (r *offReader) list(what string, least int, things string, below int) ([]int32, error) {
	if err := r.next(what); err != nil {
		return nil, err
	}
	n, err := strconv.Atoi(r.words[0])
	if err != nil || n < least || n >= len(r.words) {
		return nil, r.errorf("%s must be a count of at least %d and then that many %s; the file is truncated, or its counts are wrong",
			what, least, things)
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

// colour reads what is left of a line as three numbers up to 255, or up to 1. It returns false if that is no colour.
func (r *offReader) colour() (block.RGB, bool) {
	if len(r.words) < 3 {
		return 0, false
	}
	var c [3]float64
	scale := 1.0
	for i := range c {
		v, err := parse.Number(r.words[i], 0, 255)
		if err != nil {
			return 0, false
		}
		c[i] = v
		if v > 1 {
			scale = 1.0 / 255
		}
	}
	return block.FromSRGB([3]float64{c[0] * scale, c[1] * scale, c[2] * scale}), true
}

// ReadOFF reads a 4OFF file as Stella4D and Miratope write it.
func ReadOFF(file io.Reader) (*Polytope, error) {
	r := &offReader{lines: parse.Lines(file)}
	r.lines.Buffer(nil, 1<<20)
	counts, err := r.header()
	if err != nil {
		return nil, err
	}
	p := new(Polytope)
	for range counts.vertices {
		v, err := r.vertex()
		if err != nil {
			return nil, err
		}
		p.Corners = append(p.Corners, v)
	}
	var faces, cells [][]int32
	for range counts.faces {
		face, err := r.list("a face", 3, "vertices", counts.vertices)
		if err != nil {
			return nil, err
		}
		faces = append(faces, face)
	}
	for range counts.cells {
		cell, err := r.list("a cell", 4, "faces", counts.faces)
		if err != nil {
			return nil, err
		}
		cells = append(cells, cell)
		var f facet
		if colour, ok := r.colour(); ok {
			f.block = p.ownBlock(colour)
		}
		p.facets = append(p.facets, f)
	}
	return p, p.assemble(faces, cells)
}
