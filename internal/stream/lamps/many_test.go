package lamps

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// scatter puts lamps at random in a region, and returns them.
func scatter(r *room, in hyper.Region, n int, blocks ...hyper.Block) (lamps []hyper.Cell) {
	rng := rand.New(rand.NewPCG(2, 2))
	size := in.Size()
	for i := range n {
		c := in.Min.Add(hyper.Cell{rng.Int64N(size[0]), rng.Int64N(size[1]), rng.Int64N(size[2]), rng.Int64N(size[3])})
		r.put(c.Region(), blocks[i%len(blocks)])
		lamps = append(lamps, c)
	}
	return lamps
}

// groupAt returns the hypercube by which a cell's lamp is grouped.
func groupAt(c hyper.Cell) hyper.Region {
	return hyper.Region{Min: pageOf(c), Max: pageOf(c).Add(hyper.Cell{8, 8, 8, 8})}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
}

func TestLampsThatAreFloodedTogetherGiveTheBrightestOfTheirOwnLights(t *testing.T) {
	skipIfShort(t)
	r := newRoom(lamp)
	// Two colours share a stack, and meet with no seam.
	lamps := scatter(r, groupAt(lamp), 6, terrain4d.Glow, terrain4d.Crystal)
	f := open(t, r)
	f.lookFrom(lamp)
	f.check(lamps...)
	if n := f.lights.floods.made.Load(); n != 2 {
		t.Errorf("two groups took %d floods", n)
	}
}

func TestALampBehindAWallAddsNothingToOneInFront(t *testing.T) {
	skipIfShort(t)
	front := pageOf(lamp).Add(hyper.Cell{3, 1, 1, 1})
	behind := pageOf(lamp).Add(hyper.Cell{5, 1, 7, 1})
	r := newRoom(lamp)
	barrier := around(front, 20)
	barrier.Min[hyper.X] = front[hyper.X] + 1
	barrier.Max[hyper.X] = front[hyper.X] + 2
	r.put(barrier, terrain4d.Stone)
	r.put(front.Region(), terrain4d.Glow)
	r.put(behind.Region(), terrain4d.Glow)
	f := open(t, r)
	f.lookFrom(front)
	f.check(front, behind)
}

func TestASolidBlockOfLampsCostsAFloodForEachGroup(t *testing.T) {
	block := groupAt(lamp)
	r := newRoom(lamp)
	r.put(block, terrain4d.Glow)
	f := open(t, r)
	f.lookFrom(lamp)
	// Its low sides along x, z and w are the surface of three more stacks.
	if n := f.lights.floods.made.Load(); n > 4 {
		t.Errorf("4096 lamps took %d floods", n)
	}
	for corner, slot := range f.slots() {
		f.checkPage(corner, slot, func(c hyper.Cell) [4]uint8 {
			nearest := c
			for a := range c {
				nearest[a] = min(max(c[a], block.Min[a]), block.Max[a]-1)
			}
			return inOpenAir([]hyper.Cell{nearest}, c)
		})
	}
	if f.red(f.pose.Walk(slice.Vec{0, 9, 0}).Eye.Cell()) == 0 {
		t.Error("it is dark above them")
	}
}

// texels returns the pages of the atlas by their lowest cells.
func (f *fixture) texels() map[hyper.Cell]*Page {
	pages := map[hyper.Cell]*Page{}
	for corner, slot := range f.slots() {
		pages[corner] = f.atlas.Pages[slot]
	}
	return pages
}

func TestSettledLightOwesNothingToHistoryOrThreads(t *testing.T) {
	skipIfShort(t)
	r := newRoom(lamp)
	scatter(r, around(lamp, 14), 60, terrain4d.Glow, terrain4d.Stone, terrain4d.Crystal)
	pose := slice.Pose{Eye: lamp.Centre(), Angles: compound}
	wanderer := open(t, r)
	wanderer.look(pose.Travel(7 * hyper.Unit))
	wanderer.edit(lamp.Step(hyper.Z, 2), terrain4d.Glow)
	wanderer.look(pose.Turn(hyper.Angles{ZW: hyper.Radians(0.6), YW: hyper.Radians(0.3)}))
	wanderer.look(pose)

	fresh := open(t, r)
	fresh.lights = New(r, 1)
	fresh.look(pose)
	want := fresh.texels()
	if len(want) == 0 || !maps.EqualFunc(wanderer.texels(), want, func(a, b *Page) bool { return *a == *b }) {
		t.Errorf("the %d pages differ", len(want))
	}
}

func TestTurningFloodsNothingAgainAndAnEditIsLitAtOnce(t *testing.T) {
	f := open(t, roomWithLamp())
	f.lookFrom(lamp)
	f.look(f.pose.Turn(hyper.Angles{ZW: hyper.Radians(0.8)}))
	if n := f.lights.floods.made.Load(); n != 1 {
		t.Errorf("one lamp took %d floods", n)
	}

	shade := lamp.Step(hyper.Y, 3)
	if f.red(shade) == 0 {
		t.Fatal("the lamp gives no light")
	}
	f.room.put(shade.Region(), terrain4d.Stone)
	f.lights.Invalidate([]hyper.Brick{shade.Brick()})
	f.atlas = f.lights.Update(f.stream, f.pose, false)
	if got := f.red(shade); got != 0 {
		t.Errorf("the next frame has %d in the new stone", got)
	}
}

func TestAWorldWithoutLampsStartsNoWorker(t *testing.T) {
	f := open(t, newRoom(lamp))
	f.lookFrom(lamp)
	if f.lights.workers[0] != nil || f.lights.survey.index != nil {
		t.Error("it has set memory aside for light")
	}
}

func TestAMemoStaysWithinTwiceItsBudget(t *testing.T) {
	m := memo[int, *tile]{budget: 10 * new(tile).bytes()}
	create := func() *tile { return new(tile) }
	for i := range 100 {
		m.get(i, create)
		m.get(0, create)
	}
	if kept := len(m.recent) + len(m.older); kept > 22 || m.made.Load() != 100 {
		t.Errorf("it keeps %d results, and has made %d", kept, m.made.Load())
	}
}

func TestTheFloodsOfLampsThatAreLeftBehindAreForgotten(t *testing.T) {
	f := open(t, roomWithLamp())
	f.lookFrom(lamp)
	held := func() int { return len(f.lights.floods.recent) + len(f.lights.floods.older) }
	away := lamp.Step(hyper.X, 1000)
	f.lookFrom(away)
	if held() != 1 {
		t.Fatalf("%d floods are kept while there is room to spare", held())
	}
	for i := range int32(spareStacks) {
		f.lights.stacks[cache.Key{i}] = new(stackGroups)
	}
	f.lookFrom(away.Step(hyper.Z, 20))
	if held() != 0 {
		t.Errorf("%d floods outlive their lamps", held())
	}
	f.lookFrom(lamp)
	f.check(lamp)
}
