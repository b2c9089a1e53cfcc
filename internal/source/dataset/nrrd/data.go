package nrrd

import (
	"bufio"
	"cmp"
	"compress/bzip2"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
)

type encoding uint8

const (
	raw encoding = iota
	text
	hexadecimal
	gzipped
	bzipped
)

var encodings = map[string]encoding{
	"raw": raw, "txt": text, "text": text, "ascii": text, "hex": hexadecimal,
	"gz": gzipped, "gzip": gzipped, "bz2": bzipped, "bzip2": bzipped,
}

// atEnd is the number of bytes to skip which says that the data is the file's last.
const atEnd = -1

func (h *Header) readEncoding(f fields) (err error) {
	var known bool
	if h.encoding, known = encodings[strings.ToLower(f["encoding"])]; !known {
		return fmt.Errorf("its encoding is %.40q; raw, ascii, hex, gzip and bzip2 are read", f["encoding"])
	}
	if h.skipLines, err = f.whole("lineskip", 0, 1<<20); err != nil {
		return err
	}
	h.skipBytes, err = f.whole("byteskip", atEnd, 1<<30)
	if h.skipBytes == atEnd && h.encoding != raw {
		return errors.New("its byte skip is -1, which is only read for raw data")
	}
	return err
}

// numbered is a name with a place for a number, then the first number, the last, and the step between them.
var numbered = regexp.MustCompile(`^([^%\s]*%0?\d?d[^%\s]*)\s+(-?\d{1,9})\s+(-?\d{1,9})\s+(-?\d{1,9})(?:\s+\d+)?$`)

func (h *Header) readFiles(f fields) error {
	switch name, series := f["datafile"], numbered.FindStringSubmatch(f["datafile"]); {
	case series != nil:
		var numbers [3]int
		for i := range numbers {
			numbers[i], _ = strconv.Atoi(series[2+i])
		}
		first, last, step := numbers[0], numbers[1], numbers[2]
		for n := first; step != 0 && (last-n)*step >= 0 && len(h.Files) <= maxFiles; n += step {
			h.Files = append(h.Files, fmt.Sprintf(series[1], n))
		}
	case name == "":
		return nil
	case !strings.HasPrefix(name, "LIST"):
		h.Files = []string{name}
	}
	if len(h.Files) < 1 || len(h.Files) > maxFiles {
		return fmt.Errorf("its header must name from 1 to %d data files", maxFiles)
	}
	return nil
}

// IsRaw reports whether the data is stored as it is.
func (h *Header) IsRaw() bool { return h.encoding == raw }

// IsCompressed reports whether it is packed.
func (h *Header) IsCompressed() bool { return h.encoding >= gzipped }

// Locate returns the part of a file that has some bytes of data once it is decoded. The file starts after any header.
func (h *Header) Locate(file *io.SectionReader, size int64) (*io.SectionReader, error) {
	var start int64
	lines := bufio.NewReader(io.NewSectionReader(file, 0, file.Size()))
	for left := h.skipLines; left > 0; start++ {
		b, err := lines.ReadByte()
		if err != nil {
			return nil, err
		}
		if b == '\n' {
			left--
		}
	}
	switch {
	case h.skipBytes == atEnd:
		start = max(start, file.Size()-size)
	case !h.IsCompressed():
		start = min(start+h.skipBytes, file.Size())
	}
	outer, offset, _ := file.Outer()
	return io.NewSectionReader(outer, offset+start, file.Size()-start), nil
}

// Decode returns the data in what Locate has found.
func (h *Header) Decode(stored io.Reader) (r io.Reader, err error) {
	switch h.encoding {
	case raw:
		return stored, nil
	case text:
		return newWords(stored, h.number), nil
	case hexadecimal:
		return hex.NewDecoder(newWords(stored, func(word string) ([]byte, error) { return []byte(word), nil })), nil
	case gzipped:
		r, err = gzip.NewReader(stored)
	case bzipped:
		r = bzip2.NewReader(stored)
	}
	if err == nil {
		// In compressed data, it is the unpacked bytes that are skipped.
		_, err = io.CopyN(io.Discard, r, h.skipBytes)
	}
	return r, err
}

// number returns the little-endian bytes of one that is written out.
func (h *Header) number(word string) (_ []byte, err error) {
	var bits uint64
	switch t := h.Type; t.Kind {
	case 'u':
		bits, err = strconv.ParseUint(word, 10, 8*t.Size)
	case 'i':
		var n int64
		n, err = strconv.ParseInt(word, 10, 8*t.Size)
		bits = uint64(n)
	default:
		var v float64
		// C writes a NaN with its sign, which Go does not read.
		v, err = strconv.ParseFloat(strings.Replace(word, "-nan", "nan", 1), 8*t.Size)
		bits = math.Float64bits(v)
		if t.Size == 4 {
			bits = uint64(math.Float32bits(float32(v)))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("its data has %.20q, which is not a number of its type", word)
	}
	return binary.LittleEndian.AppendUint64(nil, bits)[:h.Type.Size], nil
}

// words reads as bytes what some text's words stand for.
type words struct {
	scanner *bufio.Scanner
	convert func(string) ([]byte, error)
	pending []byte
}

func newWords(r io.Reader, convert func(string) ([]byte, error)) *words {
	w := &words{scanner: bufio.NewScanner(r), convert: convert}
	w.scanner.Buffer(nil, maxHeader)
	w.scanner.Split(bufio.ScanWords)
	return w
}

func (w *words) Read(into []byte) (n int, err error) {
	for len(w.pending) == 0 {
		if !w.scanner.Scan() {
			return 0, cmp.Or(w.scanner.Err(), io.EOF)
		}
		for word := range strings.FieldsFuncSeq(w.scanner.Text(), func(r rune) bool { return r == ',' }) {
			data, err := w.convert(word)
			if err != nil {
				return 0, err
			}
			w.pending = append(w.pending, data...)
		}
	}
	n = copy(into, w.pending)
	w.pending = w.pending[n:]
	return n, nil
}
