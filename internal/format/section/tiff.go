package section

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// entry is a tag of a TIFF's directory, with its value or the offset of that.
type entry struct {
	Tag, Type    uint16
	Count, Value uint32
}

// The types of an entry.
const text, short, long, fraction = 2, 3, 4, 5

// writeTIFF writes a stack as ImageJ does, with a page for each a. The pages follow one another, and their directories come last.
func writeTIFF(w io.Writer, s *volume.Section, bar *progress.Bar) error {
	spacing, unit := s.Spacing()
	pages, pageBytes := s.Size[0], s.Size[1]*s.Size[2]*s.ValueBytes
	description := fmt.Sprintf("ImageJ=1.11a\nimages=%[1]d\nslices=%[1]d\nspacing=%v\n", pages, spacing[0])
	if name := strings.ReplaceAll(unit, "µ", "u"); plainUnit.MatchString(name) {
		description += "unit=" + name + "\n"
	}
	// What follows must start at an even byte.
	description += "\x00\x00"[:2-len(description)%2]

	const resolutionsAt, descriptionAt, directoryBytes = 8, 24, 2 + 12*14 + 4
	dataAt := descriptionAt + len(description)
	directoriesAt := dataAt + pages*pageBytes
	if directoriesAt+pages*directoryBytes > math.MaxUint32 {
		return errors.New("the section has over 4 GB, which is too much for a TIFF; write .npy or .nii")
	}
	head := binary.LittleEndian.AppendUint32([]byte("II*\x00"), uint32(directoriesAt))
	head = appendInverse(appendInverse(head, spacing[2]), spacing[1])
	if _, err := w.Write(append(head, description...)); err != nil {
		return err
	}
	if err := s.WriteValues(w, false, bar.Add); err != nil {
		return err
	}
	for page := range pages {
		directory := struct {
			Count   uint16
			Entries [14]entry
			Next    uint32
		}{Count: 14, Entries: [...]entry{
			{256, long, 1, uint32(s.Size[2])},                    // the width
			{257, long, 1, uint32(s.Size[1])},                    // the height
			{258, short, 1, uint32(8 * s.ValueBytes)},            // the bits of a sample
			{259, short, 1, 1},                                   // no compression
			{262, short, 1, 1},                                   // the least is black
			{270, text, uint32(len(description)), descriptionAt}, // the description
			{273, long, 1, uint32(dataAt + page*pageBytes)},      // where its one strip is
			{277, short, 1, 1},                                   // one sample to a pixel
			{278, long, 1, uint32(s.Size[1])},                    // the rows of a strip
			{279, long, 1, uint32(pageBytes)},                    // the bytes of a strip
			{282, fraction, 1, resolutionsAt},                    // pixels to a unit across
			{283, fraction, 1, resolutionsAt + 8},                // and down
			{296, short, 1, 1},                                   // the unit is the description's
			{339, short, 1, 3},                                   // floats
		}}
		if page+1 < pages {
			directory.Next = uint32(directoriesAt + (page+1)*directoryBytes)
		}
		if err := binary.Write(w, binary.LittleEndian, &directory); err != nil {
			return err
		}
	}
	return nil
}

// plainUnit is one that can stand in a description.
var plainUnit = regexp.MustCompile(`^[\w ]{1,20}$`)

// appendInverse adds that of a size, as a fraction.
func appendInverse(data []byte, size float64) []byte {
	over := max(min(1e9, math.Floor(1e9/size)), 1)
	under := min(max(math.Round(over*size), 1), math.MaxUint32)
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(data, uint32(over)), uint32(under))
}
