package main

import (
	"cmp"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

// spots are where things are in a window of the usual size.
var spots = map[string]image.Point{
	"Explore": {800, 422}, "Worlds": {245, 228}, "Settings": {245, 345}, "Quit": {245, 620},
	"New flat world": {700, 143}, "Yours": {915, 101}, "Shapes": {990, 101}, "the newest save": {430, 260}, "120-cell": {450, 245},
	"48 cells": {398, 170}, "Keys": {1065, 101}, "Travel kata": {900, 306},

	"Around me": {1057, 109}, "Sealed?": {1122, 143}, "Block": {1140, 401},
	"Fill": {1035, 435}, "Hollow": {1122, 435}, "Clear": {1210, 435},
	"higher": {1142, 239}, "taller": {1242, 239}, "kata": {1022, 307},
	"brick": {370, 233}, "glass": {428, 233}, "lamp": {487, 291},
	"a wall": {700, 250}, "more of it": {900, 340}, "high on it": {600, 40}, "the floor": {520, 560}, "more floor": {640, 560},

	"Vertex": {1022, 211}, "Picture": {1057, 280},
}

// click clicks on some spots, with commas between their names, and returns how many.
func (g *game) click(names string) (count int) {
	for name := range strings.SplitSeq(names, ", ") {
		at, ok := spots[name]
		if !ok {
			g.Fatalf("there is no spot %q", name)
		}
		g.xdo("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y), "click", "1")
		count++
	}
	return count
}

// open presses a key, and waits until the screen that it opens has freed the mouse.
func (g *game) open(key string) {
	g.xdo("key", key)
	g.snap()
	g.snap()
}

func TestAPlayerWithNoTerminalBuildsAHouseSavesAFigureAndComesBack(t *testing.T) {
	d := newDesktopOf(t, "1280x720")
	settings := filepath.Join(d.dir, "hypercut", "settings.toml")
	check(t, os.MkdirAll(filepath.Dir(settings), 0o777))
	check(t, os.WriteFile(settings, []byte("# A slow machine.\nradius = 1 # for now\nquality = \"low\"\n"), 0o666))

	g := d.launch("", "seed 11")
	clicks := g.click("Explore")
	g.open("Escape")
	clicks += g.click("Worlds, New flat world")
	g.open("x")
	clicks += g.click("Around me, Block, brick, Hollow")
	clicks += g.click("Block, glass, a wall, more of it, Fill")
	clicks += g.click("Block, lamp, high on it, Fill, Sealed?")
	// A picture is of the saved world, which is then copied, since the window has it open.
	saved, err := os.ReadFile(g.snap().flag("--save"))
	check(t, cmp.Or(err, os.WriteFile(filepath.Join(d.dir, "sealed.hypercut"), saved, 0o666)))
	clicks += g.click("the floor, more floor, higher, taller, taller, kata, kata, kata, Clear, Sealed?")
	if clicks >= 30 {
		t.Errorf("the house took %d clicks", clicks)
	}

	g.xdo("key", "Escape")
	g.open("Escape")
	g.click("Settings, 48 cells, Keys, Travel kata")
	g.xdo("key", "o")
	house := g.snap()
	g.click("Worlds, Shapes, 120-cell")
	g.until("the 120-cell", func(c command) bool { return c.has("--world=120-cell") })
	g.click("Vertex")
	figure := g.snap()
	g.click("Picture")
	g.until("a picture", func(command) bool { return exists(filepath.Join(d.dir, "120-cell.png")) })
	g.xdo("key", "Escape")
	g.quit()

	g = d.launch("", "120-cell")
	wantSameFlags(t, figure, g.snap(), "--slice-tilt", "--slice-tilt-xw", "--pose-4d")
	g.open("Escape")
	g.click("Worlds, the newest save")
	back := g.until("the house", func(c command) bool { return c.has("--world=flat") })
	wantSameFlags(t, house, back, "--pose-4d", "--save")
	if back.flag("--radius") != "3" {
		t.Errorf("the radius is %s", back.flag("--radius"))
	}
	g.xdo("keydown", "o")
	g.until("the new key", func(c command) bool { return c.pose(hyper.W) < 0 })
	g.xdo("keyup", "o")
	g.quit()

	if text, _ := os.ReadFile(settings); !strings.HasPrefix(string(text), "# A slow machine.\nradius = 3 # for now\n") {
		t.Errorf("the settings are %s", text)
	}
	wantScript(t, d.dir, "sealed.hypercut", "get -4,65,1,0; get -4,67,3,0; get 4,65,0,0; sealed",
		"glass; lamp-orange; brick; sealed, with 980 cells inside")
	// A walker gets in through the door, and not beside it.
	wantScript(t, d.dir, back.flag("--save"),
		"sealed; goto -1.5,65.62,2.5,-6; mode walk; travel 6; sealed; goto 1.5,~,~,-6; travel 6; sealed",
		"leaks at -2,65,2,-3; leaks at -2,65,2,-3; open")
	run(t, d.dir, "--from 120-cell.png --shot-file again.png")
	wantSame(t, d.dir, "again.png", "120-cell.png")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func wantSameFlags(t *testing.T, before, after command, flags ...string) {
	t.Helper()
	for _, flag := range flags {
		if !before.has(flag) || before.flag(flag) != after.flag(flag) {
			t.Errorf("%s differs between %v and %v", flag, before, after)
		}
	}
}

// wantScript expects what some commands print with a save to start so. Semicolons stand for the ends of lines.
func wantScript(t *testing.T, dir, save, script, want string) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(dir, "visit.txt"), []byte(strings.ReplaceAll(script, "; ", "\n")), 0o666))
	got := finish(t, program(t, dir, "--save", save, "--script", "visit.txt"))
	if !strings.HasPrefix(got.stdout, strings.ReplaceAll(want, "; ", "\n")) {
		t.Errorf("%s: %+v", script, got)
	}
}
