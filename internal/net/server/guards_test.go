package server

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/coder/websocket"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// promised has every request as version 1 of the protocol writes it. Its lines never change.
//
//go:embed testdata/requests.txt
var promised string

var requests = strings.Split(strings.TrimSpace(promised), "\n")

func TestEveryRequestOfVersion1DoesWhatItDid(t *testing.T) {
	r := newRig(t)
	c := r.enterRaw("Ada")
	var printed []string
	for n, request := range requests {
		if strings.HasPrefix(request, "throw") {
			c.send(`{"stance":{"eye":[9000000000,102000000000,0,0],"cut":[1073741824,0,0],"yaw":10,"pitch":-5,"flying":true,"holds":3}}`)
		}
		answer := c.ask(n+1, request)
		if answer.Error != "" {
			t.Errorf("%s: %s", request, answer.Error)
		}
		for _, line := range answer.Lines {
			if line.Kind == "result" {
				printed = append(printed, fmt.Sprintf("%.22s", line.Text))
			}
		}
	}
	want(t, strings.Join(printed, "|"), `Ada 9,102,0,0|{"position":[0,120,0,0|1 box|3 ball|1 9|1`)
	var cells []string
	for _, cell := range strings.Fields("0,70,0,0 1,70,0,0 3,70,0,0 4,70,0,0 5,70,0,0 0,80,0,0 1,81,1,1 10,80,0,0") {
		cells = append(cells, r.run("get "+cell))
	}
	want(t, strings.Join(cells, " "), "stone dirt gold sand glow wood air snow")
	want(t, strings.Split(r.run("marks"), "\n")[1], "1.5,0.000000002,0.000000003,-0.000000004 well")
	r.do(func() {
		want(t, fmt.Sprint(r.world.Time.Hour, r.world.Time.Weather, r.world.Toys.Bodies()[0].Mass()), "0.75 {true 0.5} 6")
	})
	if answer := c.ask(len(requests)+1, "run-command"); !strings.Contains(answer.Error, "does not know") {
		t.Errorf("an unknown request gives %+v", answer)
	}
}

func TestWhatIsWrongIsRefusedWithAReasonWhileOthersPlayOn(t *testing.T) {
	r := newRig(t)
	ada := r.join("Ada")
	hello := r.hello
	for n, c := range []struct {
		messages []string
		reason   string
	}{
		{[]string{strings.Replace(hello("Eve"), r.invitation.Secret, r.invitation.Secret[1:], 1)}, "secret is wrong"},
		{[]string{strings.Replace(hello("Eve"), r.invitation.Secret, "", 1)}, "secret is wrong"},
		{[]string{`{"hello":{"version":2,"secret":[1]}}`}, "version 1 of the protocol, and not 2"},
		{[]string{askText(1, "players")}, "the first must be a hello"},
		{[]string{hello(strings.Repeat("e", protocol.MaxHello))}, "too large: the limit is 4096"},
		{[]string{hello("host")}, "called Host here already"},
		{[]string{hello("ADA")}, "called Ada here already"},
		{[]string{strings.Replace(hello("Eve"), "Eve", `E\u001b[2J`, 1)}, "no control characters"},
		{[]string{hello("Eve"), "{" + strings.Repeat(" ", protocol.MaxMessage-1) + "}"}, "too large: the limit is 1048576"},
		{[]string{hello("Eve"), "{" + strings.Repeat(" ", protocol.MaxMessage-2) + "}", "\xff\x00"}, "malformed"},
		{[]string{hello("Eve"), strings.Repeat("[", 100_000)}, "malformed"},
		{[]string{hello("Eve"), hello("Eve")}, "hello already"},
		{[]string{hello("Eve"), `{"stance":{"eye":[4000000000000000001,0,0,0]}}`}, "the world ends"},
		{[]string{hello("Eve"), `{"stance":{"reach":1e9}}`}, "the reach is"},
		{[]string{hello("Eve"), askText(2, "players")}, "request 2 follows 0"},
		{append([]string{hello("Eve")}, slices.Repeat([]string{"{}"}, 20*protocol.MaxBurst)...), "too many messages"},
	} {
		eve := r.dial()
		go func() {
			for _, text := range c.messages {
				eve.send(text)
			}
		}()
		ada.run("set " + at(int64(n), 0, 0, 0) + " gold")
		if got := eve.refusal(); !strings.Contains(got, c.reason) {
			t.Errorf("case %d is refused with %q, and not for %q", n, got, c.reason)
		}
		want(t, ada.sync().sum(), r.sum())
		want(t, r.run("players"), "Ada "+far.Pose.Eye.String())
	}
}

