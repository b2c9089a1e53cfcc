package library

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/slice"
)

// Progress is what the file progress.json holds.
type Progress struct {
	Format int `json:"format"`
	// Solved has the worlds that are lessons, and Learnt the hints that are not to be shown again.
	Solved []string `json:"solved,omitempty"`
	Learnt []string `json:"learnt,omitempty"`
	Found  []Find   `json:"found,omitempty"`
}

// Find is a landmark in the journal, and where it was seen from.
type Find struct {
	Seed   uint32         `json:"seed"`
	Centre hyper.Cell     `json:"centre"`
	Name   string         `json:"name"`
	Eye    hyper.Point    `json:"eye"`
	Angles [3]hyper.Angle `json:"angles"`
	Yaw    float64        `json:"yaw"`
	Pitch  float64        `json:"pitch"`
}

// SeenFrom returns the find as seen from somewhere.
func (f Find) SeenFrom(v camera.Viewpoint) Find {
	f.Eye, f.Yaw, f.Pitch = v.Pose.Eye, v.Yaw, v.Pitch
	f.Angles = [3]hyper.Angle{v.Pose.Angles.ZW, v.Pose.Angles.XW, v.Pose.Angles.YW}
	return f
}

// Viewpoint returns where it was seen from.
func (f Find) Viewpoint() camera.Viewpoint {
	angles := hyper.Angles{ZW: f.Angles[0], XW: f.Angles[1], YW: f.Angles[2]}
	return camera.Viewpoint{Pose: slice.Pose{Eye: f.Eye, Angles: angles}, Yaw: f.Yaw, Pitch: f.Pitch}
}

func (f Find) pictureName() string {
	return filepath.Join("journal", fmt.Sprintf("%d_%d_%d_%d.png", f.Seed, f.Centre[hyper.X], f.Centre[hyper.Z], f.Centre[hyper.W]))
}

const (
	progressName, progressFormat = "progress.json", 1
	maxProgressBytes             = 16 << 20
)

// Has reports whether a landmark is in the journal.
func (p *Progress) Has(seed uint32, centre hyper.Cell) bool { return p.indexOf(seed, centre) >= 0 }

func (p *Progress) indexOf(seed uint32, centre hyper.Cell) int {
	return slices.IndexFunc(p.Found, func(f Find) bool { return f.Seed == seed && f.Centre == centre })
}

func (p *Progress) add(more Progress) {
	p.Solved = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Solved, more.Solved))))
	p.Learnt = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Learnt, more.Learnt))))
	for _, f := range more.Found {
		if i := p.indexOf(f.Seed, f.Centre); i >= 0 {
			p.Found[i] = f
		} else {
			p.Found = append(p.Found, f)
		}
	}
}

// LoadProgress reads the folder's.
func (l *Library) LoadProgress() error {
	if l.folder == "" {
		return nil
	}
	path := filepath.Join(l.folder, progressName)
	stored, err := readProgress(path)
	if err != nil {
		return fmt.Errorf("cannot read %q, so it is left as it is, and progress is not kept: %w", path, err)
	}
	stored.add(l.unkept)
	l.Progress = stored
	return nil
}

func readProgress(path string) (p Progress, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	if err == nil && info.Size() > maxProgressBytes {
		return p, fmt.Errorf("it has more than %d MB", maxProgressBytes>>20)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return p, errors.Unwrap(err)
	}
	// An editor may have put a byte order mark before it.
	err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &p)
	switch isDamaged := func(f Find) bool { return !f.Eye.InBounds() || math.Abs(f.Pitch) > 90 }; {
	case p.Format > progressFormat:
		return p, errors.New("it is of a newer release")
	case err != nil || p.Format < 1 || slices.ContainsFunc(p.Found, isDamaged):
		return p, errors.New("it is damaged")
	}
	return p, nil
}

// Advance adds to the progress, and writes it with what other windows have added meanwhile.
func (l *Library) Advance(more Progress) error {
	l.Progress.add(more)
	l.unkept.add(more)
	if err := l.LoadProgress(); err != nil || l.folder == "" {
		return err
	}
	l.Progress.Format = progressFormat
	// If this fails, writing the file says why.
	_ = os.MkdirAll(l.folder, 0o777)
	err := atomicfile.Write(filepath.Join(l.folder, progressName), func(w io.Writer) error { return json.NewEncoder(w).Encode(l.Progress) })
	if err == nil {
		l.unkept = Progress{}
	}
	return err
}

// ProgressFile returns the path of the folder's, once it has all the progress.
func (l *Library) ProgressFile() (string, error) {
	return filepath.Join(l.folder, progressName), l.Advance(Progress{})
}

// ImportProgress adds that of a file from elsewhere.
func (l *Library) ImportProgress(path string) error {
	more, err := readProgress(path)
	if err == nil && more.Format == 0 {
		err = fs.ErrNotExist
	}
	if err != nil {
		return fmt.Errorf("cannot take the progress in %q: %w", filepath.Base(path), err)
	}
	return l.Advance(more)
}

// AddFind puts a landmark in the journal with a picture, in place of any that it had.
func (l *Library) AddFind(f Find, picture image.Image) error {
	l.setPicture(f.pictureName(), covering(picture, image.Pt(960, 540)))
	return l.Advance(Progress{Found: []Find{f}})
}

// PictureOf returns a find's at a size, or nil if it has none.
func (l *Library) PictureOf(f Find, size image.Point) *image.NRGBA {
	return l.picture(f.pictureName(), size)
}
