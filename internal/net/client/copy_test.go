package client

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// promised has every part of an update as version 1 of the protocol writes it. It never changes.
//
//go:embed testdata/update.json
var promised string

// offline returns a guest with no server, who has asked for one thing.
func offline(t *testing.T) *Guest {
	flat, err := catalog.Open(config.World.With(config.Values{}, catalog.Flat))
	if err != nil {
		t.Fatal(err)
	}
	g := &Guest{Source: new(protocol.Source), pending: []pending{{Ask: protocol.Ask{Number: 1, Request: player.Undo{}}}}}
	g.copied = copyOf(player.New(world.New(flat, scene.Time{}, nil, nil), player.State{Flying: true}))
	t.Cleanup(g.player.World.Close)
	return g
}

func (g *Guest) takeText(text string) error {
	u, err := protocol.ReadUpdate([]byte(text))
	if err != nil {
		return err
	}
	return g.take(u)
}

func TestAnUpdateOfVersion1MeansWhatItDid(t *testing.T) {
	g := offline(t)
	if err := g.takeText(promised); err != nil {
		t.Fatal(err)
	}
	p, w := g.player, g.player.World
	want := func(wanted string, got ...any) {
		t.Helper()
		if text := strings.TrimSpace(fmt.Sprintln(got...)); text != wanted {
			t.Errorf("got %s, want %s", text, wanted)
		}
	}
	c := &w.Company
	want("[Host Ada Bo] {2 Ada builder false} {3 1} [Bo: hi]", c.Names(), p.Self.Card, c.Lead, c.Chat.Since(0))
	want("{{1,70,-0.5,0 {0 0 0}} 90 0} 0.000000004", c.People[0].To, c.People[2].To.Pose.Eye[hyper.W])
	want("gold [home well]", w.Edits.Blocks().Name(p.At(hyper.Cell{0, 70, 0, -8})), w.Marks.Names())
	want("{0.75 600 {true 0.5}} true Hello 1 0,90,0,0 3", w.Time, w.DayPaused, w.Caption, len(w.Signs), p.Pose.Eye, p.Yaw)
	want("0,80,0,0 1 3", w.Toys.Bodies()[0].Position(), len(w.Toys.Lights()), w.Toys.Gravity())
	// Nothing steers the terminal, and only an answer is a result.
	want("[a [2Jb 4 {undo: no}]", p.TakeEvents())
}

func TestAServerCannotHaveAGuestOpenAFileOrAnAddress(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"own.lua", "own.npy"} {
		if err := os.WriteFile(name, []byte("return ball(3)"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	full, _ := filepath.Abs("own.lua")
	for flags, words := range map[string]string{
		"--world=own.lua": "is not sent", "--world=" + full: "cannot be shared", "--world=../own.lua": "cannot be shared",
		"--world=http://127.0.0.1:1/a.zarr": "cannot be shared", "--world=lesson:ball": "cannot be shared",
		"--script=own.lua": "has no place", "--shot-file=a.png": "has no place", "--save=a": "has no place",
	} {
		sent := protocol.Source{Generator: 1, Flags: []string{flags}}
		if _, err := sent.Open("", 16); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s gives %v", flags, err)
		}
	}
	for name, text := range map[string]string{
		"a.lua": "io.open('made', 'w')", "b.lua": "dofile('own.lua')", "a.nhdr": "NRRD0004\ndata file: own.npy\n",
	} {
		if _, err := (&protocol.Source{Generator: 1, Flags: []string{"--world=" + name}, Text: []byte(text)}).Open("", 16); err == nil {
			t.Errorf("%s opens", text)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != 2 {
		t.Errorf("the folder has %v", entries)
	}
	if _, err := (&protocol.Source{Generator: 1, Flags: []string{"--world=a.lua"}, Sum: "0"}).Open("own.lua", 16); err == nil {
		t.Error("another file is taken for the host's")
	}
}

// FuzzUpdates takes a server's message after a good one. Whatever is accepted must leave a world that can be played and drawn.
func FuzzUpdates(f *testing.F) {
	f.Add(promised)
	for line := range strings.Lines(promised[1:]) {
		f.Add("{" + strings.TrimRight(line, ",\n") + "}")
	}
	f.Add(`{"bricks":[{"key":[0,1,0,0],"cells":"eJxjYGBkoBAAAADWAAI="}],"cells":[[0,1,0,-1,6,255]],"toys":{"gone":[4],"gravity":3}}`)
	f.Fuzz(func(t *testing.T, text string) {
		g := offline(t)
		if cmp.Or(g.takeText(promised), g.takeText(text)) != nil {
			return
		}
		p := g.player
		p.World.Step()
		p.Step(action.Held{})
		g.mend()
		p.World.Frame(&scene.Shot{Camera: camera.Camera{Viewpoint: p.Viewpoint}}, world.Onlooker{Pose: p.Pose, Fog: 32, Self: p.Self})
	})
}
