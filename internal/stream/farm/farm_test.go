package farm

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// newPool returns one whose hands share only bytes with it.
func newPool(t *testing.T) *Pool {
	pool := new(Pool)
	for range 2 {
		hand, messages := Hand{}, make(chan []byte, 64)
		receive := pool.Add(func(message []byte) { messages <- bytes.Clone(message) })
		t.Cleanup(func() { close(messages) })
		go func() {
			for message := range messages {
				if answer := hand.Take(message); answer != nil {
					receive(answer)
				}
			}
		}()
	}
	return pool
}

func TestAFarmsStacksAreThoseBuiltHere(t *testing.T) {
	pool := newPool(t)
	for name, at := range map[string]hyper.Cell{
		"terrain": {-3_999_999_001, 60, 2_000_000_007, -8}, "../../../examples/temple.lua": {-1, 60, 7, -8},
	} {
		src, err := catalog.Open(config.World.With(config.Seed.With(config.Values{}, 7), name))
		if err != nil {
			t.Fatal(err)
		}
		defer catalog.Close(src)
		layer := edit.New(src, nil)
		farm := pool.FarmFor(src, layer)
		pose := slice.Pose{Eye: at.Centre(), Angles: hyper.Angles{ZW: hyper.Radians(0.7), XW: hyper.Radians(-2)}}
		tower := hyper.Region{Min: at, Max: at.Add(hyper.Cell{2, 200, 3, 2})}
		for _, change := range []func() edit.Edit{
			func() edit.Edit { return edit.Fill{Region: tower, Block: terrain4d.Glow} },
			func() edit.Edit { return edit.Fill{Region: at.Step(hyper.Y, 90).Region(), Block: block.Glass} },
			func() edit.Edit { return layer.ReturnTo(nil) },
		} {
			if _, err := layer.Apply(change()); err != nil {
				t.Fatal(err)
			}
			for level := range detail.Level(3) {
				wantSame(t, farm, layer, resident.Order{Node: cache.NodeOf(cache.KeyOf(at), level)})
				cubes := resident.Lattice{Style: cache.Style{Flat: true}, Pose: pose, Radius: 32}
				key := cache.KeyOf(pose.InCubes(new(pose.Cut())).Eye.Cell())
				wantSame(t, farm, resident.Cubes(layer, pose, 32), resident.Order{Lattice: cubes, Node: cache.NodeOf(key, level)})
			}
			wantSame(t, farm, layer, resident.Order{Node: cache.Node{Key: cache.KeyOf(at.Step(hyper.X, 40))}, Low: 190})
		}
	}
}

func wantSame(t *testing.T, farm resident.Farm, source hyper.Source, order resident.Order) {
	t.Helper()
	got, err := farm.Build(order)
	if err != nil {
		t.Fatal(err)
	}
	want := (&cache.Builder{Source: source, Style: order.Style}).BuildFrom(order.Node, order.Low)
	// These are all that is exported of a stack, but its number.
	partsOf := func(s *cache.Stack) []any {
		parts := []any{s.Node, s.Low, s.High, s.Daylit, s.From, s.Count, s.Ground, s.Lamps}
		for i := range int(s.Count) {
			m := s.Mesh(i)
			parts = append(parts, m.Brick, m.Heights, m.Passages, m.HasGlass, cache.Put(nil, m.Boxes...))
		}
		for _, seam := range s.Seams {
			parts = append(parts, seam.Dir)
		}
		return parts
	}
	if !reflect.DeepEqual(partsOf(got), partsOf(want)) || reflect.TypeFor[cache.Stack]().NumField() != 14 {
		t.Errorf("the stack of %+v differs, or a stack has a new field to be sent", order)
	}
}
