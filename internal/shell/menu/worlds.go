package menu

import (
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/library"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shell/ui"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// worlds is that page's state.
type worlds struct {
	tab          int
	seed, search string
	saves        []library.Save
	// folder is the one in which files are looked for, and entries what it has that can be opened or entered.
	folder  string
	entries []fileEntry
	failure error
}

type fileEntry struct {
	name     string
	isFolder bool
}

func (w *worlds) refresh(l *library.Library) {
	w.saves = l.Saves()
	w.seed = strconv.Itoa(1000 + rand.IntN(9000))
	here, _ := os.Getwd()
	w.enter(cmp.Or(w.folder, here))
}

// maxEntries is the most that are listed of a folder.
const maxEntries = 500

func (w *worlds) enter(folder string) {
	var all []os.DirEntry
	all, w.failure = os.ReadDir(folder)
	w.folder, w.entries = folder, nil
	for _, entry := range all {
		path := filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		if strings.HasPrefix(entry.Name(), ".") || err != nil {
			continue
		}
		if len(w.entries) == maxEntries {
			w.failure = fmt.Errorf("only the first %d are listed; drop any other on the window", maxEntries)
			return
		}
		if opens := cli.Opener(path) != nil; opens || info.IsDir() {
			w.entries = append(w.entries, fileEntry{entry.Name(), !opens})
		}
	}
}

func (s *Screens) opening(values config.Values) func() error {
	return s.leaving(func() error { return s.Game.Open(values) })
}

func (s *Screens) layOutWorlds(head *ui.Rect, room ui.Rect) {
	names := []string{"Yours", "Shapes", "Files"}
	if s.tabs(head, &s.worlds.tab, names...) == "Shapes" {
		s.UI.FocusOn(pageGroup + "/Search")
	}
	s.UI.Scroll(names[s.worlds.tab], room, [...]func(*ui.Column){s.layOutSaves, s.layOutShapes, s.layOutFiles}[s.worlds.tab])
}

func (s *Screens) layOutSaves(c *ui.Column) {
	w, parts := &s.worlds, c.Across(3)
	create := func(world string) func() error {
		return func() error {
			values, err := config.Seed.Read(config.World.With(config.Values{}, world), strings.TrimSpace(w.seed))
			if err != nil {
				return fmt.Errorf("the seed: %w", err)
			}
			return s.opening(values)()
		}
	}
	s.when(c.Primary(parts[0], "New world", "An endless landscape, made from the seed."), create(catalog.Terrain))
	s.when(c.Button(parts[1], "New flat world", "A level meadow, to build on."), create(catalog.Flat))
	c.Write(parts[2].Left(3.2*c.Em).Inset(0.4*c.Em, 0), "Seed", canvas.Faint)
	s.when(c.Field(parts[2], "a number", "The same seed always makes the same world.", &w.seed, 10), create(catalog.Terrain))

	c.Section("Saved")
	next := c.Grid(11, func(width float32) float32 { return 9*width/16 + 2*c.LineHeight() + 0.3*c.Em })
	for _, save := range w.saves {
		picture := func(size image.Point) *image.NRGBA { return s.Game.Library().Thumbnail(save.Path, size) }
		when := save.Written.Format("2 Jan 2006, 15:04")
		hint := "Its file is " + filepath.Base(save.Path) + "."
		s.when(c.Tile(next(), save.Title, hint, false, picture, save.Title, when), s.opening(save.Settings))
	}
	if len(w.saves) == 0 {
		c.Paragraph("A world is saved as you play, and is then listed here.")
	}
}

func (s *Screens) layOutShapes(c *ui.Column) {
	isEntered := c.Field(c.Row(), "Search", "Type part of a name. Enter opens the first.", &s.worlds.search, 40)
	search, next := strings.ToLower(strings.TrimSpace(s.worlds.search)), c.Rows(17)
	for _, shape := range catalog.BuiltIns {
		if catalog.KindOf(shape.Name) != catalog.LandscapeKind && strings.Contains(shape.Name+" "+shape.Shows, search) {
			hint := shape.Name + ": " + shape.Shows + "."
			s.when(c.Entry(next(), shape.Name, "", hint) || isEntered, s.openingWorld(shape.Name))
			isEntered = false
		}
	}
}

func (s *Screens) layOutFiles(c *ui.Column) {
	w := &s.worlds
	open := func(path string) func() error {
		return s.opening(cmp.Or(cli.Opener(path), config.World).With(config.Values{}, path))
	}
	if s.Game.IsPage() {
		s.when(c.Primary(c.Rows(20)(), "Choose a file", "It never leaves this machine."), s.leaving(sure(s.Game.ChooseFile)))
		c.Paragraph(whatOpens)
		return
	}
	if recent := s.Game.Library().Recent.Files; len(recent) > 0 {
		c.Section("Recent")
		for _, path := range recent {
			s.when(c.Entry(c.Row(), filepath.Base(path), filepath.Dir(path), path), open(path))
		}
	}
	c.Section("In " + w.folder)
	next := c.Rows(14.5)
	s.when(c.Entry(next(), "Up", "folder", filepath.Dir(w.folder)), sure(func() { w.enter(filepath.Dir(w.folder)) }))
	for _, entry := range w.entries {
		path := filepath.Join(w.folder, entry.name)
		if entry.isFolder {
			s.when(c.Entry(next(), entry.name, "folder", path), sure(func() { w.enter(path) }))
		} else {
			s.when(c.Entry(next(), entry.name, "", path), open(path))
		}
	}
	if w.failure != nil {
		c.Paragraph(capitalised(w.failure.Error()) + ".")
	}
	c.Paragraph(whatOpens)
}

const whatOpens = "Shapes, volumes, Lua scenes, saves and hypercut's own pictures open. You can also drop one on the window."
