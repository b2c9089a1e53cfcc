package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/net/client"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	goleak.VerifyTestMain(m)
}

// patience is how long a test waits before it calls something hung.
const patience = time.Minute

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// far is where the tests play: on a compound cut, at negative and far coordinates.
var far = camera.Viewpoint{Pose: slice.Pose{
	Eye: hyper.Cell{-3_999_990_003, 66, 1_000_000_005, -2}.Centre(), Angles: hyper.Angles{ZW: hyper.Radians(0.4), XW: hyper.Radians(-2)},
}}

// at writes a cell that is some way from there.
func at(x, y, z, w int64) string {
	c := far.Pose.Eye.Cell().Add(hyper.Cell{x, y, z, w})
	return fmt.Sprintf("%d,%d,%d,%d", c[0], c[1], c[2], c[3])
}

// rig is a server on the loopback address, whose world steps by itself.
type rig struct {
	*Server
	t          testing.TB
	lock       sync.Mutex
	invitation protocol.Invitation
}

func newRig(t testing.TB, options ...func(*Config)) *rig {
	return newRigOf(t, catalog.Flat, options...)
}

func newRigOf(t testing.TB, name string, options ...func(*Config)) *rig {
	src := must(catalog.Open(config.World.With(config.Values{}, name)))
	w := world.New(src, scene.Time{Hour: 0.4}, nil, nil)
	host := player.New(w, player.State{Viewpoint: far, Flying: true})
	w.StartScript(false)
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	r := &rig{t: t}
	c := Config{Lock: &r.lock, Page: "http://" + listener.Addr().String() + "/", Secret: "secret"}
	c.Keep = func() func() error { return func() error { return nil } }
	for _, option := range options {
		option(&c)
	}
	r.do(func() {
		r.Server = must(Start(listener, host, c))
		r.invitation = must(protocol.ReadInvitation(r.Invitation()))
	})
	var stepping sync.WaitGroup
	stepping.Go(func() {
		for r.locked(w.Step) {
			time.Sleep(time.Second / scene.TicksPerSecond)
		}
	})
	t.Cleanup(func() {
		r.do(r.Close)
		stepping.Wait()
		w.Close()
		catalog.Close(src)
	})
	return r
}

func (r *rig) do(f func()) {
	r.lock.Lock()
	defer r.lock.Unlock()
	f()
}

// run gives the host's commands, and returns what they print.
func (r *rig) run(lines ...string) (printed string) {
	r.t.Helper()
	r.lock.Lock()
	defer r.lock.Unlock()
	for _, line := range lines {
		events, err := r.host.Run(line)
		if err != nil {
			r.t.Fatal(err)
		}
		for _, e := range events {
			if kick, isKick := e.(player.Kick); isKick {
				r.Kick(kick.ID)
			}
		}
		printed += must(resultsOf(events))
	}
	return strings.TrimSpace(printed)
}

func resultsOf(events []player.Event) (printed string, err error) {
	for _, e := range events {
		switch e := e.(type) {
		case player.Result:
			printed += string(e) + "\n"
		case player.Warning:
			printed += "warning: " + string(e) + "\n"
		case player.Failure:
			err = cmp.Or(err, e.Err)
		}
	}
	return printed, err
}

func (r *rig) sum() (sum string) {
	r.do(func() { sum = r.world.Edits.Snapshot().Sum() })
	return sum
}

func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	for start := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > patience {
			r.t.Fatal("it never came that " + what)
		}
	}
}

// friend is a real client with its player.
type friend struct {
	*client.Guest
	*player.Player
	t testing.TB
}

func (r *rig) join(name string) *friend { return must(r.joinBy(r.invitation, name)) }

func (r *rig) joinBy(invitation protocol.Invitation, name string) (*friend, error) {
	g, err := client.Join(invitation, name, false)
	if err != nil {
		return nil, err
	}
	src := must(g.Source.Open("", 16))
	p := player.New(world.New(src, scene.Time{}, nil, nil), player.State{Viewpoint: g.Welcome.Start.Viewpoint(), Flying: true})
	p.Pace = func() {
		time.Sleep(time.Second / scene.TicksPerSecond)
		p.World.Step()
		_ = g.Pump()
	}
	r.t.Cleanup(func() {
		g.Leave()
		p.World.Close()
		catalog.Close(src)
	})
	return &friend{g, p, r.t}, g.Attach(p)
}

// try carries out a line as a script does.
func (f *friend) try(line string) (string, error) {
	events, err := f.Run(line)
	err = cmp.Or(err, f.Settle(), f.Pump())
	printed, failure := resultsOf(append(events, f.TakeEvents()...))
	return printed, cmp.Or(err, failure)
}

