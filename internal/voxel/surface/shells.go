package surface

import "math"

// speck is the volume, in cubic grains, of a cube a thousandth of a cell across. A cut's normal is rounded to millionths,
// so some hundred cells from the eye it takes pieces that small off the cells that it was meant only to touch.
const speck = 16 * 16 * 16

// dropEmptyShells drops the connected pieces whose volume is only rounding: specks, and sheets that are on average less
// than a grain thick. It counts the others, and those of them that face inward.
func (m *mesh) dropEmptyShells() (shells, cavities int) {
	seen := make([]bool, len(m.blocks))
	shell := make([]uint32, 0, len(m.blocks))
	for first := range m.blocks {
		if seen[first] || m.dropped[first] {
			continue
		}
		shell = m.appendShell(shell[:0], uint32(first), seen)
		volume, area := m.measure(shell)
		if math.Abs(volume) <= max(speck, area/2) {
			for _, t := range shell {
				m.dropped[t] = true
			}
			continue
		}
		shells++
		if volume < 0 {
			cavities++
		}
	}
	return shells, cavities
}

// appendShell appends the triangles that can be reached from one, and marks them as seen.
func (m *mesh) appendShell(shell []uint32, first uint32, seen []bool) []uint32 {
	seen[first] = true
	shell = append(shell, first)
	for i := len(shell) - 1; i < len(shell); i++ {
		for _, twin := range m.twins[3*shell[i]:][:3] {
			if !seen[twin/3] {
				seen[twin/3] = true
				shell = append(shell, twin/3)
			}
		}
	}
	return shell
}

// measure returns a shell's volume and area, in grains.
func (m *mesh) measure(shell []uint32) (volume, area float64) {
	apex := m.place(m.corners[3*shell[0]])
	for _, t := range shell {
		a, b, c := m.place(m.corners[3*t]), m.place(m.corners[3*t+1]), m.place(m.corners[3*t+2])
		normal := b.Sub(a).Cross(c.Sub(a))
		volume += normal.Dot(a.Sub(apex)) / 6
		area += normal.Len() / 2
	}
	return volume, area
}
