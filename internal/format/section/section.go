// Package section writes a volume's values in a cut as NumPy, NIfTI or TIFF. Their readers all give an array indexed [a, b, c].
package section

import (
	"cmp"
	"compress/gzip"
	"io"
	"path/filepath"
	"strings"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/format/npy"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/slice"
)

// Write writes a file in the format that its name ends in.
func Write(path string, s *volume.Section) error {
	bar := progress.Start("resampling", int64(s.Count()))
	defer bar.Close()
	return atomicfile.Write(path, func(w io.Writer) error {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".nii":
			return writeNIfTI(w, s, bar)
		case ".gz":
			packed := gzip.NewWriter(w)
			return cmp.Or(writeNIfTI(packed, s, bar), packed.Close())
		case ".tif", ".tiff":
			return writeTIFF(w, s, bar)
		}
		if err := npy.WriteHeader(w, s.ValueBytes, s.Size); err != nil {
			return err
		}
		return s.WriteValues(w, false, bar.Add)
	})
}

// Figures are what is printed of a section.
type Figures struct {
	Shape         [3]int       `json:"shape"`
	IndexToSource [][4]float64 `json:"index_to_source"`
	Spacing       slice.Vec    `json:"spacing"`
	Unit          string       `json:"unit"`
}

// FiguresOf returns a section's.
func FiguresOf(s *volume.Section) Figures {
	f := Figures{Shape: s.Size, IndexToSource: s.IndexToSource()}
	f.Spacing, f.Unit = s.Spacing()
	return f
}
