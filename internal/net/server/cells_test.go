package server

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

func randomLine(rng *rand.Rand) string {
	cell := func() (x, y, z, w int64) {
		return rng.Int64N(12) - 6, rng.Int64N(12) - 8, rng.Int64N(12) - 6, rng.Int64N(12) - 6
	}
	block := []string{"air", "gold", "wood", "glow"}[rng.IntN(4)]
	x, y, z, w := cell()
	region := at(x, y, z, w) + " " + at(x+1+rng.Int64N(4), y+1+rng.Int64N(4), z+1+rng.Int64N(4), w+1+rng.Int64N(4))
	return []string{
		"set " + at(cell()) + " " + block, "set " + at(cell()) + " " + block, "set " + at(cell()) + " " + block,
		"fill " + region + " " + block, "box " + region + " " + block, "ball " + at(cell()) + " 1.5 " + block,
		"copy " + region + ";paste " + at(cell()), "select " + region + ";replace gold " + block, "select " + region + ";shift 1,0,-2,1",
		"undo", "undo", "redo",
	}[rng.IntN(12)]
}

func TestEightWhoEditThroughABadRelayEndWithTheServersCells(t *testing.T) {
	const lights = 5
	r := newRig(t)
	relay := r.newRelay(1)
	var friends []*friend
	for n := range 8 {
		friends = append(friends, must(r.joinBy(relay.invitation, fmt.Sprint("Player ", n))))
	}
	relay.cutEvery.Store(25)
	failures := make([]error, len(friends))
	var playing sync.WaitGroup
	for n, f := range friends {
		playing.Go(func() {
			rng := rand.New(rand.NewPCG(7, uint64(n)))
			for i := range 20 * lights {
				lines := randomLine(rng)
				if i%20 == 0 {
					// These would show a request that was carried out twice, or not at all.
					lines += fmt.Sprintf(";light %s 4 ff0000;say %d", at(0, 0, 0, 0), i)
				}
				for line := range strings.SplitSeq(lines, ";") {
					_, err := f.try(line)
					failures[n] = cmp.Or(failures[n], err)
				}
			}
			failures[n] = cmp.Or(failures[n], f.Flush())
		})
	}
	playing.Wait()
	r.run("set " + at(0, 3, 0, 0) + " snow")
	for n, f := range friends {
		playing.Go(func() { failures[n] = cmp.Or(failures[n], f.Sync()) })
	}
	playing.Wait()
	if err := errors.Join(failures...); err != nil {
		t.Fatal(err)
	}
	for _, f := range friends {
		want(t, f.sum(), r.sum())
		said := 0
		for _, line := range f.World.Company.Chat.Since(0) {
			said += min(len(line.Name), 1)
		}
		if got := len(f.World.Toys.Lights()); got != 8*lights || said != 8*lights {
			t.Errorf("%s has %d lights and %d lines of chat", f.Self.Name, got, said)
		}
	}
	if cuts := relay.cuts.Load(); cuts < 20 {
		t.Errorf("the relay cut only %d connections", cuts)
	}
	t.Log(relay.cuts.Load(), "connections were cut")
	relay.cutEvery.Store(0)
}

func TestUndoTakesBackOnesOwnCellsAndLeavesLaterWork(t *testing.T) {
	r := newRig(t)
	ada, bo := r.join("Ada"), r.join("Bo")
	row := func(f *friend) string {
		got := f.sync().run("get "+at(0, 0, 0, 0), "get "+at(1, 0, 0, 0), "get "+at(2, 0, 0, 0), "get "+at(3, 0, 0, 0))
		return strings.ReplaceAll(got, "\n", " ")
	}
	ada.run("fill " + at(0, 0, 0, 0) + " " + at(4, 1, 1, 1) + " gold")
	ada.sync()
	// Bo's gold is the same block, and is his all the same.
	bo.run("set "+at(1, 0, 0, 0)+" wood", "set "+at(2, 0, 0, 0)+" gold")
	bo.sync()
	r.run("set " + at(3, 0, 0, 0) + " snow")
	ada.run("undo")
	want(t, row(bo), "air wood gold snow")
	ada.run("redo")
	bo.run("undo", "undo")
	want(t, row(ada), "gold gold gold snow")
	ada.run("undo")
	want(t, row(bo), "air gold gold snow")
}

func TestOwnEditsShowAtOnceAndRefusedOnesAreTakenBack(t *testing.T) {
	r := newRig(t)
	relay := r.newRelay(2)
	ada := must(r.joinBy(relay.invitation, "Ada"))
	ada.run("wait 0")
	relay.stall.Lock()
	r.run("visitor Ada", "set "+at(1, 0, 0, 0)+" snow")
	got := ada.run("set "+at(0, 0, 0, 0)+" gold", "get "+at(0, 0, 0, 0), "get "+at(1, 0, 0, 0))
	relay.stall.Unlock()
	want(t, got, "gold\nair")
	_, err := resultsOf(ada.sync().TakeEvents())
	wantError(t, err, "a visitor cannot")
	want(t, ada.run("get "+at(0, 0, 0, 0), "get "+at(1, 0, 0, 0)), "air\nsnow")
}

