package app

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/block"
	"github.com/hypercut/hypercut/internal/engine"
)

func listBlocks(out io.Writer, asJSON bool) error {
	type row struct {
		ID     int    `json:"id"`
		Name   string `json:"name"`
		Opaque bool   `json:"opaque"`
	}
	var rows []row
	for id, info := range block.Table {
		rows = append(rows, row{id, info.Name, hyper.Block(id).Opaque()})
	}
	if asJSON {
		return json.NewEncoder(out).Encode(map[string][]row{"blocks": rows})
	}
	for _, r := range rows {
		fmt.Fprintf(out, "%-10s %3d  %s\n", r.Name, r.ID, map[bool]string{true: "opaque", false: "clear"}[r.Opaque])
	}
	return nil
}

func (a *app) count() error                    { return nil }
func (a *app) verify() error                   { return nil }
func (a *app) validate(e *engine.Engine) error { return nil }
