package volume

import (
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/dataset"
)

// The header is a Python dictionary of these three. A library's reader would hold all the data in memory.
var (
	npyType  = regexp.MustCompile(`['"]descr['"]\s*:\s*(?:['"]([<>|=]?)([^'"]*)['"]|\[)`)
	npyOrder = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	npyShape = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([-\d\s,L]*)\)`)
)

// BlocksStart is the byte at which a dump's data starts, which says that its numbers are blocks and not labels. Readers
// allow nothing in a header but the dictionary and spaces, so the mark is in how many spaces there are. Other writers
// pad to the next multiple of 16 or 64, or to a power of two.
const BlocksStart = 7 * 64

// blocksRemark is the comment that marks a dump of the first release.
const blocksRemark = " # hypercut blocks"

func readNPY(s *stream) (*Array, error) {
	header, err := readNPYHeader(s)
	if err != nil {
		return nil, err
	}
	a, shape, fortran, err := parseNPYHeader(header)
	if err != nil {
		return nil, err
	}
	paddedAsDump := s.read == BlocksStart && a.element.Kind == 'u' && a.element.Size == 1 && len(shape) == 4 && !fortran
	if paddedAsDump || strings.Contains(header, blocksRemark) {
		a.values = config.Blocks
	}
	if len(squeeze(shape)) > 4 && s.choice.HasChannel {
		d := &dataset.Dataset{Type: a.element, Axes: make([]dataset.Axis, len(shape))}
		return s.loadDataset(d, shape, fortran)
	}
	size, err := a.arrange(shape, fortran)
	if err != nil {
		return nil, err
	}
	return a, s.load(a, size)
}

// readNPYHeader returns the text of the header's dictionary.
func readNPYHeader(s *stream) (string, error) {
	// There are six bytes of magic, two of version, and the text's length: two bytes in version 1, and four after it.
	start := make([]byte, 12)
	err := s.fill(start[:10])
	version := start[6]
	switch {
	case start[0] == 0x80 && start[1] <= 5:
		return "", errors.New("it is a Python pickle, which could run code; save the array with numpy.save")
	case !strings.HasPrefix("\x93NUMPY", string(start[:min(s.read, 6)])):
		return "", errors.New("it is not a NumPy array")
	case err != nil:
		return "", err
	case version < 1 || version > 3:
		return "", fmt.Errorf("it has version %d of NumPy's format, and 1 to 3 are read", version)
	case version > 1:
		err = s.fill(start[10:])
	}
	length := binary.LittleEndian.Uint32(start[8:])
	if length > 1<<20 {
		return "", errHeader
	}
	text := make([]byte, length)
	if err != nil || s.fill(text) != nil {
		return "", errTruncated
	}
	return string(text), nil
}

func parseNPYHeader(text string) (a *Array, shape []int64, fortran bool, err error) {
	descr := npyType.FindStringSubmatch(text)
	order := npyOrder.FindStringSubmatch(text)
	sides := npyShape.FindStringSubmatch(text)
	if descr == nil || order == nil || sides == nil {
		return nil, nil, false, errHeader
	}
	e, err := npyElement(descr[1], descr[2])
	if err != nil {
		return nil, nil, false, err
	}
	a = &Array{Layout: Upright, numbering: numbering{element: e, slope: 1}}
	for side := range strings.FieldsFuncSeq(sides[1], func(r rune) bool { return r != '-' && (r < '0' || r > '9') }) {
		// One that is too large for 64 bits comes out as the largest that is not.
		n, _ := strconv.ParseInt(side, 10, 64)
		shape = append(shape, n)
	}
	return a, shape, order[1] == "True", nil
}

// npyElement returns the type that NumPy writes as a byte order and a name, such as "<" and "f4".
func npyElement(order, name string) (t dataset.Type, _ error) {
	if len(name) == 2 {
		t = dataset.Type{Kind: name[0], Size: int(name[1] - '0'), BigEndian: order == ">"}
	}
	switch {
	case strings.HasPrefix(name, "O"):
		return t, errors.New("it holds pickled Python objects, which could run code; save an array of numbers")
	case name == "":
		return t, errors.New("it holds records; save one field of them")
	case !t.IsKnown():
		return t, fmt.Errorf("its type is %.20q; %s", name, dataset.KnownTypes)
	}
	return t, nil
}
