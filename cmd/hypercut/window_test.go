package main

import (
	"bytes"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/terrain4d"
)

// notch is what one of the wheel's turns the cut by.
const notch = 5 * math.Pi / 180

func near(name string, want float64) func(command) bool {
	return func(c command) bool { return math.Abs(c.number(name, 0)-want) < 1e-8 }
}

func TestTheRealWindow(t *testing.T) {
	g := newDesktop(t).start("--pose-4d -40.5,150,7.25,-3,30,-50 --slice-tilt 0.45 --slice-tilt-xw -0.3")
	// Back in the air where it began, with the day stopped, so that the same pose is the same picture.
	g.xdo("key", "f", "key", "t")
	g.console("goto -40.5,150,7.25,-3")
	first := g.until("the start", func(c command) bool { return c.pose(hyper.Y) == 150 })

	g.xdo("click", "--repeat", "2", "--delay", "300", "4")
	turned := g.until("two notches", near("--slice-tilt", 0.45+2*notch))
	if turned.flag("--pose-4d") != first.flag("--pose-4d") {
		t.Errorf("the wheel moved the eye: %v", turned)
	}
	g.xdo("click", "--repeat", "2", "--delay", "300", "5")
	// The last word is the picture's name, which is new each time.
	back := g.until("two notches back", func(c command) bool { return slices.Equal(c[:len(c)-1], first[:len(first)-1]) })
	wantSame(t, g.dir, back.picture(), first.picture())
	g.xdo("keydown", "Shift_L", "click", "4", "keyup", "Shift_L")
	g.until("Shift + wheel", near("--slice-tilt-xw", -0.3+notch))

	g.xdo("key", "p")
	g.until("P", func(c command) bool { return c.has("--cubes") })
	g.xdo("key", "p", "keydown", "e")
	g.until("E", func(c command) bool { return c.pose(hyper.W) > -2 && !c.has("--cubes") })
	g.xdo("keyup", "e")
	g.nudge(20, 0)
	g.until("the mouse", func(c command) bool { return c.pose(yaw) > 32 })
	g.xdo("keydown", "m")
	g.nudge(0, -25)
	g.xdo("keyup", "m")
	g.until("M", func(c command) bool { return c.number("--slice-tilt", 0) > 0.55 })

	g.xdo("windowsize", g.id, "501", "303")
	last := g.until("the resize", func(c command) bool { return c.flag("--size") == "501x303" })
	again := t.TempDir()
	run(t, again, strings.Join(last[1:], " "))
	if !bytes.Equal(read(t, again, last.picture()), read(t, g.dir, last.picture())) {
		t.Errorf("%v does not give the same picture", last)
	}

	g.xdo("keydown", "Up")
	turning := g.until("mid-turn", func(c command) bool { return c.number("--slice-tilt", 0) > last.number("--slice-tilt", 0) })
	g.xdo("keyup", "Up")
	g.wantFromToRepeat(turning)

	g.xdo("key", "r")
	g.until("R", func(c command) bool {
		return (c.flag("--slice-tilt") == "0" || c.flag("--slice-tilt") == "1.570796327") && c.flag("--slice-tilt-xw") == "0"
	})
	g.quit()
}

func TestWalkBuildQuitAndComeBack(t *testing.T) {
	d := newDesktop(t)
	g := d.start("--pose-4d 0.5,188,0.5,0.5,0,-35 --slice-tilt 0.45 --slice-tilt-xw 0.45")
	g.console("fill -20,180,-20,-20 20,185,20,20 snow")
	g.console("goto 0.5,188,0.5,0.5")
	g.until("landing", func(c command) bool { return c.pose(hyper.Y) == 186.62 })
	g.xdo("keydown", "w")
	g.until("walking", func(c command) bool { return c.pose(hyper.X) > 1.5 })
	g.xdo("keyup", "w", "click", "4")
	isTurned := near("--slice-tilt", 0.45+notch)
	g.until("the wheel", isTurned)

	// The settings reload, and F is then the key that places.
	write(t, d.dir, "hypercut/settings.toml", "FOV = 80\r\n[keys]\r\nuse = ['f', 'mouse-right']")
	await(t, g.logs, "Settings reloaded")
	g.xdo("key", "8", "click", "3", "click", "1", "key", "z", "key", "5", "key", "f", "key", "z", "key", "y")
	left := g.until("the settings", func(c command) bool { return c.has("--fov") })
	// The window has the save open, and a picture of it can still be made again.
	g.wantFromToRepeat(left)
	g.quit()

	g = d.start("")
	back := g.snap()
	g.quit()
	if back.pose(hyper.X)-left.pose(hyper.X) > 0.01 || !isTurned(back) || back.pose(hyper.Y) != 186.62 {
		t.Errorf("it left at %v and came back at %v", left, back)
	}
	run(t, d.dir, "--save hypercut/seed-11.hypercut --dump-cells -20,185,-20,-20,20,190,20,20 --dump-file c.npy")
	cells := array(t, read(t, d.dir, "c.npy"), "|u1", "40, 5, 40, 40")
	if bytes.Count(cells, []byte{byte(terrain4d.Glow)}) != 1 || bytes.Count(cells, []byte{byte(terrain4d.Wood)}) != 1 {
		t.Error("the glow and the wood that were placed are not both there")
	}
}

