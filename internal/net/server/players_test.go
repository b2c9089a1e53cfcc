package server

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/player"
)

func TestPlayersKnowWhereEachOtherIsAndWhatWasSaid(t *testing.T) {
	r := newRig(t, func(c *Config) { c.HostPlays = true })
	ada, bo := r.join("Ada Byron"), r.join("")
	if apart := player.Apart(ada.Pose.Eye, bo.Pose.Eye); apart < 1 || ada.Pose.Cut() != far.Pose.Cut() {
		t.Errorf("newcomers stand %v apart, or off the host's cut", apart)
	}
	ada.run("goto -0.5,70.25,3999999999,-17", "turn yw 0.3", "look -170,33", "say a # is text, and so is {menu}", "mark the well")
	bo.run("name Bo")
	want(t, strings.Split(bo.run("players"), "\n")[1], "Ada Byron -0.5,70.25,3999999999,-17")
	seen := must(bo.sync().World.Company.Named("ada byron")).Now
	turned, looks := seen.Pose.Angles.Sub(ada.Pose.Angles).Size(), math.Abs(seen.Yaw+170)+math.Abs(seen.Pitch-33)
	if seen.Pose.Eye != ada.Pose.Eye || turned > 0.006 || looks > 0.36 {
		t.Errorf("she is seen at %+v", seen)
	}
	want(t, fmt.Sprint(bo.World.Company.Chat.Since(0)),
		"[Guest 2 has joined Ada Byron: a # is text, and so is {menu} Guest 2 is now called Bo]")
	want(t, bo.run("goto the well", "unmark the well", "marks"), far.Pose.Eye.String()+" home")
	want(t, ada.sync().run("marks", "time 0.75", "pause-time", "weather 0.5"), far.Pose.Eye.String()+" home")
	if w := bo.sync().World; math.Abs(w.Time.Hour-0.75) > 0.01 || !w.DayPaused || w.Time.Weather.Fall != 0.5 ||
		bo.Pose.Eye != ada.Pose.Eye {
		t.Errorf("Bo has the time %+v, at %v", bo.World.Time, bo.Pose.Eye)
	}
	ada.Leave()
	want(t, fmt.Sprint(bo.sync().World.Company.Names()), "[Host Bo]")
	want(t, r.join("ada byron").run("where"), "-0.5 70.25 3999999999 -17 0.4 -2 0.3 -170 33")
}

func TestFacingAndFollowingGiveAnothersCut(t *testing.T) {
	r := newRig(t, func(c *Config) { c.HostPlays = true })
	ada, bo := r.join("Ada"), r.join("Bo")
	ada.run("goto "+at(7, 0, -9, 13), "turn xw 0.37", "travel 0.123")
	bo.sync().run("face Ada")
	if off := new(bo.Pose.Cut()).Distance(ada.Pose.Eye); math.Abs(off) > 1.0/64 {
		t.Errorf("she is %v off his cut", off)
	}
	bo.run("follow Ada")
	inHerCut := func() [3]float64 { return new(ada.Pose.Cut()).Project(bo.Pose.Eye.Sub(ada.Pose.Eye)) }
	for _, line := range []string{"wait 0", "turn zw 1.1", "travel -0.000001", "turn yw 0.5"} {
		before := inHerCut()
		ada.run(line)
		if bo.sync(); bo.Pose.Cut() != ada.Pose.Cut() || math.Abs(inHerCut()[0]-before[0])+math.Abs(inHerCut()[2]-before[2]) > 1e-4 {
			t.Errorf("after %s he is on another cut, or has moved from %v to %v in hers", line, before, inHerCut())
		}
	}
	bo.run("turn zw 0.1")
	if bo.sync().Leader() != nil || bo.Pose.Cut() == ada.Pose.Cut() {
		t.Error("his own turn does not free him")
	}

	// A class of visitors is brought along however far the teacher goes, and so is a latecomer.
	r.run("visitor all", "goto "+at(5000, 0, 0, -5000), "turn xw -0.9", "lead Host")
	for _, f := range []*friend{ada, bo, r.join("Cy")} {
		want(t, f.sync().run("wait 0.2"), "")
		r.do(func() {
			known := r.world.Company.Numbered(f.Self.ID).To.Pose.Eye
			if f.Pose.Cut() != r.host.Pose.Cut() || player.Apart(known, r.host.Pose.Eye) > player.Leash {
				t.Errorf("%s is at %v", f.Self.Name, f.Pose)
			}
		})
	}
	// They keep up with one who flies and leans the cut, and who leaves and comes back.
	r.run("builder Bo", "lead Bo")
	bo.sync().run("mode fly", "goto "+at(5000, 150, 0, -5000), "turn yw 40deg")
	want(t, ada.sync().run("wait 0"), "")
	bo.Leave()
	ada.sync()
	bo = r.join("Bo")
	bo.run("turn zw 0.5")
	if ada.sync().run("wait 0"); ada.Pose.Cut() != bo.Pose.Cut() || ada.Pose.Eye.Sub(bo.Pose.Eye).Len() > player.Leash {
		t.Errorf("she is at %v, and he at %v", ada.Pose, bo.Pose)
	}
	r.run("lead none")
	if ada.sync().run("turn yw -40deg", "wait 0.1"); ada.Leader() != nil || ada.Flying {
		t.Error("she still follows, or flies")
	}
}

