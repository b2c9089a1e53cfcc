package edit

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hypercut/hypercut/hyper"
)

// List is some edits, which can be sent as JSON. That cannot hold a [Restore], which is held to no limits.
type List []Edit

// form is any edit as it is sent. The protocol promises its keys.
type form struct {
	Kind   string        `json:"kind"`
	Low    hyper.Cell    `json:"low,omitzero"`
	High   hyper.Cell    `json:"high,omitzero"`
	Centre hyper.Cell    `json:"centre,omitzero"`
	Radius float64       `json:"radius,omitzero"`
	Cells  []hyper.Cell  `json:"cells,omitzero"`
	From   hyper.Block   `json:"from,omitzero"`
	Block  hyper.Block   `json:"block,omitzero"`
	Blocks []hyper.Block `json:"blocks,omitzero"`
}

// MarshalJSON implements [json.Marshaler].
func (l List) MarshalJSON() ([]byte, error) {
	forms := make([]form, len(l))
	for i, e := range l {
		switch e := e.(type) {
		case Fill:
			forms[i] = form{Kind: "fill", Low: e.Region.Min, High: e.Region.Max, Block: e.Block}
		case Box:
			forms[i] = form{Kind: "box", Low: e.Region.Min, High: e.Region.Max, Block: e.Block}
		case Ball:
			forms[i] = form{Kind: "ball", Centre: e.Centre, Radius: e.Radius, Block: e.Block}
		case Set:
			forms[i] = form{Kind: "set", Cells: e.Cells, Block: e.Block}
		case Replace:
			forms[i] = form{Kind: "replace", Low: e.Region.Min, High: e.Region.Max, From: e.From, Block: e.To}
		case Paste:
			forms[i] = form{Kind: "paste", Low: e.At, High: e.At.Add(e.Size), Blocks: e.Cells}
		default:
			return nil, errors.New("that edit cannot be sent")
		}
	}
	return json.Marshal(forms)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (l *List) UnmarshalJSON(text []byte) error {
	// A move is the longest step, with two. The room for a third shows a longer list, at no cost for the rest of it.
	var forms [3]*form
	if err := json.Unmarshal(text, &forms); err != nil {
		return err
	}
	if forms[2] != nil {
		return errors.New("a step has at most two edits")
	}
	*l = nil
	for _, f := range forms {
		if f == nil {
			break
		}
		e, err := f.edit()
		if err != nil {
			return err
		}
		*l = append(*l, e)
	}
	return nil
}

func (f *form) edit() (Edit, error) {
	switch r := (hyper.Region{Min: f.Low, Max: f.High}); f.Kind {
	case "fill":
		return Fill{r, f.Block}, nil
	case "box":
		return Box{r, f.Block}, nil
	case "ball":
		return Ball{f.Centre, f.Radius, f.Block}, nil
	case "set":
		return Set{f.Cells, f.Block}, nil
	case "replace":
		return Replace{r, f.From, f.Block}, nil
	case "paste":
		return Paste{r.Size(), f.Blocks, r.Min}, nil
	}
	return nil, fmt.Errorf("there is no edit %.20q", f.Kind)
}

// Work returns how many cells and bricks the edits' regions have in all.
func (l List) Work() (cells, bricks float64) {
	for _, e := range l {
		c, b := countsOf(e.region())
		cells, bricks = cells+c, bricks+b
	}
	return cells, bricks
}
