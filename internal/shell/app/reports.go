package app

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"text/tabwriter"

	"github.com/hypercut/hypercut/bench"
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shell/engine"
	"github.com/hypercut/hypercut/internal/shell/verify"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/terrain4d"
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
		fmt.Fprintf(out, "%-10s %3d  %s\n", r.Name, r.ID, map[bool]string{true: "opaque", false: "clear"}[r.Opaque])
	}
	return nil
}

// named is an entry of a list.
type named struct {
	Name  string `json:"name"`
	Shows string `json:"shows"`
}

func list(out io.Writer, key string, rows []named, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(out).Encode(map[string][]named{key: rows})
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, r := range rows {
		fmt.Fprintf(table, "%s\t%s\n", r.Name, r.Shows)
	}
	return table.Flush()
}

func listViews(out io.Writer, asJSON bool) error {
	var rows []named
	for _, v := range places.All {
		rows = append(rows, named{v.Name, v.Shows})
	}
	return list(out, "views", rows, asJSON)
}

func listWorlds(out io.Writer, asJSON bool) error {
	var rows []named
	for _, w := range catalog.BuiltIns {
		rows = append(rows, named{w.Name, w.Shows})
	}
	return list(out, "worlds", rows, asJSON)
}

// report prints a struct of figures as JSON, or as a table made from its fields' tags.
func report[T any](a *app, figures T, err error) error {
	if err != nil {
		return err
	}
	if a.options.JSON {
		return json.NewEncoder(a.out).Encode(figures)
	}
	table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
	for field, value := range reflect.ValueOf(figures).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "" || value.IsZero() && strings.HasSuffix(field.Tag.Get("json"), "omitempty"):
		case value.Kind() == reflect.Slice && value.Type().Elem().Kind() == reflect.Struct:
			for i := range value.Len() {
				fmt.Fprintf(table, "  %v\t%v\t%s\n", value.Index(i).Field(0), value.Index(i).Field(1), field.Tag.Get("help"))
			}
		default:
			fmt.Fprintf(table, "%s\t%v\t%s\n", name, value, field.Tag.Get("help"))
		}
	}
	return table.Flush()
}

func (a *app) subject() bench.Subject {
	return bench.Subject{Spec: a.game.Spec, Config: a.config, Source: func() hyper.Source {
		src := a.game.World.Source
		// Only the terrain has caches of its own.
		if a.game.World.Name == catalog.Terrain {
			src = terrain4d.New(a.options.Seed)
		}
		return edit.New(src, a.game.Edits.Snapshot())
	}}
}

func (a *app) count() error {
	counts, err := bench.Count(a.subject())
	return report(a, counts, err)
}

func (a *app) benchCut() error {
	times, err := bench.Cut(a.subject())
	return report(a, times, err)
}

func (a *app) benchFrame(e *engine.Engine) error {
	times, err := bench.Frames(e, a.game.Spec, a.options.Frames, a.options.PassBreakdown)
	return report(a, times, err)
}

func (a *app) verify() error {
	results, failed := verify.Run(terrain4d.New(a.options.Seed), a.game.Spec.Pose, a.config), 0
	table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
	for _, r := range results {
		mark := "ok"
		if !r.OK {
			mark, failed = "FAIL", failed+1
		}
		if !a.options.JSON {
			fmt.Fprintf(table, "%s\t%s\t%s\n", mark, r.Name, r.Detail)
		}
	}
	err := table.Flush()
	if a.options.JSON {
		err = json.NewEncoder(a.out).Encode(map[string][]verify.Result{"checks": results})
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d invariants do not hold", failed, len(results))
	}
	return err
}

func (a *app) validate(e *engine.Engine) error {
	result, err := e.Validate(&a.game.Spec)
	if err != nil {
		return err
	}
	if err := report(a, *result, nil); err != nil || result.Bad == 0 {
		return err
	}
	return fmt.Errorf("%d of %d triangles are bad: %s", result.Bad, result.Count, result.First)
}
