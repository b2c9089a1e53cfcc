package volume

import (
	"archive/zip"
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
)

// The header is a Python dictionary of these three. A library's reader would hold all the data in memory.
var (
	npyType  = regexp.MustCompile(`['"]descr['"]\s*:\s*(?:['"]([<>|=]?)([^'"]*)['"]|\[)`)
	npyOrder = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	npyShape = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([-\d\s,L]*)\)`)
)

// BlocksRemark is a Python comment in a NumPy header, which says that the numbers are blocks and not labels.
const BlocksRemark = " # hypercut blocks"

var errHeader = errors.New("its header is damaged")

func readNPY(s *stream) (*Array, error) {
	head := make([]byte, 12)
	err := s.fill(head[:10])
	switch {
	case head[0] == 0x80 && head[1] <= 5:
		return nil, errors.New("it is a Python pickle, which could run code; save the array with numpy.save")
	case !strings.HasPrefix("\x93NUMPY", string(head[:min(s.read, 6)])):
		return nil, errors.New("it is not a NumPy array")
	case err != nil:
		return nil, err
	case head[6] < 1 || head[6] > 3:
		return nil, fmt.Errorf("it has version %d of NumPy's format, and 1 to 3 are read", head[6])
	case head[6] > 1:
		err = s.fill(head[10:])
	}
	length := binary.LittleEndian.Uint32(head[8:])
	if length > 1<<20 {
		return nil, errHeader
	}
	if head = make([]byte, length); err != nil || s.fill(head) != nil {
		return nil, errTruncated
	}
	a, shape, fortran, err := parseNPYHeader(string(head))
	if err != nil {
		return nil, err
	}
	size, err := a.arrange(shape, fortran)
	if err != nil {
		return nil, err
	}
	return a, s.load(a, size)
}

func parseNPYHeader(text string) (a *Array, shape []int64, fortran bool, err error) {
	kind, order, sides := npyType.FindStringSubmatch(text), npyOrder.FindStringSubmatch(text), npyShape.FindStringSubmatch(text)
	switch {
	case kind == nil || order == nil || sides == nil:
		return nil, nil, false, errHeader
	case strings.HasPrefix(kind[2], "O"):
		return nil, nil, false, errors.New("it holds pickled Python objects, which could run code; save an array of numbers")
	case kind[2] == "":
		return nil, nil, false, errors.New("it holds records; save one field of them")
	case !slices.Contains(strings.Fields("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8"), kind[2]):
		return nil, nil, false, fmt.Errorf("its type is %.20q; booleans, integers, and floats of up to 64 bits are read", kind[2])
	}
	a = &Array{Layout: Upright, slope: 1, element: element{kind[2][0], int(kind[2][1] - '0'), binary.LittleEndian}}
	if kind[1] == ">" {
		a.element.order = binary.BigEndian
	}
	if strings.Contains(text, BlocksRemark) {
		a.values = config.Blocks
	}
	for side := range strings.FieldsFuncSeq(sides[1], func(r rune) bool { return r != '-' && (r < '0' || r > '9') }) {
		// One that is too large for 64 bits comes out as the largest that is not.
		n, _ := strconv.ParseInt(side, 10, 64)
		shape = append(shape, n)
	}
	return a, shape, order[1] == "True", nil
}

// NPZ reads an array of an archive. With no name, there must be only one that is a volume.
func NPZ(f *os.File, size int64, name string) (*Array, error) {
	archive, err := zip.NewReader(f, size)
	if err != nil {
		return nil, errors.New("it is truncated, or is not a NumPy archive")
	}
	var names []string
	var members, volumes []*zip.File
	for _, m := range archive.File {
		if base, ok := strings.CutSuffix(m.Name, ".npy"); ok && !strings.HasPrefix(base, "__MACOSX/") {
			if names = append(names, strconv.Quote(base)); name == "" || name == base || name == m.Name {
				members = append(members, m)
			}
		}
	}
	if len(members) > 1 {
		volumes = slices.DeleteFunc(slices.Clone(members), func(m *zip.File) bool { return !isVolume(m) })
	}
	if len(names) > 12 {
		names = append(names[:12], "and more")
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("it holds no array")
	case len(members) == 0:
		return nil, fmt.Errorf("it has no array %q; --array can be %s", name, strings.Join(names, ", "))
	case len(volumes) == 1:
		members = volumes
	case len(members) > 1:
		return nil, fmt.Errorf("it holds several arrays; choose one with --array: %s", strings.Join(names, ", "))
	}
	m := members[0]
	r, err := m.Open()
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	s := &stream{Reader: bufio.NewReaderSize(r, 1<<16), stored: int64(min(m.CompressedSize64, uint64(size)))}
	if start, err := m.DataOffset(); m.Method == zip.Store && err == nil && s.stored > inMemory {
		s.file, s.start, s.stored = f, start, min(s.stored, size-start)
	}
	return readNPY(s)
}

func isVolume(m *zip.File) bool {
	r, err := m.Open()
	if err != nil {
		return false
	}
	head, _ := bufio.NewReader(r).Peek(1024)
	_, shape, _, _ := parseNPYHeader(string(head))
	return len(shape) == 3 || len(shape) == 4
}