func TestTheViewerInTheRealWindow(t *testing.T) {
	d := newDesktop(t)
	write(t, d.dir, "a.lua", "return box(20)")
	g := d.start("--world tesseract --resolution 16")
	first := g.snap()
	g.xdo("keydown", "Alt_L", "click", "4", "keyup", "Alt_L")
	g.until("Alt + wheel", func(c command) bool {
		return c.has("--slice-tilt-yw") && near("--slice-tilt-yw", notch)(c)
	})
	g.xdo("key", "r", "mousedown", "1")
	g.nudge(10, 0)
	g.xdo("mouseup", "1", "key", "x")
	turned := g.until("the drag", func(c command) bool { return c.pose(yaw) > 65 && !c.has("--slice-tilt-yw") })
	distance := func(c command) float64 {
		return math.Hypot(math.Hypot(c.pose(hyper.X), c.pose(hyper.Y)), c.pose(hyper.Z))
	}
	if math.Abs(distance(turned)-distance(first)) > 1e-3 || !turned.has("--exact") {
		t.Errorf("from %v the orbit led to %v", first, turned)
	}
	g.wantFromToRepeat(turned)

	g.console("open no.off")
	await(t, g.logs, "cannot open")
	g.console("open a.lua")
	await(t, g.logs, "20 cells across")
	before := g.until("the scene", func(c command) bool { return c.has("a.lua") })
	write(t, d.dir, "a.lua", "\nreturn ball(nil)")
	await(t, g.logs, "line 2")
	changed := func(c command) bool { return !samePixels(t, d.dir, c.picture(), before.picture()) }
	if after := g.snap(); changed(after) {
		t.Errorf("the old scene did not stay: %v became %v", before, after)
	}
	write(t, d.dir, "a.lua", "return ball(10)")
	await(t, g.logs, "Scene reloaded")
	g.until("the new scene", changed)
	g.quit()
	// Only looking leaves no save.
	wantOnly(t, filepath.Join(d.dir, "hypercut"), "progress.json", "recent.json", "settings.toml")
}

func TestAPictureAtAutomaticQualityHasTheQualityThatWasChosen(t *testing.T) {
	d := newDesktop(t)
	d.skipWelcome()
	g := d.launch("--size 320x200 --world 24-cell --slice-tilt 0.3 --log-level debug", "first frame")
	taken := g.snap()
	if taken.flag("--quality") == "auto" {
		t.Errorf("%v leaves the quality open", taken)
	}
	g.wantFromToRepeat(taken)
	g.quit()
}

func TestCapturingTheMouseDoesNotTurnTheView(t *testing.T) {
	g := newDesktop(t).start("--world flat")
	g.xdo("key", "Tab")
	before := g.snap()
	g.xdo("mousemove", "5", "190", "mousemove", "300", "8", "key", "Tab")
	g.snap()
	// The first moves after a capture may be dropped, so the mouse moves a pixel until one shows.
	pixels := 0.0
	after := g.until("the mouse", func(c command) bool {
		g.xdo("mousemove_relative", "1", "0")
		pixels++
		return c.pose(yaw) != before.pose(yaw)
	})
	turn := after.pose(yaw) - before.pose(yaw)
	if turn < 0 || turn > 0.101*pixels || after.pose(pitch) != before.pose(pitch) {
		t.Errorf("the view went from %s to %s", before.flag("--pose-4d"), after.flag("--pose-4d"))
	}
	g.quit()
}

func TestAKeyboardThatLacksABoundKey(t *testing.T) {
	d := newDesktop(t)
	testenv.Need(t, "xkbcomp")
	display := strings.TrimPrefix(d.display, "DISPLAY=")
	// E is the third key of its row. Under another name and with another letter, GLFW finds no code for it.
	keymap := tool(t, d.dir, "xkbcomp", "-w0", display, "-")
	keymap = regexp.MustCompile(`\be,\s+E\b`).ReplaceAllString(strings.ReplaceAll(keymap, "<AD03>", "<ODD>"), "thorn, THORN")
	write(t, d.dir, "odd.xkb", keymap)
	tool(t, d.dir, "xkbcomp", "-w0", "odd.xkb", display)
	d.start("--world ball --resolution 8").quit()
}
