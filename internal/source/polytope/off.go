package polytope

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
)

// MaxOFFBytes is the most that a 4OFF file may hold.
const MaxOFFBytes = 64 << 20

const (
	// maxCount is the most vertices, faces or cells in a file.
	maxCount = 1_000_000
	// maxTetrahedra is the most pieces that its cells may split into.
	maxTetrahedra = 2_000_000
)

// layout is what a file's line ends mean. They are white space, but only they can mark an optional colour.
type layout int

const (
	// byLines has each vertex, face and cell on a line of its own, and anything may follow it there.
	byLines layout = iota
	// free has line ends anywhere, and no colours.
	free
	// freeWithColours has line ends anywhere, and three or four words that end a line after a face or a cell are a colour.
	freeWithColours
)

// ReadOFF reads a 4OFF file as Stella4D and Miratope write it, or with its line ends anywhere else.
func ReadOFF(file io.Reader) (*Polytope, error) {
	decoded, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(encoding.Nop.NewDecoder())))
	if err != nil {
		return nil, err
	}
	text := strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")
	// If no layout fits, the error is from the one that the file seems to have, or else from the one that reads most.
	var best *offReader
	var bestErr error
	for _, l := range []layout{byLines, free, freeWithColours} {
		r := &offReader{words: words{rest: text, line: 1}, layout: l}
		err := r.read()
		if err == nil {
			p := &Polytope{Corners: r.vertices, Own: r.palette.blocks, facets: r.facets}
			return p, p.assemble(r.faces, r.cells, r.precision.rounding())
		}
		if best == nil || !best.hasLines && (best.layout == byLines || len(r.rest) < len(best.rest)) {
			best, bestErr = r, err
		}
	}
	return nil, bestErr
}

// offReader reads a file in one layout.
type offReader struct {
	words
	layout layout
	// hasLines is set if the file starts as one that is laid out by lines.
	hasLines bool

	vertices     []hyper.Vec
	faces, cells [][]int32
	facets       []facet
	palette      palette
	precision    precision
}

func (r *offReader) read() error {
	counts, err := r.header()
	if err != nil {
		return err
	}
	for range counts.vertices {
		if err := r.vertex(); err != nil {
			return err
		}
	}
	for range counts.faces {
		face, err := r.list("a face", 3, "vertices", counts.vertices)
		if err != nil {
			return err
		}
		r.faces = append(r.faces, face)
		r.extras()
	}
	for range counts.cells {
		cell, err := r.list("a cell", 4, "faces", counts.faces)
		if err != nil {
			return err
		}
		r.cells = append(r.cells, cell)
		var f facet
		if colour, ok := colourOf(r.extras()); ok {
			f.block = r.palette.blockOf(colour)
		}
		r.facets = append(r.facets, f)
	}
	if r.layout != byLines && r.next() != "" {
		return r.errorf("there is more after the last cell; the counts are wrong, or a colour does not end its line")
	}
	return nil
}

// first returns the first word of something. what says what is expected.
func (r *offReader) first(what string) (string, error) {
	word := r.next()
	if word == "" {
		return "", fmt.Errorf("the file is truncated: it ends before %s", what)
	}
	return word, nil
}

// further returns the next word of something, or "" if it has no more.
func (r *offReader) further() string {
	if r.layout == byLines {
		return r.onLine()
	}
	return r.next()
}

// extras passes over what follows a face or a cell without being the next one, and returns its first words.
func (r *offReader) extras() []string {
	left := r.leftOnLine(5)
	if r.layout == byLines || r.layout == freeWithColours && (len(left) == 3 || len(left) == 4) {
		r.skipLine()
		return left
	}
	return nil
}

func (r *offReader) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", r.line, fmt.Errorf(format, args...))
}

var offHeader = regexp.MustCompile(`^(?:ST)?C?N?(\d*|N)OFF$`)

// offCounts is what a header announces. Its count of edges is often wrong, and is not needed.
type offCounts struct{ vertices, faces, cells int }

func (r *offReader) header() (counts offCounts, err error) {
	word, err := r.first("its header")
	if err != nil {
		return counts, err
	}
	kind := offHeader.FindStringSubmatch(strings.ToUpper(word))
	switch {
	case kind == nil:
		return counts, errors.New("it is not a 4OFF file: it does not start with 4OFF")
	case kind[1] == "" || kind[1] == "3":
		return counts, errors.New("it is a 3D OFF file, of a polyhedron; a 4D one starts with 4OFF and lists cells")
	case kind[1] != "4":
		return counts, fmt.Errorf("it is a %.20s file, of another number of dimensions than 4", word)
	}
	word, err = r.first("its counts")
	if err != nil {
		return counts, err
	}
	numbers := [4]string{word, r.further(), r.further(), r.further()}
	if r.layout == byLines && numbers[2] != "" && numbers[3] == "" {
		r.hasLines = true
		return counts, errors.New("it is Geomview's kind of 4OFF, which has no cells and so encloses nothing; " +
			"Stella4D and Miratope write a fourth count")
	}
	if numbers[3] == "" || r.layout == byLines && r.onLine() != "" {
		return counts, r.errorf("the counts of vertices, faces, edges and cells are expected")
	}
	vertices, verticesErr := r.count(numbers[0], "vertices")
	faces, facesErr := r.count(numbers[1], "faces")
	cells, cellsErr := r.count(numbers[3], "cells")
	return offCounts{vertices, faces, cells}, cmp.Or(verticesErr, facesErr, cellsErr)
}

// count reads a word as a count of some things.
func (r *offReader) count(word, things string) (int, error) {
	n, err := parse.Integer(word, 1, maxCount)
	if err != nil {
		return 0, r.errorf("the count of %s: %w", things, err)
	}
	return int(n), nil
}

// maxNumberLength keeps a message that quotes a coordinate to one line of sensible length.
const maxNumberLength = 2000

func (r *offReader) vertex() error {
	word, err := r.first("the last of its vertices")
	if err != nil {
		return err
	}
	if r.layout == byLines && len(r.vertices) == 0 {
		r.hasLines = len(r.leftOnLine(4)) <= 3
	}
	var v hyper.Vec
	for a, number := range [4]string{word, r.further(), r.further(), r.further()} {
		if number == "" {
			return r.errorf("a vertex has 4 coordinates, not %d; the file is truncated, or its counts are wrong", a)
		}
		if len(number) > maxNumberLength {
			return r.errorf("a coordinate has more than %d characters, which is the limit", maxNumberLength)
		}
		v[a], err = parse.Number(number, -1e15, 1e15)
		if err != nil {
			return r.errorf("%w", err)
		}
		r.precision.add(number)
	}
	r.vertices = append(r.vertices, v)
	if r.layout == byLines {
		r.skipLine()
	}
	return nil
}

// list reads a count and that many numbers of things.
func (r *offReader) list(what string, least int, things string, below int) (numbers []int32, err error) {
	word, err := r.first(what)
	if err != nil {
		return nil, err
	}
	wrongCount := func() error {
		return r.errorf("%s must be a count of at least %d and then that many %s; the file is truncated, or its counts are wrong",
			what, least, things)
	}
	n, err := strconv.Atoi(word)
	if err != nil || n < least {
		return nil, wrongCount()
	}
	numbers = make([]int32, 0, min(n, 64))
	for range n {
		word := r.further()
		if word == "" {
			return nil, wrongCount()
		}
		v, err := strconv.Atoi(word)
		if err != nil || v < 0 || v >= below {
			return nil, r.errorf("the index %.20q is out of range: %s go from 0 to %d", word, things, below-1)
		}
		numbers = append(numbers, int32(v))
	}
	return numbers, nil
}
