package app

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/lessons"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

func listBlocks(out io.Writer, blocks *block.Palette, asJSON bool) error {
	type row struct {
		ID     int    `json:"id"`
		Name   string `json:"name"`
		Opaque bool   `json:"opaque"`
	}
	var rows []row
	for id, info := range blocks {
		if info.Name != "" {
			rows = append(rows, row{id, info.Name, hyper.Block(id).Opaque()})
		}
	}
	if asJSON {
		return json.NewEncoder(out).Encode(map[string][]row{"blocks": rows})
	}
	for _, r := range rows {
		kind := "clear"
		if r.Opaque {
			kind = "opaque"
		}
		fmt.Fprintf(out, "%-10s %3d  %s\n", r.Name, r.ID, kind)
	}
	return nil
}

// entry is a row of a list.
type entry struct {
	Name  string `json:"name"`
	Shows string `json:"shows"`
}

func list(out io.Writer, key string, rows []entry, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(out).Encode(map[string][]entry{key: rows})
	}
	table := newTable(out)
	for _, r := range rows {
		fmt.Fprintf(table, "%s\t%s\n", r.Name, r.Shows)
	}
	return table.Flush()
}

func listViews(out io.Writer, asJSON bool) error {
	var rows []entry
	for _, v := range places.All {
		rows = append(rows, entry{v.Name, v.Shows})
	}
	return list(out, "views", rows, asJSON)
}

func listWorlds(out io.Writer, asJSON bool) error {
	var rows []entry
	for _, w := range catalog.BuiltIns {
		rows = append(rows, entry{w.Name, w.Shows})
	}
	return list(out, "worlds", rows, asJSON)
}

func listLessons(out io.Writer, asJSON bool) error {
	var rows []entry
	for _, name := range lessons.Names {
		rows = append(rows, entry{name, lessons.Title(name)})
	}
	return list(out, "lessons", rows, asJSON)
}

// newTable returns a writer that lines up the columns between tabs.
func newTable(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }
