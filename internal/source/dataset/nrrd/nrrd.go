// Package nrrd reads the header of Teem's format, which 3D Slicer and ITK write, and decodes its data.
package nrrd

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/dataset"
)

// Header describes an array whose first axis is the fastest. Its Dataset has no levels.
type Header struct {
	dataset.Dataset
	Shape []int
	// Files hold the data in equal parts, and are named from the header's folder. With none, the data follows the header.
	Files []string
	// Length is the header's, in bytes.
	Length int64

	encoding             encoding
	skipLines, skipBytes int64
}

// The limits of a header.
const maxHeader, maxFiles = 16 << 20, 100_000

// fields are a header's, by their names in lower case and without spaces.
type fields map[string]string

// ReadHeader reads one, and perhaps some bytes after it.
func ReadHeader(r io.Reader) (*Header, error) {
	h := new(Header)
	f, err := h.readLines(bufio.NewReader(io.LimitReader(r, maxHeader+1)))
	if err != nil {
		return nil, err
	}
	for _, name := range [...]string{"type", "sizes", "encoding"} {
		if f[name] == "" {
			return nil, fmt.Errorf("its header has no %s", name)
		}
	}
	for _, read := range [...]func(fields) error{h.readShape, h.readEncoding, h.readType, h.readFiles, h.readAxes} {
		if err := read(f); err != nil {
			return nil, err
		}
	}
	return h, nil
}

func (h *Header) readLines(r *bufio.Reader) (fields, error) {
	f := fields{}
	for number := 1; ; number++ {
		line, err := r.ReadString('\n')
		h.Length += int64(len(line))
		line = strings.TrimSpace(line)
		name, value, isField := strings.Cut(line, ":")
		switch {
		case number == 1 && !strings.HasPrefix(strings.TrimPrefix(line, "\ufeff"), "NRRD000"):
			return nil, errors.New("it is not a NRRD file")
		case h.Length > maxHeader:
			return nil, fmt.Errorf("its header has over %d MB, which is the limit", maxHeader>>20)
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case line == "" && f.isWhole():
			return f, nil
		case number == 1 || line == "" || line[0] == '#':
		case strings.HasPrefix(f["datafile"], "LIST"):
			h.Files = append(h.Files, line)
		case strings.Contains(line, ":="):
			// These are anyone's. 3D Slicer's for a segmentation start like this.
			h.IsLabels = h.IsLabels || strings.HasPrefix(line, "Segment")
		case !isField:
			return nil, fmt.Errorf("line %d of its header is not a field: %.40q", number, line)
		default:
			f[strings.ToLower(strings.ReplaceAll(name, " ", ""))] = strings.TrimSpace(value)
		}
		if errors.Is(err, io.EOF) {
			return f, nil
		}
	}
}

// isWhole reports whether a blank line is the header's end. One that was typed by hand may have others.
func (f fields) isWhole() bool {
	return f["type"] != "" && f["sizes"] != "" && f["encoding"] != "" && !strings.HasPrefix(f["datafile"], "LIST")
}

// whole returns a field's number, or 0 if there is no such field.
func (f fields) whole(name string, low, high int64) (int64, error) {
	if f[name] == "" {
		return 0, nil
	}
	n, err := parse.Integer(f[name], low, high)
	if err != nil {
		return 0, fmt.Errorf("its %s is damaged: %.80s", name, err.Error())
	}
	return n, nil
}

func (h *Header) readShape(f fields) error {
	for word := range strings.FieldsSeq(f["sizes"]) {
		side, err := parse.Integer(word, 1, 1<<31-1)
		if err != nil {
			return fmt.Errorf("its sizes are damaged: %.80s", err.Error())
		}
		h.Shape = append(h.Shape, int(side))
	}
	rank, err := f.whole("dimension", 1, 16)
	if err == nil && int(rank) != len(h.Shape) {
		err = fmt.Errorf("its dimension is %d, and it has %d sizes", rank, len(h.Shape))
	}
	return err
}

// typeNames has all the ways that the format allows of writing each.
var typeNames = map[dataset.Type]string{
	{Kind: 'i', Size: 1}: "signed char,int8,int8_t",
	{Kind: 'u', Size: 1}: "uchar,unsigned char,uint8,uint8_t",
	{Kind: 'i', Size: 2}: "short,short int,signed short,signed short int,int16,int16_t",
	{Kind: 'u', Size: 2}: "ushort,unsigned short,unsigned short int,uint16,uint16_t",
	{Kind: 'i', Size: 4}: "int,signed int,int32,int32_t",
	{Kind: 'u', Size: 4}: "uint,unsigned int,uint32,uint32_t",
	{Kind: 'i', Size: 8}: "longlong,long long,long long int,signed long long,signed long long int,int64,int64_t",
	{Kind: 'u', Size: 8}: "ulonglong,unsigned long long,unsigned long long int,uint64,uint64_t",
	{Kind: 'f', Size: 4}: "float",
	{Kind: 'f', Size: 8}: "double",
}

func (h *Header) readType(f fields) error {
	for t, names := range typeNames {
		if slices.Contains(strings.Split(names, ","), strings.ToLower(f["type"])) {
			h.Type = t
		}
	}
	endian := strings.ToLower(f["endian"])
	switch {
	case !h.Type.IsKnown():
		return fmt.Errorf("its type is %.40q; integers and floats are read", f["type"])
	case h.Type.Size == 1 || h.encoding == text:
	case endian != "big" && endian != "little":
		return errors.New("its header does not say whether it is big or little endian")
	default:
		h.Type.BigEndian = endian == "big"
	}
	return nil
}
