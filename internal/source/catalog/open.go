package catalog

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/dataset/zarr"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// Kind is a class of world, which decides the settings that apply. A name tells it, or for a folder what that holds.
type Kind uint8

// The kinds of world.
const (
	UnknownKind Kind = iota
	LandscapeKind
	ShapeKind
	VolumeKind
	SceneKind
)

// format is a kind of file.
type format struct {
	ending string
	kind   Kind
	open   opener
}

// opener makes a source of a world's files.
type opener func(Origin, files) (Source, error)

// textOpener makes a source of a text of some size.
type textOpener func(o Origin, text io.Reader, size int64) (Source, error)

// MaxText is the most bytes of one that are kept, for other programs that are to make the same cells.
const MaxText = 8 << 20

// single makes an opener for a format that is one text.
func single(open textOpener) opener {
	return func(o Origin, all files) (_ Source, err error) {
		f := all[0]
		if f.size > MaxText {
			return open(o, f, f.size)
		}
		if o.Text, err = io.ReadAll(io.LimitReader(f, f.size)); err != nil {
			return nil, err
		}
		return open(o, bytes.NewReader(o.Text), f.size)
	}
}

var formats = []format{
	{".npy", VolumeKind, openVolume(volume.NPY)},
	{".npz", VolumeKind, openVolume(volume.NPZ)},
	{".nii", VolumeKind, openVolume(volume.NIfTI)},
	{".nii.gz", VolumeKind, openVolume(volume.NIfTI)},
	{".hdr", VolumeKind, openPair},
	{".hdr.gz", VolumeKind, openPair},
	{".img", VolumeKind, openPair},
	{".img.gz", VolumeKind, openPair},
	{".tif", VolumeKind, openVolume(volume.TIFF)},
	{".tiff", VolumeKind, openVolume(volume.TIFF)},
	{".btf", VolumeKind, openVolume(volume.TIFF)},
	{".nrrd", VolumeKind, openVolume(volume.NRRD)},
	{".nhdr", VolumeKind, openVolume(volume.NRRD)},
	{".h5", VolumeKind, openVolume(volume.HDF5)},
	{".hdf5", VolumeKind, openVolume(volume.HDF5)},
	{".nc", VolumeKind, openVolume(volume.HDF5)},
	{".mnc", VolumeKind, openVolume(volume.HDF5)},
	{".emd", VolumeKind, openVolume(volume.HDF5)},
	{".off", ShapeKind, single(openOFF)},
	{".lua", SceneKind, single(openScene)},
}

func hasEnding(name string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) })
}

// isZarr reports whether a name is a URL, or that of a folder which has a Zarr's ending or holds one's metadata.
func isZarr(name string) bool {
	return parse.IsURL(name) || hasEnding(filepath.Clean(name), ".zarr") || formatOf(name) == nil && zarr.IsFolder(name)
}

func formatOf(name string) *format {
	if i := slices.IndexFunc(formats, func(f format) bool { return hasEnding(name, f.ending) }); i >= 0 {
		return &formats[i]
	}
	return nil
}

func builtInOf(name string) *BuiltIn {
	all := BuiltIns
	if strings.HasPrefix(name, config.LessonPrefix) {
		all = Lessons
	}
	if i := slices.IndexFunc(all, func(b BuiltIn) bool { return strings.EqualFold(b.Name, name) }); i >= 0 {
		return &all[i]
	}
	return duoprismOf(name)
}

// KindOf tells a world's kind from its name.
func KindOf(name string) Kind {
	if b := builtInOf(name); b != nil {
		return b.kind
	}
	if isZarr(name) {
		return VolumeKind
	}
	if f := formatOf(name); f != nil {
		return f.kind
	}
	return UnknownKind
}

// IsFile reports whether a name is not a built-in world's.
func IsFile(name string) bool { return builtInOf(name) == nil }

// IsArchive reports whether a name is that of a file which may hold several arrays.
func IsArchive(name string) bool {
	return hasEnding(name, ".npz", ".h5", ".hdf5", ".nc", ".mnc", ".emd", ".tif", ".tiff", ".btf") || IsFile(name) && isZarr(name)
}

