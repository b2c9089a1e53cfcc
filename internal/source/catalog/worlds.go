// Package catalog opens what --world names: the terrain, a shape, a volume or a scene.
package catalog

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/life"
	"github.com/hypercut/hypercut/internal/source/polytope"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/terrain4d"
)

// Terrain and Flat are the names of the built-in landscapes.
const Terrain, Flat = "terrain", "flat"

// Options are all that a world's cells depend on, besides its file. A zero value asks for the default.
type Options struct {
	// Name is a built-in world's, or a file's path.
	Name       string
	Seed       uint32
	Resolution int
	// Axes has a letter for each array axis.
	Axes      string
	Spacing   []float64
	Array     string
	Threshold *config.Interval
	Values    config.ValueKind
	// Cutaway is the share of each of x, y and z over which a corner of an object is taken away.
	Cutaway float64
}

// World is open cells, and what else is known of them. It never changes.
type World struct {
	// Options have their defaults filled in.
	Options
	Source hyper.Source
	Land   life.Land
	// Subject is zero for a landscape.
	Subject shot.Subject
	// These are set for the worlds that have them.
	Terrain  *terrain4d.Terrain
	Polytope *polytope.Polytope
	Volume   *volume.Volume
	// Focus is what to look at first in a landscape that is not the plain terrain.
	Focus *hyper.Region
	// About is a line for the user.
	About string
	// Sum returns the SHA-256 of the world's file, and is nil for a built-in world.
	Sum func() string
	// Specks returns points of an object's surface, from its centre.
	Specks func() []hyper.Vec

	painter painter
}

// Kind is a class of world, which decides the flags that apply.
type Kind uint8

// The kinds of world.
const (
	Unknown Kind = iota
	Landscape
	Shape
	Volume
	Scene
)

type format struct {
	ending string
	kind   Kind
	open   func(w *World, f *os.File, size int64) error
}

var formats = []format{
	{".npy", Volume, openVolume(volume.NPY)},
	{".npz", Volume, openVolume(volume.NPZ)},
	{".nii", Volume, openVolume(volume.NIfTI)},
	{".nii.gz", Volume, openVolume(volume.NIfTI)},
	{".off", Shape, openOFF},
	{".lua", Scene, openScene},
}

func formatOf(name string) *format {
	if i := slices.IndexFunc(formats, func(f format) bool { return strings.HasSuffix(strings.ToLower(name), f.ending) }); i >= 0 {
		return &formats[i]
	}
	return nil
}

func builtInOf(name string) *BuiltIn {
	if i := slices.IndexFunc(BuiltIns, func(b BuiltIn) bool { return strings.EqualFold(b.Name, name) }); i >= 0 {
		return &BuiltIns[i]
	}
	return nil
}

// KindOf tells a world's kind from its name.
func KindOf(name string) Kind {
	if b := builtInOf(name); b != nil {
		return b.kind
	} else if f := formatOf(name); f != nil {
		return f.kind
	}
	return Unknown
}

// IsFile reports whether a name is not a built-in world's.
func IsFile(name string) bool { return builtInOf(name) == nil }

// Endings lists those of the files that can be opened.
func Endings() string {
	var all []string
	for _, f := range formats {
		all = append(all, f.ending)
	}
	return strings.Join(all, ", ")
}

// Identity returns what a save knows its world by. A file may move, and keep its name.
func Identity(name string) string {
	if b := builtInOf(name); b != nil {
		return b.Name
	}
	return filepath.Base(name)
}

// Open opens a world.
func Open(o Options) (*World, error) {
	w := &World{Options: o, Land: meadow{}}
	if b := builtInOf(o.Name); b != nil {
		w.Name = b.Name
		return w, b.open(w)
	}
	err := w.openFile()
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %q: %w", o.Name, err)
	}
	return w, nil
}

func (w *World) openFile() error {
	format := formatOf(w.Name)
	if format == nil {
		return fmt.Errorf("it does not end in one of %s", Endings())
	}
	info, err := os.Stat(w.Name)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is a folder or a device, not a file")
	case info.Size() == 0:
		return errors.New("the file is empty")
	}
	f, err := os.Open(w.Name)
	if err != nil {
		return err
	}
	if err = format.open(w, f, info.Size()); err != nil {
		_ = f.Close()
		return err
	}
	// It is summed now, while it is what was opened, and beside the work on the first view.
	w.Sum = sync.OnceValue(func() string {
		defer func() { _ = f.Close() }()
		hash := sha256.New()
		// A file that can no longer be read has changed, which is all that the sum is for.
		_, _ = io.Copy(hash, io.NewSectionReader(f, 0, info.Size()))
		return hex.EncodeToString(hash.Sum(nil))
	})
	go w.Sum()
	return nil
}

// Title returns a few words that name the world.
func (w *World) Title() string {
	if w.Name == Terrain {
		return w.About
	}
	return Identity(w.Name)
}

// NoExactSection says which worlds have one.
const NoExactSection = "only a convex polytope, of up to 2640 facets, has an exact section"

// Close lets go of the world's file, for it and for all that With has made of it.
func (w *World) Close() {
	if w.Volume != nil {
		w.Volume.Array.Close()
	}
}

// With returns the same object with another cutaway, and for a volume another threshold.
func (w *World) With(cutaway float64, threshold *config.Interval) (*World, error) {
	next := *w
	if next.Cutaway, next.Threshold = cutaway, threshold; w.Volume != nil {
		return &next, next.setVolume(w.Volume.Array, w.Volume.Survey)
	}
	next.setObject(w.painter, w.Subject.Bounds, traits.Blocks(w.Source), w.Subject.Radius)
	next.Subject = w.Subject
	return &next, nil
}
