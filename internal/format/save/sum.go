package save

import (
	"encoding/binary"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// checkSum returns a CRC-32C of all that a save holds. Saves store it, so it must never change within a format.
func checkSum(format int, r *worldRow, marks map[string]hyper.Point, runs []run, toyState toys.State, guests []world.Guest) uint32 {
	var s summed
	p := &r.player
	s.integers(int64(format), int64(r.seed), int64(r.generator))
	s.point(p.Pose.Eye)
	s.integers(int64(p.Pose.Angles.ZW), int64(p.Pose.Angles.XW), int64(p.Pose.Angles.YW))
	s.integers(bitsOf(p.Yaw), bitsOf(p.Pitch), bitsOf(r.hour), oneIf(p.Flying))
	s.text(r.source)
	s.integers(int64(p.Slot), int64(p.Brush), oneIf(p.Cubes))

	s.integers(int64(len(marks)))
	for _, name := range slices.Sorted(maps.Keys(marks)) {
		s.text(name)
		s.point(marks[name])
	}
	for _, one := range runs {
		s.integers(int64(one.sum))
	}
	if format > 2 {
		s.text(string(toyState))
		s.text(string(bytesOf(p.Blocks)))
	}
	for _, g := range guests {
		s.text(g.Name)
		s.point(g.Pose.Eye)
		s.integers(int64(g.Pose.Angles.ZW), int64(g.Pose.Angles.XW), int64(g.Pose.Angles.YW))
		s.integers(bitsOf(g.Yaw), bitsOf(g.Pitch), oneIf(g.Flying))
	}
	return crc32.Checksum(s, castagnoli)
}

// summed is the bytes that a check sum is taken of.
type summed []byte

func (s *summed) integers(values ...int64) {
	for _, n := range values {
		*s = binary.LittleEndian.AppendUint64(*s, uint64(n))
	}
}

func (s *summed) point(p hyper.Point) { s.integers(int64(p[0]), int64(p[1]), int64(p[2]), int64(p[3])) }

func (s *summed) text(text string) {
	s.integers(int64(len(text)))
	*s = append(*s, text...)
}

func bitsOf(x float64) int64 { return int64(math.Float64bits(x)) }

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
