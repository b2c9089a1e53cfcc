package toys

import (
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
)

func inTheVoid() *Toys {
	return New(edit.New(hyper.FuncSource{At: func(hyper.Cell) hyper.Block { return hyper.Air }}, nil))
}

func TestThePlaygroundIsAtRestAndIsNotSaved(t *testing.T) {
	all := inTheVoid()
	pose := slice.Pose{Eye: hyper.Cell{-900, 56, 1e9, 3}.Centre(), Angles: hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(0.45)}}
	if err := all.SetOut(camera.Viewpoint{Pose: pose, Yaw: -150}); err != nil {
		t.Fatal(err)
	}
	for range 300 {
		all.Step()
	}
	seen := all.Seen(pose, 100, 0)
	if all.System().Awake() > 0 || all.ForSave() != "" || len(seen.Solids) < 25 || len(seen.Ghosts) < 12 || len(seen.Lights) != 1 {
		t.Errorf("%d awake, %d solid, %d ghosts, %d lights", all.System().Awake(), len(seen.Solids), len(seen.Ghosts), len(seen.Lights))
	}
	if n := testing.AllocsPerRun(10, func() { all.Step(); all.Seen(pose, 100, 0.5) }); n > 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestAFacetInTheCutBelongsToWhatIsAna(t *testing.T) {
	for w, want := range map[hyper.Fixed]int{hyper.Unit / 2: 1, hyper.Unit/2 + 2000: 0, -hyper.Unit / 2: 0, -hyper.Unit/2 + 2000: 1} {
		all := inTheVoid()
		must(all.Spawn(must(rigid.NewShape(rigid.Tesseract, 1)), hyper.Point{3 * hyper.Unit, 0, 0, w}, false, Player))
		if got := all.Seen(slice.Pose{}, 100, 0); len(got.Solids) != want || len(got.Ghosts) != 1 || got.Ghosts[0].Ghost > 0 != (w > 0) {
			t.Errorf("at w = %v the cut shows %+v", w, got)
		}
	}
}

func TestADamagedStateIsRefused(t *testing.T) {
	all := inTheVoid()
	must(all.Spawn(must(rigid.NewShape(rigid.Box, 1, 2, 3, 4)), hyper.Point{}, false, Player))
	must(all.AddLight(Light{Radius: 5}))
	good := string(all.ForSave())
	if err := State(good).Check(); err != nil {
		t.Fatal(err)
	}
	for _, change := range [][2]string{
		{`"box"`, `"cone"`}, {`[1,2,3,4]`, `[1,2]`}, {`[1,2,3,4]`, `[]`}, {`[1,2,3,4]`, `[1,2,3,40]`}, {`"left":[1`, `"left":[2`},
		{`"density":1`, `"density":0`}, {`"radius":5`, `"radius":500`}, {`"gravity":20`, `"gravity":-1`}, {`"id":1`, `"id":1e99`},
		{`"id":1`, `"id":9223372036854775807`}, {`"velocity":[0`, `"velocity":[1e300`},
		{`"angular_momentum":[0`, `"angular_momentum":[1e300`}, {`"position":[0`, `"position":[9000000000000000000`}, {`}]}`, ``},
	} {
		if bad := strings.Replace(good, change[0], change[1], 1); State(bad).Check() == nil {
			t.Errorf("%s passes", bad)
		}
	}
}

func TestTheLimitsAreKept(t *testing.T) {
	all, ball := inTheVoid(), must(rigid.NewShape(rigid.Ball, 1))
	for i := range hyper.Fixed(config.MaxBodies + 1) {
		_, bodyErr := all.Spawn(ball, hyper.Point{2 * i * hyper.Unit}, false, Player)
		_, lightErr := all.AddLight(Light{Radius: 1})
		if bodyErr == nil != (i < config.MaxBodies) || lightErr == nil != (i < MaxLights) {
			t.Fatalf("number %d gives %v and %v", i+1, bodyErr, lightErr)
		}
	}
}