func TestARequestOutOfRangeIsRefusedAndTheGuestStays(t *testing.T) {
	r := newRig(t)
	c := r.enterRaw("Ada")
	r.run("spawn ball 0,100,0,0")
	bad := []string{
		`build {"edits":[{"kind":"fill","low":[0,1,0,0],"high":[50,51,50,33],"block":2}]}`,
		`build {"edits":[{"kind":"set","cells":[[0,70,0,0],[900,70,900,900]],"block":2}]}`,
		`build {"edits":[{"kind":"set","cells":[[9223372036854775807,70,0,0]],"block":2}]}`,
		`build {"edits":[{"kind":"set","cells":[[0,0,0,0]],"block":2}]}`,
		`build {"edits":[{"kind":"set","cells":[[0,70,0,0]],"block":255}]}`,
		`build {"edits":[{"kind":"ball","radius":1e300}]}`, `build {"edits":[{"kind":"paste","low":[0,70,0,0],"high":[2,71,1,1]}]}`,
		`build {"edits":[{"kind":"restore"}]}`, `build {"edits":[{},{},{}]}`, `light {"radius":5,"colour":"ff0000"}`,
		`time {"hour":1.5}`, `weather {"fall":-1}`, `mark {"name":" "}`, `mark {"name":"a","at":[9000000000000000000,0,0,0]}`,
		`take {"kind":8}`, `rotate {"id":1,"plane":6}`, `strike {"id":1,"speed":1e300}`, `spin {"id":1,"spin":[1e308,1e308]}`,
		`light {"radius":5,"colour":16777216}`, `spawn {"shape":"box"}`, `ray {"way":[1e308,1e308]}`, `within {"radius":1e9}`,
		`say {"text":"a\nb"}`, `say {"text":"\u202eevil"}`, `say {"text":"` + strings.Repeat("é", 301) + `"}`, `name {"name":"all"}`,
		`fetch {"region":[[-9000000000000000000,0,0,0],[0,0,0,0]]}`,
	}
	before := r.sum()
	for n, request := range bad {
		if c.ask(n+1, request).Error == "" {
			t.Errorf("%.100s is carried out", request)
		}
	}
	want(t, r.sum(), before)
	refused := 0
	for n := range 2 * chatBurst {
		refused += min(len(c.ask(len(bad)+1+n, `say {"text":"again"}`).Error), 1)
	}
	if refused == 0 || refused == 2*chatBurst {
		t.Errorf("%d lines of a flood of chat are refused", refused)
	}
}

func TestAVisitorChangesNothingWhateverTheirProgramSends(t *testing.T) {
	r := newRig(t)
	r.run("visitor all", "spawn ball "+at(2, 0, 0, 0))
	c := r.enterRaw("Eve")
	var allowed []string
	for n, request := range requests {
		if !strings.Contains(c.ask(n+1, request).Error, "a visitor cannot") {
			allowed = append(allowed, strings.Fields(request)[0])
		}
	}
	want(t, strings.Join(allowed, " "), "fetch save players say name body bodies ray within")
	stance := func(x float64, more string) string {
		eye := far.Pose.Eye.Add(hyper.Vec{x})
		return fmt.Sprintf(`{"stance":{"eye":[%d,%d,%d,%d]%s}}`, eye[0], eye[1], eye[2], eye[3], more)
	}
	c.send(stance(0, `,"holds":1`))
	c.await(func(u *protocol.Update) bool { return u.Drop == 1 })
	// Many short steps count as one long one.
	for x := range 100 {
		c.send(stance(3*float64(x), ""))
	}
	put := c.await(func(u *protocol.Update) bool { return u.Put != nil }).Put
	if gone := put.Eye.Sub(far.Pose.Eye).Len(); gone < visitorBurst-3 || gone > 200 {
		t.Errorf("she is put back after %v cells", gone)
	}
	c.send(stance(1000, `,"put":1,"follows":2`))
	c.await(func(u *protocol.Update) bool { return u.Put != nil && u.Put.Count == 2 })
	r.run("builder Bo")
	c.send(stance(1000, `,"put":2`))
	want(t, c.ask(len(requests)+1, "players").Lines[0].Text, "Bo "+far.Pose.Eye.Add(hyper.Vec{1000}).String())
}

func TestAnHonestVisitorIsNeverPutBackAndIsToldWhatTheyCannotDo(t *testing.T) {
	r := newRig(t)
	ada := r.join("Ada")
	r.run("visitor ada")
	want(t, ada.sync().run("hold forward+sprint+ana 1"), "")
	r.do(func() {
		// This is how far she would get in any time, at that speed.
		if speed := player.Apart(r.present[0].person.To.Pose.Eye, far.Pose.Eye); speed < 10 || speed > visitorSpeed {
			t.Errorf("she goes %v cells in a second", speed)
		}
	})
	for _, line := range []string{
		"goto home", "mode fly", "set ~,~,~,~ gold", "undo", "time noon", "mark here", "turn yw 1", "spawn ball ~,~,~,~",
	} {
		_, err := ada.try(line)
		wantError(t, err, "a visitor")
	}
	// She is still one when she comes back, and a newcomer is not.
	ada.Leave()
	want(t, fmt.Sprint(r.join("ADA").Self.Role, r.join("Bo").Self.Role), "visitorbuilder")
}

