package protocol

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/terrain4d"
)

// SourceOf returns what a guest needs to make a source's cells. It has no path of the host's.
func SourceOf(src catalog.Source) *Source {
	origin := src.Origin()
	settings := config.World.With(origin.Settings.In(config.Saves), catalog.Identity(origin.Name()))
	sent := &Source{Seed: origin.Seed(), Generator: terrain4d.Version, Flags: settings.Args(), Text: origin.Text}
	if origin.Sum != nil {
		sent.Sum = origin.Sum()
	}
	return sent
}

// Equal reports whether another has the same cells.
func (s *Source) Equal(other *Source) bool {
	return s.Seed == other.Seed && s.Sum == other.Sum && slices.Equal(s.Flags, other.Flags)
}

// Open opens the source. The only file that it reads is own, which is the guest's own copy of the world, if they have named one.
func (s *Source) Open(own string, cacheMB int) (catalog.Source, error) {
	if s.Generator != terrain4d.Version {
		return nil, fmt.Errorf("the host's terrain is of generator %d, and this hypercut has %d", s.Generator, terrain4d.Version)
	}
	settings, err := config.ReadStored(s.Flags, config.Saves)
	if err != nil {
		return nil, fmt.Errorf("the settings of the host's world: %s", parse.Harmless(err.Error()))
	}
	settings = config.CacheMB.With(config.Seed.With(settings, s.Seed), cacheMB)
	name := config.World.Get(settings)
	switch {
	case parse.Text("its name", name, 255) != nil || name != catalog.Identity(name) || strings.HasPrefix(name, config.LessonPrefix):
		return nil, fmt.Errorf("the host's world %.60q cannot be shared", name)
	case !catalog.IsFile(name) && own != "":
		return nil, fmt.Errorf("the host's world is %s, which needs no --world", name)
	case !catalog.IsFile(name):
		return catalog.Open(settings)
	case own == "" && s.Text != nil:
		return catalog.OpenText(settings, s.Text)
	case own == "":
		const form = "the host's world is the file %q, which is not sent; join from a desktop, with your own copy as --world"
		return nil, fmt.Errorf(form, name)
	}
	src, err := catalog.Open(config.World.With(settings, own))
	if err == nil && (src.Origin().Sum == nil || src.Origin().Sum() != s.Sum) {
		catalog.Close(src)
		return nil, fmt.Errorf("%q is not the same as the host's %q", parse.WithoutSecrets(own), name)
	}
	return src, err
}