// Endings lists the endings of the files that can be opened.
func Endings() string {
	var all []string
	for _, f := range formats {
		all = append(all, f.ending)
	}
	return strings.Join(append(all, ".zarr"), ", ")
}

// Identity returns what a save knows its world by. A file may move, and keep its name.
func Identity(name string) string {
	if b := builtInOf(name); b != nil {
		return b.Name
	}
	return filepath.Base(parse.WithoutSecrets(name))
}

// Place returns a name for a world that holds in any working folder.
func Place(name string) string {
	if parse.IsURL(name) {
		return parse.WithoutSecrets(name)
	}
	if path, err := filepath.Abs(name); err == nil && IsFile(name) {
		return path
	}
	return name
}

// applying returns the settings that the world of a name depends on.
func applying(name string) []config.Key {
	keys := []config.Key{config.World, config.Seed}
	switch KindOf(name) {
	case ShapeKind:
		keys = append(keys, config.Resolution, config.Cutaway, config.Fill, config.ColourBy)
	case SceneKind:
		keys = append(keys, config.Resolution, config.Cutaway)
	case VolumeKind:
		keys = append(keys, config.Cutaway, config.Axes, config.Spacing, config.Threshold, config.ThresholdAbs)
		keys = append(keys, config.ValuesAre, config.ValuesFrom, config.Channel)
		keys = append(keys, config.Range, config.Colormap, config.Label, config.CutawayPlane)
	}
	if IsArchive(name) {
		keys = append(keys, config.Array)
	}
	return keys
}

// Open opens the world that some settings name. Those that are for another kind of world are dropped.
func Open(settings config.Values) (Source, error) {
	name := config.World.Get(settings)
	origin := Origin{Settings: settings.Only(applying(name)...), cacheBytes: config.CacheMB.Get(settings) << 20}
	if b := builtInOf(name); b != nil {
		return b.open(Origin{Settings: config.World.With(origin.Settings, b.Name)})
	}
	open := openFile
	if isZarr(name) {
		open = openZarr
	}
	src, err := open(origin)
	if err != nil {
		return nil, fmt.Errorf("cannot open %q: %w", parse.WithoutSecrets(name), withoutPath(err))
	}
	return src, nil
}

// OpenText is Open for a scene or a polytope whose text has been sent. It reads no file.
func OpenText(settings config.Values, text []byte) (Source, error) {
	name := config.World.Get(settings)
	var open textOpener
	switch {
	case hasEnding(name, ".off"):
		open = openOFF
	case hasEnding(name, ".lua"):
		open = openScene
	}
	if open == nil || len(text) > MaxText {
		return nil, fmt.Errorf("%q is no scene or polytope of up to %d bytes", name, MaxText)
	}
	sum := fmt.Sprintf("%x", sha256.Sum256(text))
	origin := Origin{Settings: settings.Only(applying(name)...), Sum: func() string { return sum }, Text: text, IsSent: true}
	src, err := open(origin, bytes.NewReader(text), int64(len(text)))
	if err != nil {
		return nil, fmt.Errorf("cannot open %q: %w", name, err)
	}
	return src, nil
}

// Reopen opens a source again, with some settings changed.
func Reopen(o Origin, change config.Values) (Source, error) {
	if o.IsSent {
		return OpenText(change.Over(o.Settings), o.Text)
	}
	return Open(change.Over(o.Settings))
}

func openFile(o Origin) (Source, error) {
	name := o.Name()
	format := formatOf(name)
	if format == nil {
		return nil, fmt.Errorf("it does not end in one of %s", Endings())
	}
	files, err := openAll(name)
	if err != nil {
		return nil, err
	}
	o.Sum = sync.OnceValue(func() string {
		defer files.close()
		return files.sum()
	})
	src, err := format.open(o, files)
	if err != nil {
		files.close()
		return nil, err
	}
	if s, ok := src.(*sampled); ok && s.volume.Array.Sum != nil {
		files.close()
	}
	// The files are summed now, while they are what was opened, and beside the work on the first view.
	go src.Origin().Sum()
	return src, nil
}

func checkSize(size, limit int64) error {
	if size > limit {
		return fmt.Errorf("it has %d bytes, and the limit is %d", size, limit)
	}
	return nil
}