func TestBodiesAreTheServersAndOneHandHoldsEach(t *testing.T) {
	r := newRig(t)
	ada, bo := r.join("Ada"), r.join("Bo")
	want(t, ada.run("spawn tesseract "+at(2, 0, 0, 0), "make 1 colour 00ff00", "grab 1", "wait 0.3"), "1")
	_, err := bo.sync().try("grab 1")
	wantError(t, err, "somebody else holds body 1")
	_, err = bo.try("strike 1 5")
	wantError(t, err, "somebody else holds body 1")
	_, err = bo.try("push 9 1,0,0,0")
	wantError(t, err, "push: there is no body or light 9")
	ada.run("throw 8")
	var resting hyper.Point
	r.until("it is at rest", func() (is bool) {
		ada.run("wait 0.1")
		r.do(func() { resting, is = r.world.Toys.Bodies()[0].Position(), r.world.Toys.Bodies()[0].State().Asleep })
		return is
	})
	if thrown := new(far.Pose.Cut()).Project(resting.Sub(far.Pose.Eye)); thrown[0] < 5 {
		t.Errorf("it has come to rest at %v", thrown)
	}
	for _, f := range []*friend{ada, bo} {
		if b := f.sync().World.Toys.Bodies()[0]; b.Position() != resting || b.Colour != 0x00ff00 || b.Held {
			t.Errorf("%s has it at %v, and the server at %v", f.Self.Name, b.Position(), resting)
		}
	}
	// A copy that strays by itself is put back.
	_ = bo.World.Toys.Move(1, resting.Add(hyper.Vec{3}))
	r.until("it is back", func() bool { return bo.Pump() == nil && bo.World.Toys.Bodies()[0].Position() == resting })
	bo.run("remove 1")
	if len(ada.sync().World.Toys.Bodies()) != 0 {
		t.Error("it is still there")
	}
}

func TestASceneIsSentAndOnlyTheServerRunsItsHandlers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pond.lua")
	scene := `
		local ticks = 0
		world.on_start(function() world.spawn("ball", 0, 30, 0, 0) world.caption("Welcome") end)
		world.on_tick(function()
			ticks = ticks + 1
			if ticks == 20 then world.set(0, 12, 0, 0, "gold") world.say("done") end
		end)
		return ball(6)`
	if err := os.WriteFile(path, []byte(scene), 0o600); err != nil {
		t.Fatal(err)
	}
	r := newRigOf(t, path)
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	ada := r.join("Ada")
	r.until("the script has built", func() bool { return ada.run("get 0,12,0,0") == "gold" })
	want(t, ada.run("get 1,2,3,-2", "get 6,6,0,0", "bodies"), r.run("get 1,2,3,-2")+"\nair\n1 ball")
	want(t, fmt.Sprint(ada.World.Caption, len(ada.World.Toys.Bodies()), ada.Source.Flags[0]), "Welcome1--world=pond.lua")
}
