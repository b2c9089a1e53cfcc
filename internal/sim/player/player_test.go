package player

import (
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// land makes a landscape of any cells.
type land struct{ hyper.Source }

func (land) Origin() catalog.Origin                        { return catalog.Origin{} }
func (land) Pivot() camera.Pivot                           { return camera.Eye{} }
func (land) Survey(_, _, _ int64) (int64, terrain4d.Biome) { return 10, terrain4d.Meadow }

// level is ground up to y = 10.
var level = hyper.FuncSource{High: 64, At: func(c hyper.Cell) hyper.Block {
	if c[hyper.Y] < 10 {
		return terrain4d.Stone
	}
	return hyper.Air
}}

// subject is a player under test, with a save in memory.
type subject struct {
	*Player
	t     *testing.T
	saved *saved
}

type saved struct {
	player State
	world  world.State
}

func begin(t *testing.T, cells hyper.Source, pose slice.Pose) subject {
	return join(t, world.New(land{cells}, scene.Time{}, nil, nil), pose)
}

func join(t *testing.T, w *world.World, pose slice.Pose) subject {
	return subject{New(w, State{Viewpoint: camera.Viewpoint{Pose: pose}, Flying: true}), t, new(saved)}
}

// run carries out commands with semicolons between, and returns what they print.
func (p subject) run(script string) string {
	p.t.Helper()
	var lines []string
	for line := range strings.SplitSeq(script, ";") {
		events, err := p.Run(line)
		for _, e := range events {
			switch e {
			case Pass{action.Save}:
				*p.saved = saved{p.State(), p.World.State()}
				lines = append(lines, "saved")
			case Pass{action.Load}:
				err = p.Restore(p.saved.player, p.saved.world)
			}
			switch e := e.(type) {
			case Result:
				lines = append(lines, string(e))
			case TakePicture:
				lines = append(lines, "shot "+e.Path)
			}
		}
		if err != nil {
			p.t.Fatalf("%s: %v", line, err)
		}
	}
	return strings.Join(lines, ";")
}

// try carries out a line that may fail.
func (p subject) try(line string) error {
	_, err := p.Run(line)
	return err
}

func TestWhatIsNotTheSimulationsComesBackAsAnEvent(t *testing.T) {
	p := begin(t, level, start)
	for line, want := range map[string][]Event{
		"quality AUTO":   {SetQuality{config.Auto}},
		"open a b.npy":   {OpenFile{"a b.npy"}},
		"shot a.png":     {TakePicture{"a.png"}},
		"quit":           {Quit{}},
		"wireframe":      {Pass{action.ToggleWireframe}},
		"get 0,9,0,0":    {Result("stone")},
		"undo":           {Remark("There is nothing to undo")},
		"hold forward 1": nil,
	} {
		if got, err := p.Run(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %v, %v", line, got, err)
		}
	}
}

func TestTwoPlayersShareAWorldButNotAPoseToolsOrHistory(t *testing.T) {
	first := begin(t, level, start)
	second := join(t, first.World, slice.Pose{Eye: hyper.Cell{5, 40, -7, 2}.Centre()})
	first.run("fill -8,20,-8,-8 -4,22,-4,-4 wood; turn xw 1; brush 5; mark here; time 0.7")
	second.run("set -7,20,-7,-7 gold; set -3,20,-7,-7 sand")
	first.run("undo")
	if got := first.run("get -7,20,-7,-7; get -3,20,-7,-7; get -8,21,-8,-8"); got != "gold;sand;air" {
		t.Errorf("after one player's undo the cells are %s", got)
	}
	if second.Pose.Angles != (hyper.Angles{}) || second.Tools.Brush != 1 || !strings.Contains(second.run("marks"), "here") {
		t.Errorf("the second player is at %v with %+v", second.Pose, second.Tools)
	}
	before := first.World.Time
	first.Step(action.Held{})
	second.Step(action.Held{})
	if first.World.Time != before || before.Hour != 0.7 {
		t.Errorf("the players' steps moved the world's clock from %+v to %+v", before, first.World.Time)
	}
}
