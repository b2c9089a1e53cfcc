// Package library is the user's data folder: its saves, their thumbnails, what was last open, and their progress.
package library

import (
	"encoding/json"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/image/draw"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// Library is a data folder. All in it but the saves and the progress is a courtesy, and is passed over if it cannot be read or written.
type Library struct {
	Recent   Recent
	Progress Progress

	// unkept is the progress that has yet to be written.
	unkept     Progress
	folder     string
	thumbnails map[thumbnail]*image.NRGBA
}

// Recent is what the file recent.json holds.
type Recent struct {
	// Flags open the world that the menu last led to, with the Save if that is not the world's usual one.
	Flags []string `json:"flags,omitempty"`
	Save  string   `json:"save,omitempty"`
	// Panel is set if the viewer's was open.
	Panel bool `json:"panel,omitempty"`
	// Name is what the player last chose to be called.
	Name string `json:"name,omitempty"`
	// Files are those last opened, newest first.
	Files []string `json:"files,omitempty"`
}

type thumbnail struct {
	name string
	size image.Point
}

const maxRecent = 8

// Open reads a folder's, which need not be there. With no name it is empty, and keeps nothing.
func Open(folder string) *Library {
	l := &Library{folder: folder, thumbnails: map[thumbnail]*image.NRGBA{}}
	text, err := os.ReadFile(filepath.Join(folder, "recent.json"))
	if folder == "" || err != nil || json.Unmarshal(text, &l.Recent) != nil {
		l.Recent = Recent{}
	}
	if parse.PlayerName(l.Recent.Name) != nil {
		l.Recent.Name = ""
	}
	l.Recent.Files = l.Recent.Files[:min(len(l.Recent.Files), maxRecent)]
	return l
}

func (l *Library) write(name string, fill func(io.Writer) error) {
	if path := filepath.Join(l.folder, name); l.folder != "" && os.MkdirAll(filepath.Dir(path), 0o777) == nil {
		_ = atomicfile.Write(path, fill)
	}
}

// Keep writes what is recent.
func (l *Library) Keep() {
	l.write("recent.json", func(w io.Writer) error { return json.NewEncoder(w).Encode(l.Recent) })
}

// AddFile puts one first among the recent ones.
func (l *Library) AddFile(path string) {
	others := slices.DeleteFunc(l.Recent.Files, func(other string) bool { return other == path })
	l.Recent.Files = append([]string{path}, others[:min(len(others), maxRecent-1)]...)
	l.Keep()
}

// Last returns the settings of the world that the menu last led to, and reports whether there is one.
func (l *Library) Last() (config.Values, bool) {
	// A picture's flags can neither write a file nor run a script.
	settings, err := config.ReadStored(l.Recent.Flags, config.Pictures)
	if l.Recent.Save != "" {
		settings = config.Save.With(settings, l.Recent.Save)
	}
	return settings, err == nil && len(l.Recent.Flags)+len(l.Recent.Save) > 0
}

// Save is one in the folder.
type Save struct {
	Path, Title string
	Written     time.Time
	// Settings open it.
	Settings config.Values
}

const ending = ".hypercut"

var (
	landscapeName = regexp.MustCompile(`^(seed|flat)-(0|[1-9]\d*)$`)
	hashAtEnd     = regexp.MustCompile(`-[0-9a-f]{12}$`)
)

// Saves returns them, newest first. It opens none.
func (l *Library) Saves() (saves []Save) {
	entries, _ := os.ReadDir(l.folder)
	for _, entry := range entries {
		name, isSave := strings.CutSuffix(entry.Name(), ending)
		info, err := entry.Info()
		if !isSave || err != nil {
			continue
		}
		s := Save{Path: filepath.Join(l.folder, entry.Name()), Title: hashAtEnd.ReplaceAllString(name, ""), Written: info.ModTime()}
		s.Settings = config.Save.With(s.Settings, s.Path)
		if match := landscapeName.FindStringSubmatch(name); match != nil {
			s.Title = map[string]string{"seed": "Seed ", catalog.Flat: "Flat, seed "}[match[1]] + match[2]
		}
		saves = append(saves, s)
	}
	slices.SortStableFunc(saves, func(a, b Save) int { return b.Written.Compare(a.Written) })
	return saves
}

func thumbnailName(save string) string {
	return filepath.Join("thumbnails", strings.TrimSuffix(filepath.Base(save), ending)+".png")
}

// covering returns the middle of a picture, scaled to fill a size.
func covering(picture image.Image, size image.Point) *image.NRGBA {
	from := picture.Bounds()
	part := image.Pt(min(from.Dx(), from.Dy()*size.X/size.Y), min(from.Dy(), from.Dx()*size.Y/size.X))
	from.Min = from.Min.Add(from.Size().Sub(part).Div(2))
	scaled := image.NewNRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(scaled, scaled.Rect, picture, image.Rectangle{from.Min, from.Min.Add(part)}, draw.Src, nil)
	return scaled
}

// Holds reports whether a save is one of its own.
func (l *Library) Holds(save string) bool { return l.folder != "" && filepath.Dir(save) == l.folder }

// SetThumbnail gives one of its saves a picture.
func (l *Library) SetThumbnail(save string, picture image.Image) {
	l.setPicture(thumbnailName(save), covering(picture, image.Pt(480, 270)))
}

func (l *Library) setPicture(name string, picture image.Image) {
	clear(l.thumbnails)
	l.write(name, func(w io.Writer) error { return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, picture) })
}

// Thumbnail returns a save's at a size, or nil if it has none.
func (l *Library) Thumbnail(save string, size image.Point) *image.NRGBA {
	return l.picture(thumbnailName(save), size)
}

func (l *Library) picture(name string, size image.Point) *image.NRGBA {
	key := thumbnail{name, size}
	scaled, isKnown := l.thumbnails[key]
	if isKnown || size.X < 1 || size.Y < 1 {
		return scaled
	}
	const most = 64
	if len(l.thumbnails) >= most {
		clear(l.thumbnails)
	}
	if f, err := os.Open(filepath.Join(l.folder, name)); err == nil {
		if picture, err := png.Decode(f); err == nil {
			scaled = covering(picture, size)
		}
		_ = f.Close()
	}
	l.thumbnails[key] = scaled
	return scaled
}