func (f *friend) run(lines ...string) (all string) {
	f.t.Helper()
	for _, line := range lines {
		printed, err := f.try(line)
		if err != nil {
			f.t.Fatalf("%s: %v", line, err)
		}
		all += printed
	}
	return strings.TrimSpace(all)
}

// sync waits for the server, and brings the others' figures to where they are.
func (f *friend) sync() *friend {
	f.t.Helper()
	if err := f.Sync(); err != nil {
		f.t.Fatal(err)
	}
	f.CatchUp()
	return f
}

func (f *friend) sum() string { return f.World.Edits.Snapshot().Sum() }

func want(t testing.TB, got, wanted string) {
	t.Helper()
	if got != wanted {
		t.Errorf("got %q, want %q", got, wanted)
	}
}

func wantError(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

// raw is a socket on which a test writes the protocol by hand.
type raw struct {
	*websocket.Conn
	t   testing.TB
	ctx context.Context
}

func (r *rig) dial() *raw {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	r.t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, r.invitation.Socket(), nil)
	if err != nil {
		r.t.Fatal(err)
	}
	conn.SetReadLimit(protocol.MaxUpdate)
	r.t.Cleanup(func() { _ = conn.CloseNow() })
	return &raw{conn, r.t, ctx}
}

func (r *rig) hello(name string) string {
	return fmt.Sprintf(`{"hello":{"version":1,"secret":%q,"token":"%020d","name":%q}}`, r.invitation.Secret, rand.Uint64(), name)
}

func (r *rig) enterRaw(name string) *raw {
	c := r.dial()
	c.send(r.hello(name))
	c.await(func(u *protocol.Update) bool { return u.Welcome != nil })
	return c
}

func (c *raw) send(text string) { _ = c.Write(c.ctx, websocket.MessageText, []byte(text)) }

func (c *raw) await(isIt func(*protocol.Update) bool) *protocol.Update {
	c.t.Helper()
	for {
		_, text, err := c.Read(c.ctx)
		u := new(protocol.Update)
		if err = cmp.Or(err, json.Unmarshal(text, u)); err != nil {
			c.t.Fatal(err)
		}
		if isIt(u) {
			return u
		}
	}
}

// ask sends a request that is written as its name and its JSON, and returns its answer.
func (c *raw) ask(number int, request string) protocol.Answer {
	c.t.Helper()
	c.send(askText(number, request))
	u := c.await(func(u *protocol.Update) bool { return u.Answered >= number })
	return append(u.Answers, protocol.Answer{})[0]
}

func askText(number int, request string) string {
	do, with, _ := strings.Cut(request, " ")
	return fmt.Sprintf(`{"ask":{"n":%d,"do":%q,"with":%s}}`, number, do, cmp.Or(with, "{}"))
}

func (c *raw) refusal() string {
	c.t.Helper()
	return c.await(func(u *protocol.Update) bool { return u.Refusal != "" }).Refusal
}

// relay passes connections on to a server, late, and cuts them in the middle of what they send.
type relay struct {
	invitation protocol.Invitation
	// cutEvery is how many chunks pass for each cut, on average, or 0. stall holds all up while it is locked.
	cutEvery, cuts, bytes atomic.Int64
	stall                 sync.RWMutex
}

func (r *rig) newRelay(seed uint64) *relay {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	y := &relay{invitation: protocol.Invitation{Page: "http://" + listener.Addr().String() + "/", Secret: r.invitation.Secret}}
	r.t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for n := uint64(0); ; n += 2 {
			guest, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", r.invitation.Host())
			if err != nil {
				_ = guest.Close()
				continue
			}
			go y.pass(guest, server, rand.New(rand.NewPCG(seed, n)))
			go y.pass(server, guest, rand.New(rand.NewPCG(seed, n+1)))
		}
	}()
	return y
}

func (y *relay) pass(from, to net.Conn, rng *rand.Rand) {
	defer func() { _, _ = from.Close(), to.Close() }()
	for chunk := make([]byte, 4096); ; {
		n, err := from.Read(chunk)
		if err != nil {
			return
		}
		y.stall.RLock()
		y.bytes.Add(int64(n))
		y.stall.RUnlock()
		if every := y.cutEvery.Load(); every > 0 {
			if time.Sleep(time.Duration(rng.IntN(20)) * time.Millisecond); rng.Int64N(every) == 0 {
				y.cuts.Add(1)
				_, _ = to.Write(chunk[:rng.IntN(n+1)])
				return
			}
		}
		if _, err := to.Write(chunk[:n]); err != nil {
			return
		}
	}
}
