//go:build !site

package app

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/hypercut/hypercut/bench"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/shell/display"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/shell/verify"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/terrain4d"
)

// report prints a struct of figures as JSON, or as a table made from its fields' tags.
func report[T any](a *app, figures T, err error) error {
	if err != nil {
		return err
	}
	if config.JSON.Get(a.settings) {
		return json.NewEncoder(a.out).Encode(figures)
	}
	table := newTable(a.out)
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

// shotOfCells returns the player's shot as the checks and the benchmarks take it, which are all of cells.
func (a *app) shotOfCells() scene.Shot {
	smooth, mode := a.player.Smooth, a.look.Field.Mode
	defer func() { a.player.Smooth, a.look.Field.Mode = smooth, mode }()
	a.player.Smooth, a.look.Field.Mode = false, config.Surface
	return a.shot()
}

func (a *app) count() error {
	counts, err := bench.Count(a.world, a.shotOfCells(), a.streaming())
	return report(a, counts, err)
}

func (a *app) benchCut() error {
	times, err := bench.Cut(a.world, a.shotOfCells(), a.farming())
	return report(a, times, err)
}

func (a *app) benchBodies() error {
	times, err := bench.Bodies(config.BenchBodies.Get(a.settings))
	return report(a, times, err)
}

func (a *app) benchLoad() error {
	figures, err := bench.Load(config.BenchLoad.Get(a.settings), a.world.Source.Origin().Settings)
	return report(a, figures, err)
}

func (a *app) benchFrame() error {
	if shot := a.shot(); shot.Look.ShowsField() {
		times, err := bench.Field(a.world, shot, hud.Rooms(a.world.Source, &shot, hud.Parts{}), a.graphics.renderer, a.settings)
		return report(a, times, err)
	}
	// The benchmark has workers of its own, and the creatures must have heard of a script's edits.
	a.dropMeshes()
	a.world.TakeChanged()
	times, err := bench.Frames(a.world, a.shotOfCells(), a.farming(), a.graphics.renderer, a.settings)
	return report(a, times, err)
}

// soak plays a session as a window would, with a save of its own so that no real one is built over.
func (a *app) soak() error {
	folder, err := os.MkdirTemp("", "hypercut")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	a.keeper.close()
	a.keeper = keeper{path: filepath.Join(folder, "soak.hypercut")}
	defer a.keeper.close()
	if err := a.keeper.ensure(a.state()); err != nil {
		return err
	}
	a.setQuality(a.look.Quality)
	a.quiet = true
	soak := bench.Soak(a.player, a.graphics.renderer, a.settings)
	err = a.playOn(display.Blind(a.graphics.context, soak))
	return report(a, soak.Figures(), err)
}

func (a *app) verify() error {
	results := verify.Run(terrain4d.New(a.world.Source.Origin().Seed()), a.player.Pose, a.streaming())
	failed := 0
	var lines strings.Builder
	for _, r := range results {
		mark := "ok"
		if !r.OK {
			mark = "FAIL"
			failed++
		}
		fmt.Fprintf(&lines, "%s\t%s\t%s\n", mark, r.Name, r.Detail)
	}
	var err error
	if config.JSON.Get(a.settings) {
		err = json.NewEncoder(a.out).Encode(map[string][]verify.Result{"checks": results})
	} else {
		table := newTable(a.out)
		fmt.Fprint(table, lines.String())
		err = table.Flush()
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d invariants do not hold", failed, len(results))
	}
	return err
}

// validate reads back every triangle in range as the vertex shader makes it, and checks it against the cells.
func (a *app) validate() error {
	shot := a.shotOfCells()
	v, err := a.settle(&shot, resident.RequestFor(&shot).Near().Unlit())
	if err != nil {
		return err
	}
	sight, frame := v.sight, &v.frame
	all := new(drawlist.Builder).All(sight.View)
	result := verify.NewTriangles(sight, all)
	err = a.graphics.renderer.Triangles(sight, frame, all, result.Visit)
	if err := report(a, *result, err); err != nil || result.Bad == 0 {
		return err
	}
	return fmt.Errorf("%d of %d triangles are bad: %s", result.Bad, result.Count, result.First)
}
