package lamps

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var compound = hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(-0.7)}

// room is a world of air with pieces put in it, the later over the earlier.
type room struct {
	low, high int64
	pieces    []piece
}

type piece struct {
	hyper.Region
	block hyper.Block
}

// newRoom returns an empty room that reaches some way above and below a cell.
func newRoom(middle hyper.Cell) *room {
	return &room{low: middle[hyper.Y] - 20, high: middle[hyper.Y] + 20}
}

func (r *room) put(region hyper.Region, b hyper.Block) { r.pieces = append(r.pieces, piece{region, b}) }

func (r *room) Heights() (low, high int64) { return r.low, r.high }

func (r *room) Fill(columns []hyper.Column) {
	for i := range columns {
		col := &columns[i]
		clear(col.Cells)
		x, foot, z, w := col.Foot[hyper.X], col.Foot[hyper.Y], col.Foot[hyper.Z], col.Foot[hyper.W]
		for k := range r.pieces {
			p := &r.pieces[k]
			if x < p.Min[hyper.X] || x >= p.Max[hyper.X] || !p.Contains(hyper.Cell{x, p.Min[hyper.Y], z, w}) {
				continue
			}
			for y := max(p.Min[hyper.Y], foot); y < min(p.Max[hyper.Y], foot+int64(len(col.Cells))); y++ {
				col.Cells[y-foot] = p.block
			}
		}
	}
}

// around returns the cells within n of c along every axis.
func around(c hyper.Cell, n int64) hyper.Region {
	return hyper.Region{Min: c.Sub(hyper.Cell{n, n, n, n}), Max: c.Add(hyper.Cell{n + 1, n + 1, n + 1, n + 1})}
}

// wall returns a layer of cells across an axis, at some distance from a lamp and wider than its light.
func wall(lamp hyper.Cell, axis int, distance int64) hyper.Region {
	r := around(lamp, Reach+1)
	r.Min[axis] = lamp[axis] + distance
	r.Max[axis] = r.Min[axis] + 1
	return r
}

// fixture is a room with its cache and its lights.
type fixture struct {
	t      *testing.T
	room   *room
	stream *cache.Stream
	lights *Lights
	pose   slice.Pose
	atlas  *Atlas
}

func open(t *testing.T, r *room) *fixture {
	f := &fixture{t: t, room: r, stream: cache.New(r, cache.Config{Workers: 2, Budget: 1 << 30}), lights: New(r, 2)}
	t.Cleanup(f.stream.Close)
	t.Cleanup(f.lights.Close)
	return f
}

// load waits for the stacks around a pose.
func (f *fixture) load(pose slice.Pose) {
	f.t.Helper()
	f.pose = pose
	f.stream.Aim(cache.Goal{Pose: pose, Flanks: true})
	if err := f.stream.Wait(); err != nil {
		f.t.Fatal(err)
	}
}

// look waits for the light at a pose.
func (f *fixture) look(pose slice.Pose) {
	f.t.Helper()
	f.load(pose)
	f.atlas = f.lights.Update(f.stream, pose, true)
}

// follow draws frames that do not wait, until all the light has come.
func (f *fixture) follow() {
	f.lights.Follow(f.stream, f.pose)
	f.atlas = f.lights.Atlas()
	for f.lights.batch != nil {
		f.lights.batch.ended.Wait()
		f.lights.Follow(f.stream, f.pose)
		f.atlas = f.lights.Atlas()
	}
}

// lookFrom looks along a compound cut through the middle of a cell.
func (f *fixture) lookFrom(eye hyper.Cell) {
	f.t.Helper()
	f.look(slice.Pose{Eye: eye.Centre(), Angles: compound})
}

// edit changes one cell, and looks again.
func (f *fixture) edit(c hyper.Cell, b hyper.Block) {
	f.t.Helper()
	f.room.put(c.Region(), b)
	changed := map[cache.Node]bool{{Key: cache.KeyOf(c)}: true}
	for _, axis := range cache.Axes {
		changed[cache.Node{Key: cache.KeyOf(c.Step(axis, -1))}] = true
	}
	f.lights.Invalidate([]hyper.Brick{c.Brick()})
	f.stream.Invalidate(changed, func(cache.Node) bool { return true })
	f.look(f.pose)
}

// slots returns the slot of each page in the table, by the page's lowest cell.
func (f *fixture) slots() map[hyper.Cell]int {
	slots := map[hyper.Cell]int{}
	for i, entry := range f.atlas.Table {
		if entry != 0 {
			p := digits(i, TableSide)
			slots[f.atlas.Origin.Add(hyper.Cell{p[0] * PageSide, p[1] * PageSide, p[2] * PageSide, p[3] * PageSide})] = int(entry) - 1
		}
	}
	return slots
}

// digits returns the place of the i-th element in a 4D array with that side, x fastest.
func digits(i, side int) (c hyper.Cell) {
	for a := range c {
		c[a] = int64(i % side)
		i /= side
	}
	return c
}

// pageOf returns the lowest cell of the page that holds c.
func pageOf(c hyper.Cell) hyper.Cell {
	for a := range c {
		c[a] &^= PageSide - 1
	}
	return c
}

// red returns how much red light a cell has, looked up as the shader does it.
func (f *fixture) red(c hyper.Cell) uint8 {
	slot, ok := f.slots()[pageOf(c)]
	if !ok {
		return 0
	}
	page := f.atlas.Pages[slot]
	in := c.Sub(pageOf(c))
	return page[((in[3]*PageTexels+in[2])*PageTexels+in[1])*PageTexels+in[0]][0]
}
