// Package picture is what a PNG says of how it was made.
package picture

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/terrain4d"
)

// Format is the version of the recipes that this program writes, and the newest that it reads.
const Format = 1

// Recipe is how to make a picture again.
type Recipe struct {
	// Settings say what the picture shows.
	Settings config.Values `json:"-"`
	// World and Save are the files that the picture depends on, if any.
	World *File `json:"world,omitempty"`
	Save  *File `json:"save,omitempty"`
	// Edits are those that no save holds. Unsaved is set instead if there were too many to keep.
	Edits   []Brick  `json:"edits,omitempty"`
	Unsaved bool     `json:"unsaved,omitempty"`
	Overlay *Overlay `json:"overlay,omitempty"`
	// Toys are all the bodies and lights, if there are any.
	Toys json.RawMessage `json:"toys,omitempty"`
}

// stored is a recipe as its text chunk holds it, in JSON.
type stored struct {
	Format    int      `json:"format"`
	Generator int      `json:"generator"`
	Flags     []string `json:"flags"`
	*Recipe
}

// File is a URL, or a path that is absolute or from the picture's folder, and a hash of what mattered in it.
type File struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Brick is one of changed cells, as a save holds it.
type Brick struct {
	Key   hyper.Brick `json:"brick"`
	Cells []byte      `json:"cells"`
}

// Overlay is what the HUD shows besides the picture's settings.
type Overlay struct {
	Marks  map[string]hyper.Point `json:"marks"`
	Slot   int                    `json:"slot"`
	Brush  int                    `json:"brush"`
	Flying bool                   `json:"flying"`
	Ghosts bool                   `json:"ghosts"`
	Hotbar player.Blocks          `json:"hotbar,omitzero"`
	// ToyBox and Toy are the other hotbar, and Caption is a scene's.
	ToyBox  bool         `json:"toy_box,omitempty"`
	Toy     int          `json:"toy,omitempty"`
	Caption string       `json:"caption,omitempty"`
	Signs   []world.Sign `json:"signs,omitempty"`
	// Hinted and Solved are how a lesson stands.
	Hinted int  `json:"hinted,omitempty"`
	Solved bool `json:"solved,omitempty"`
}

// NewFile refers to a file from a picture.
func NewFile(path, sum, picture string) *File {
	if parse.IsURL(path) {
		return &File{parse.WithoutSecrets(path), sum}
	}
	full, _ := filepath.Abs(path)
	folder, _ := filepath.Abs(filepath.Dir(picture))
	if relative, err := filepath.Rel(folder, full); err == nil && !filepath.IsAbs(path) {
		path = relative
	}
	return &File{filepath.ToSlash(path), sum}
}

// Find returns where the file is now: where it was, or beside the picture, or in the working folder.
func (f *File) Find(picture string) (string, error) {
	if parse.IsURL(f.Path) {
		return f.Path, nil
	}
	path, folder := filepath.FromSlash(f.Path), filepath.Dir(picture)
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	for _, place := range [...]string{path, filepath.Join(folder, filepath.Base(path)), filepath.Base(path)} {
		if _, err := os.Stat(place); err == nil {
			return place, nil
		}
	}
	return "", fmt.Errorf("%q depends on %q, which is gone", picture, path)
}

// maxEditBytes is the most of unsaved edits that a picture carries.
const maxEditBytes = 4 << 20

// Embed makes the recipe carry some edits itself.
func (r *Recipe) Embed(bricks *edit.Bricks) {
	var encoder edit.Encoder
	size := 0
	for _, key := range bricks.Keys() {
		cells := append([]byte(nil), bricks.Encoded(key, &encoder)...)
		r.Edits = append(r.Edits, Brick{key, cells})
		size += len(cells)
		if size > maxEditBytes || len(r.Edits) > edit.MaxBricks {
			r.Edits = nil
			r.Unsaved = true
			return
		}
	}
}

// Bricks returns the edits that the recipe carries.
func (r *Recipe) Bricks() (_ *edit.Bricks, err error) {
	bricks := map[hyper.Brick]*edit.Brick{}
	for _, b := range r.Edits {
		if bricks[b.Key], err = edit.Decode(b.Key, b.Cells); err != nil {
			return nil, err
		}
	}
	return edit.BricksOf(bricks), nil
}

func (r *Recipe) encode() ([]byte, error) {
	return json.Marshal(stored{Format, terrain4d.Version, r.Settings.Args(), r})
}

func decode(text []byte) (*Recipe, error) {
	r := stored{Recipe: new(Recipe)}
	err := json.Unmarshal(text, &r)
	switch {
	case r.Format > Format:
		return nil, fmt.Errorf("its settings have format %d, from a newer hypercut; this one reads up to %d", r.Format, Format)
	case err != nil || r.Format < 1 || len(r.Edits) > edit.MaxBricks:
		return nil, errors.New("its settings are damaged")
	case r.Generator != terrain4d.Version:
		return nil, fmt.Errorf("its terrain is of generator %d, and this hypercut has %d", r.Generator, terrain4d.Version)
	}
	r.Settings, err = config.ReadStored(r.Flags, config.Pictures)
	return r.Recipe, cmp.Or(err, toys.State(r.Toys).Check())
}
