package farm

import (
	"cmp"
	"encoding/json"
	"maps"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// Hand is the other end of a pool's link.
type Hand struct {
	source catalog.Source
	bricks map[hyper.Brick]*edit.Brick
	layer  *edit.Layer
	// builders are those of the last few lattices. err is the answer to every order, if it is set.
	builders map[resident.Lattice]*cache.Builder
	err      error
}

// Take takes a message, and returns the answer if it has one.
func (h *Hand) Take(message []byte) []byte {
	switch kind, rest := message[0], message[1:]; kind {
	case worldMessage:
		h.err = h.open(rest)
	case editsMessage:
		h.err = cmp.Or(h.err, h.edit(rest))
	case orderMessage:
		stack, err := h.build(cache.Take[resident.Order](&rest, 1)[0])
		if err != nil {
			return append([]byte{failureMessage}, err.Error()...)
		}
		return stack.Append([]byte{stackMessage})
	}
	return nil
}

func (h *Hand) open(text []byte) error {
	catalog.Close(h.source)
	*h = Hand{bricks: map[hyper.Brick]*edit.Brick{}}
	var w world
	if err := json.Unmarshal(text, &w); err != nil {
		return err
	}
	settings, err := config.ReadStored(w.Flags, config.Pictures)
	switch {
	case err != nil:
	case w.File != nil:
		h.source, err = catalog.OpenText(settings, w.File)
	default:
		h.source, err = catalog.Open(settings)
	}
	return err
}

func (h *Hand) edit(text []byte) (err error) {
	var changed []brick
	if err := json.Unmarshal(text, &changed); err != nil {
		return err
	}
	for _, b := range changed {
		if b.Cells == nil {
			delete(h.bricks, b.Key)
		} else if h.bricks[b.Key], err = edit.Decode(b.Key, b.Cells); err != nil {
			return err
		}
	}
	h.layer, h.builders = nil, nil
	return nil
}

func (h *Hand) build(order resident.Order) (*cache.Stack, error) {
	// There are those of sections, of the cubes that are shown, and of the next.
	const mostBuilders = 3
	if h.err != nil {
		return nil, h.err
	}
	if h.layer == nil {
		h.layer = edit.New(h.source, edit.BricksOf(maps.Clone(h.bricks)))
	}
	if h.builders[order.Lattice] == nil {
		if h.builders == nil || len(h.builders) == mostBuilders {
			h.builders = map[resident.Lattice]*cache.Builder{}
		}
		builder := &cache.Builder{Source: h.layer, Style: order.Style}
		if order.Style.Flat {
			builder.Source = resident.Cubes(h.layer, order.Pose, order.Radius)
		}
		h.builders[order.Lattice] = builder
	}
	return h.builders[order.Lattice].TryBuild(order.Node, order.Low)
}
