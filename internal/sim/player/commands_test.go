package player

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

func TestBuildingCommands(t *testing.T) {
	for _, c := range [][2]string{
		{"set -1,20,-9,8 GLOW; get -1,20,-9,8; get -1,20,-9,7; undo; get -1,20,-9,8; redo; get -1,20,-9,8", "glow;air;air;glow"},
		{"fill -3,9,-3,-3 3,70,3,3 Wood; get -3,9,2,2; get 2,69,-3,0; get 3,9,0,0; get 0,70,0,0", "wood;wood;stone;air"},
		{"mark a; save; mark b; load; marks; copy 0,-1,0,0 1,1,1,1; paste 0,20,0,0; get 0,21,0,0",
			"saved;0,50,0,0 a;0,50,0,0 home;stone"},
		{"mode walk; goto 0,50,0,0; turn yw 90deg; wait 1; travel 2; where; normal 0,0,0,1; wait 1; where",
			"0 48 0 0 0 0 1.570796327 0 0;0 33.766666666 0 0 0 0 0 0 0"},
		{"ball 0,30,0,0 2 sand; get 1,31,1,1; get 0,30,0,-2; get 2,30,0,1", "sand;sand;air"},
		{"box 0,5,0,0 5,15,5,5 snow; get 2,7,2,2; get 2,7,2,4; get 2,14,2,2", "air;snow;snow"},
		{"set 1,10,1,1 glow; copy 0,9,0,0 2,11,2,2; paste 50,8,0,-7; get 51,9,1,-6; get 50,9,0,-7; undo; get 50,9,0,-7",
			"glow;air;stone"},
		{"set 0,20,0,0 dirt; save; set 0,20,0,0 sand; load; get 0,20,0,0; undo; get 0,20,0,0", "saved;dirt;sand"},
		{"goto 0.5,13,0.5,0.5; look 0,-90; break; get 0,9,0,0; place leaves; place glow; get 0,10,0,0", "air;glow"},
		{"goto 0.5,13,0.5,0.5; look 0,-90; mode walk; wait 1; place glow; get 0,10,0,0", "air"},
		{"goto 0.5,13,0.5,0.5; look 0,-90; brush 3; place sand; get 0,10,0,-1; get 0,10,0,1; get 0,10,0,2", "sand;sand;air"},
		{"goto 0.5,30,0.5,0.5; look 0,-90; break; get 0,9,0,0", "stone"},
		{"\tGOTO  1, 2.5 ,-3e9,4 # there;Turn ZW 90deg#quarter; look -10,20;; # nothing; WHERE",
			"1 2.5 -3000000000 4 1.570796327 0 0 -10 20"},
		{"normal 0,0,-1,0; travel 2; where; shot my  file#1.PNG # note", "0 50 -2 0 1.570796327 0 0 0 0;shot my  file#1.PNG"},
		{`mark  l'été "à" Zürich\ ; goto 1,2,3,4; mark Home2; unmark HOME2; marks`, `0,50,0,0 home;0,50,0,0 l'été "à" Zürich\`},
	} {
		script, want := c[0], c[1]
		if got := begin(t, level, slice.Pose{Eye: hyper.Cell{0, 50, 0, 0}.Corner()}).run(script); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
	}
}

func TestABadLineNamesItsCauseAndChangesNothing(t *testing.T) {
	for line, want := range map[string]string{
		"fil 0,1,0,0 1,2,1,1 air":            "the nearest is fill",
		"set 0,20,0,0":                       "set is written: set x,y,z,w BLOCK",
		"set 0,20,0 stone":                   "takes 4",
		"set 0,20.5,0,0 stone":               "whole",
		"set 0,20,0,0 ston":                  "the nearest is stone",
		"set 0,0,0,0 air":                    "from y = 1 to 511",
		"fill 0,1,0,0 100,101,100,100 stone": "limit is 20000000",
		"fill 0,1,0,0 1000000,2,1,1 stone":   "limit is 20000",
		"fill 5,1,0,0 1,2,1,1 stone":         "x1 must be greater",
		"ball 0,99,0,0 33 stone":             "between 0 and 32",
		"paste 0,9,0,0":                      "nothing has been copied",
		"turn zw NaN":                        "not a number",
		"turn zz 1":                          "zw, xw",
		"normal 0,0,0,0":                     "must not be zero",
		"look 0,91":                          "pitch",
		"hold undo 1":                        "cannot be held",
		"hold forward -1":                    "between 0 and 3600",
		"forward":                            "hold forward SECONDS",
		"undo 3":                             "no arguments",
		"face nowhere":                       `no mark "nowhere"`,
		"unmark home":                        "home stays",
		"mark \xe9t\xe9":                     "UTF-8",
		"mark " + strings.Repeat("é", 81):    "80",
		"shot a.jpg":                         ".png",
	} {
		p := begin(t, level, start)
		err := p.try(line)
		unchanged := p.Pose == start && p.World.Edits.Empty() && len(p.World.Marks.All()) == 1
		if err == nil || !strings.Contains(err.Error(), want) || !unchanged {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestFacingAMarkPutsItInTheCutAndInView(t *testing.T) {
	rng, p := rand.New(rand.NewPCG(1, 1)), begin(t, level, start)
	for i := range 200 {
		p.run(fmt.Sprintf("turn zw %v; turn xw %v; mark there", rng.NormFloat64(), rng.NormFloat64()))
		p.run(fmt.Sprint("travel ", 40*rng.NormFloat64()))
		if i%4 > 0 {
			away := hyper.Vec{rng.NormFloat64(), rng.Float64(), rng.NormFloat64(), rng.NormFloat64()}.Scale(30)
			p.run("goto " + p.Pose.Eye.Add(away).String())
		}
		before := p.Pose
		p.run("face THERE")
		cut, offset := p.Pose.Cut(), p.World.Marks.All()["there"].Sub(before.Eye)
		forward, _, _ := p.Axes()
		turned := cut.Frame().N.Dot(before.Angles.Frame().N)
		looksAway := offset.Len() > 1 && cut.Lift(forward).Dot(offset.Unit()) < 0.9999
		if p.Pose.Eye != before.Eye || math.Abs(cut.Distance(p.World.Marks.All()["there"])) > 1e-3 || turned < -1e-3 || looksAway {
			t.Fatalf("from %v to %v, the mark is %v off the cut", before, p.Pose, cut.Distance(p.World.Marks.All()["there"]))
		}
	}
}

func TestABrushedWallSurvivesASmallTurn(t *testing.T) {
	for brush, survives := range map[int]bool{1: false, 5: true} {
		p := begin(t, level, slice.Pose{Eye: hyper.Cell{0, 12, 0, 0}.Centre(), Angles: start.Angles})
		p.run(fmt.Sprintf("brush %d; look 90,-17; place wood; turn zw 0.2; look 90,-13", brush))
		if target, _ := p.Pick(p.Pose); (p.At(target.Cell) == Hotbar[4]) != survives {
			t.Errorf("with a brush of %d, the block in view is %d", brush, p.At(target.Cell))
		}
	}
}