func TestKickingAndANewInvitation(t *testing.T) {
	r := newRig(t)
	relay := r.newRelay(3)
	ada, eve := must(r.joinBy(relay.invitation, "Ada")), r.join("Eve")
	_, err := eve.try("kick Ada")
	wantError(t, err, "only the host")
	r.run("kick eve")
	wantError(t, eve.Sync(), "sent you away")
	_, err = r.joinBy(r.invitation, "EVE")
	wantError(t, err, "sent you away")
	var next protocol.Invitation
	r.do(func() {
		r.Renew("another")
		next = must(protocol.ReadInvitation(r.Invitation()))
		r.present[0].hangUp(errLost)
	})
	_, err = r.joinBy(r.invitation, "Mallory")
	wantError(t, err, "no longer valid")
	// Ada's connection has dropped too, and she needs no new invitation.
	must(r.joinBy(next, "Eve"))
	if got := ada.run("players"); !strings.HasPrefix(got, "Ada ") || !strings.Contains(got, "\nEve ") {
		t.Errorf("the players are %q", got)
	}
}

func TestOnlyTheServersOwnPageMayConnect(t *testing.T) {
	r := newRig(t)
	address := r.invitation.Socket()
	r.do(func() { r.origin = "class.example.org" })
	for origin, isAllowed := range map[string]bool{
		strings.TrimSuffix(r.invitation.Page, "/"): true, "https://class.example.org": true,
		"https://class.example.org.evil.example": false, "http://127.0.0.1:1": false, "null": false,
	} {
		conn, reply, err := websocket.Dial(t.Context(), address, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}})
		if (err == nil) != isAllowed || err != nil && reply.StatusCode != http.StatusForbidden {
			t.Errorf("%s gives %v", origin, err)
		}
		if err == nil {
			_ = conn.CloseNow()
		}
	}
}

func TestTheSiteIsServedAndNothingElse(t *testing.T) {
	site := fstest.MapFS{"index.html": {Data: []byte("page")}, "licences/a.txt": {Data: []byte("a")}, ".git/config": {Data: []byte("b")}}
	with, without := newRig(t, func(c *Config) { c.Site = site }), newRig(t)
	defer http.DefaultClient.CloseIdleConnections()
	get := func(r *rig, path string) string {
		reply := must(http.Get(r.invitation.Page + path))
		defer func() { _ = reply.Body.Close() }()
		return fmt.Sprintf("%d %.8s", reply.StatusCode, must(io.ReadAll(reply.Body)))
	}
	want(t, get(with, "?quality=low")+get(with, "licences/a.txt")+get(without, ""), "200 page200 a200 This is ")
	for _, path := range []string{"licences/", "licences", ".git/config", "%2e%2e/server.go", "..%2fserver.go", "server.go"} {
		want(t, get(with, path), "404 404 page")
	}
}

// isSlow reports whether a request is a large edit that is within the limits.
func isSlow(ask *protocol.Ask) bool {
	build, _ := cmp.Or(ask, new(protocol.Ask)).Request.(player.Build)
	cells, bricks := build.Edits.Work()
	return protocol.CheckSize(build) == nil && (cells > 1e4 || bricks > 50)
}

// FuzzMessages takes lines of messages through the decoder and into a world, which must still be fit to send and to save.
func FuzzMessages(f *testing.F) {
	var all []string
	for n, request := range requests {
		all = append(all, askText(n+1, request))
		f.Add(askText(1, `spawn {"shape":"ball","size":[1],"at":[0,70000000000,0,0]}`) + "\n" + askText(2, request))
	}
	f.Add(strings.Join(all, "\n"))
	const stance = `{"stance":{"eye":[9000000000,99000000000,0,0],"holds":1,"spin":[1,0,0,0,0,0],"follows":2,"reach":99}}`
	f.Add(askText(1, requests[15]) + "\n" + stance)
	f.Add(`{"hello":{"version":1,"secret":"s","token":"0123456789abcdef","name":"Ada","updated":0,"answered":0,"heard":5}}`)
	flat := must(catalog.Open(config.World.With(config.Values{}, catalog.Flat)))
	f.Fuzz(func(t *testing.T, text string) {
		w := world.New(flat, scene.Time{}, nil, nil)
		defer w.Close()
		s := newServer(player.New(w, player.State{Flying: true}), Config{Lock: new(sync.Mutex), Secret: "s"})
		// No write ever starts.
		s.saving.isWriting = true
		c := &connection{outbox: make(chan *protocol.Update, 4), end: func(error) {}}
		hello, _ := protocol.ReadHello([]byte(text))
		guest, err := s.admit(c, cmp.Or(hello, &protocol.Hello{Secret: "s"}))
		for line := range strings.Lines(text) {
			m, bad := protocol.ReadFromGuest([]byte(line))
			if err = cmp.Or(err, bad); err != nil || isSlow(m.Ask) {
				break
			}
			err = s.take(guest, &m)
			w.Step()
			for s.tell(guest, true); len(c.outbox) > 0; {
				must(protocol.ReadUpdate(must(json.Marshal(<-c.outbox))))
			}
		}
		if err := w.Toys.ForSave().Check(); err != nil {
			t.Fatal(err)
		}
	})
}