func TestAGuestGetsOnlyWhatIsNearInAllFourDimensions(t *testing.T) {
	r := newRig(t)
	ada := r.join("Ada")
	// Each of the last one's coordinates is within reach, and it is not.
	r.run("set "+at(0, 0, 0, 95)+" gold", "set "+at(0, 0, 0, 400)+" wood", "set "+at(-90, 0, 90, -90)+" snow")
	r.run("spawn ball " + at(0, 0, 0, 400))
	if ada.sync(); ada.World.Edits.Snapshot().Len() != 1 || len(ada.World.Toys.Bodies()) != 0 {
		t.Errorf("she has %d bricks and %d bodies", ada.World.Edits.Snapshot().Len(), len(ada.World.Toys.Bodies()))
	}
	want(t, ada.run("get "+at(-90, 0, 90, -90), "bodies"), "snow\n1 ball")
	ada.run("goto " + at(0, 0, 0, 400))
	if ada.World.Edits.Snapshot().Len() != 3 || len(ada.World.Toys.Bodies()) != 1 {
		t.Error("what is there has not come")
	}
	// While she is away, one brick changes, one goes, and one is made.
	r.run("undo", "set "+at(0, 1, 0, 95)+" glow", "set "+at(20, 0, 0, 0)+" glow")
	if before := ada.sum(); ada.sync().sum() != before {
		t.Error("she is told of a place that she has left")
	}
	ada.run("goto "+at(-45, 0, 45, -45), "goto "+at(0, 0, 0, 0))
	want(t, ada.sum(), r.sum())
}

func TestALargeEditReachesOthersBeforeTheirNextAnswer(t *testing.T) {
	r := newRig(t)
	ada, bo := r.join("Ada"), r.join("Bo")
	ada.run("fill " + at(-40, -3, -40, -20) + " " + at(40, 0, 40, 20) + " gold")
	ada.sync()
	want(t, bo.sync().sum(), r.sum())
	want(t, r.join("Cy").sum(), r.sum())
	_, err := ada.try("fill " + at(0, 0, 0, 0) + " " + at(50, 50, 50, 33) + " gold")
	wantError(t, err, "a guest's limit is 4000000")
}

func TestSavedIsAnsweredOnlyAfterAWriteThatBeganAfterTheEdits(t *testing.T) {
	var r *rig
	began, ends := make(chan string, 8), make(chan error)
	r = newRig(t, func(c *Config) {
		c.Keep = func() func() error {
			began <- r.world.Edits.Snapshot().Sum()
			return func() error { return <-ends }
		}
	})
	ada, bo := r.join("Ada"), r.join("Bo")
	saved := map[*friend]bool{}
	askToSave := func(f *friend, block string) {
		f.run("set " + at(0, 0, 0, 0) + " " + block)
		_ = f.Send(player.Save{}, func(player.Answer) error {
			saved[f] = true
			return nil
		})
	}
	askToSave(ada, "gold")
	first := <-began
	askToSave(bo, "wood")
	r.until("Bo's request has come", func() (has bool) {
		r.do(func() { has = r.saving.next != nil })
		return has
	})
	ends <- nil
	r.until("Ada is answered", func() bool { return ada.Pump() == nil && saved[ada] })
	time.Sleep(3 * roundTime)
	if second := <-began; bo.Pump() != nil || saved[bo] || second == first || second != r.sum() {
		t.Error("Bo is answered by a write that lacks his edit")
	}
	ends <- errors.New("/home/host/secret is full")
	_, err := resultsOf(bo.sync().TakeEvents())
	if saved[bo] || fmt.Sprint(err) != "save: the server cannot write its save" {
		t.Errorf("a failed write gives %v", err)
	}
}

func TestAGuestWhoDoesNotReadHoldsUpNobodyAndIsOwedNoMoreThanTheBricks(t *testing.T) {
	r := newRig(t)
	deaf, ada := r.enterRaw("Deaf"), r.join("Ada")
	rng := rand.New(rand.NewPCG(1, 1))
	paste := edit.Paste{Size: hyper.Cell{32, 16, 32, 32}, At: far.Pose.Eye.Cell(), Cells: make([]hyper.Block, 1<<19)}
	isFull := func() (is bool) {
		r.do(func() { is = len(r.present[0].connection.outbox) == cap(r.present[0].connection.outbox) })
		return is
	}
	// Noise does not shrink, so it soon fills all that lies between.
	for full := 0; full < 3; {
		for i := range paste.Cells {
			paste.Cells[i] = block.Label(rng.IntN(block.Labels))
		}
		r.do(func() { must(r.world.Edits.Apply(paste)) })
		deaf.send("{}")
		want(t, ada.sync().sum(), r.sum())
		if isFull() {
			full++
		}
	}
	r.do(func() {
		if k := &r.present[0].cells; len(k.owed) > r.world.Edits.Snapshot().Len() || len(k.patches) > 0 {
			t.Errorf("%d bricks and %d patches wait", len(k.owed), len(k.patches))
		}
	})
	if answer := deaf.ask(1, "fetch"); answer.Error != "" {
		t.Error(answer.Error)
	}
}
