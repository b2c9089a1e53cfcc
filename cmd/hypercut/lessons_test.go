package main

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

// ownMoves matches a line that keys, the wheel or the mouse could make.
var ownMoves = regexp.MustCompile(`^(hold (forward|back|left|right|ana|kata) [\d.]+|wait [\d.]+|look \S+|turn zw \S+|use|strike 1 \d+)$`)

func solutionOf(t *testing.T, name string) string {
	t.Helper()
	text := string(read(t, "testdata/lessons", name+".txt"))
	for line := range strings.Lines(text) {
		if !ownMoves.MatchString(strings.TrimSpace(line)) {
			t.Fatalf("%q is no move of a player's", line)
		}
	}
	return text
}

func lessonNames(t *testing.T) (names []string) {
	for line := range strings.Lines(run(t, t.TempDir(), "--list-lessons")) {
		names = append(names, strings.Fields(line)[0])
	}
	if len(names) < 12 {
		t.Fatalf("the lessons are %v", names)
	}
	return names
}

func TestEachLessonIsSolvedOnlyWithItsMovesInTheExtraDimension(t *testing.T) {
	travels, turns := regexp.MustCompile(`hold (ana|kata)`), regexp.MustCompile(`turn zw \S+`)
	for _, name := range lessonNames(t) {
		t.Run(name, func(t *testing.T) {
			solution := solutionOf(t, name)
			flat := turns.ReplaceAllString(travels.ReplaceAllString(solution, "wait"), "")
			// Each try starts from a restart, which must take back all that the one before did.
			tries := []string{"wait 20", flat, solution, "", solution}
			got := script(t, t.TempDir(), "--log-level warn --lesson "+name, strings.Join(tries, "\nlesson\nrestart\n")+"lesson\nhint")
			const want = "unsolved\nunsolved\nsolved\nunsolved\nsolved\nHint 1 of"
			if !strings.HasPrefix(got.stdout, want) || strings.Contains(got.stdout, "{") || got.stderr != "" {
				t.Errorf("%+v", got)
			}
		})
	}
}

func TestALessonCannotBeSkipped(t *testing.T) {
	dir := t.TempDir()
	for _, line := range []string{
		"mode fly", "flight", "goto 0,65.62,13,0.5", "goto home", "turn yw 5deg", "turn zw 5deg", "normal 0,0,1,0", "place stone",
		"fill -2,64,8,0 2,68,9,1 air", "select 0,64,8,0 1,65,9,1", "move 1 0,65,1,0.5", "spawn box 0,65,6,0.5", "editor", "load", "cubes",
		"shape cubes", "toy-box", "break-ana", "undo", "grab 1",
	} {
		script(t, dir, "--log-level warn --lesson wall", line).wantOneLine(t, 1, "lesson")
	}
	script(t, dir, "--log-level warn --lesson bridge", "travel 3").wantOneLine(t, 1, "without travel")
	script(t, dir, "--log-level warn --lesson bridge", "turn yw 5deg").wantOneLine(t, 1, "no flight")
	script(t, dir, "--log-level warn --lesson flat-turn", "turn xw 5deg").wantOneLine(t, 1, "flat creature")
	script(t, dir, "--log-level warn --lesson wall --save a.hypercut", "").wantOneLine(t, 2, "--save")
	script(t, dir, "--lesson wall --slice-w 4", "").wantOneLine(t, 2, "--slice-w")
	script(t, dir, "--lesson wal", "").wantOneLine(t, 2, "nearest is wall")
	script(t, dir, "--log-level warn --world flat", "lesson").wantOneLine(t, 1, "no lesson")
	for flags, moves := range map[string]string{
		"wall":                               "hold forward 2\nbreak\nbreak\nuse\nhold turn-yw+turn-zw+up 1\nhold forward+up+sprint 6",
		"wall --pose-4d 0,65.62,12,0.5,90,0": "hold forward 0.3",
		"flatland":                           "look 90,0\nhold right+up+sprint+turn-zw 8",
		"bridge":                             "hold forward+up+sprint+kata 9",
		"rings":                              "hold left+sprint 2\nhold back+sprint 2\nhold right+sprint 4\nhold forward+sprint 4",
		"maze":                               "look 135,0\nhold forward+up+ana 3\nhold forward+up+kata 3\nhold forward+up 3",
	} {
		if got := script(t, dir, "--lesson "+flags, moves+"\nlesson"); got.stdout != "unsolved\n" {
			t.Errorf("%s: %+v", flags, got)
		}
	}
	wantOnly(t, dir)
}

func TestAPlayerWhoStraysComesBack(t *testing.T) {
	for flags, c := range map[string]struct{ moves, eye string }{
		"flat-turn": {"hold left+sprint+up 1.6\nwait 2", "0.5 65.62 -7."},
		"bridge":    {"hold forward 1.6\nwait 2", "0 65.62 -0.5"},
		"golf":      {"look 90,45\nstrike 1 30\nwait 3", "0 65.62 0.4"},
		"seal":      {"look 90,-89\nbreak\nwait 1\nbreak\nwait 1\nbreak\nwait 3", "-0.5 62.62 0.5 0.5 "},
	} {
		if got := script(t, t.TempDir(), "--lesson "+flags, c.moves+"\nwhere"); !strings.HasPrefix(got.stdout, c.eye) {
			t.Errorf("%s: %+v", flags, got)
		}
	}
}

func TestAPictureOfALessonIsMadeAgain(t *testing.T) {
	slow(t)
	for name, moves := range map[string]string{"flat-turn": "turn zw 20deg\nhold right 1\nhint", "seal": solutionOf(t, "seal")} {
		dir := t.TempDir()
		if got := script(t, dir, "--lesson "+name+" --hud --radius 3 --size 320x180 --shot-file a.png", moves); got.code != 0 {
			t.Fatalf("%+v", got)
		}
		run(t, dir, "--from a.png --shot-file b.png")
		wantSame(t, dir, "a.png", "b.png")
	}
}

func TestTheManualsOwnLessonIsPlayed(t *testing.T) {
	dir := t.TempDir()
	_, text, _ := strings.Cut(string(read(t, "../../docs", "writing-lessons.md")), "```lua\n")
	text, _, _ = strings.Cut(text, "```")
	write(t, dir, "mine.lua", text)
	if got := script(t, dir, "--lesson mine.lua", "hold forward 1.7\nlesson\nhold kata 0.9\nlesson"); got.stdout != "unsolved\nsolved\n" {
		t.Errorf("%+v", got)
	}
	for mistake, said := range map[[2]string]string{
		{`"travel"`, `"travle"`}: "offers", {"moral =", "morale ="}: "morale", {"title =", "-- "}: "title", {`"garden"`, `"io"`}: "garden",
		{`{ "travel" }`, `"travel"`}: "list", {`"brick"`, `"brik"`}: "line 12", {"-1, -1, 7", "2, -1, 7"}: "low corner",
	} {
		write(t, dir, "bad.lua", strings.Replace(text, mistake[0], mistake[1], 1))
		script(t, dir, "--lesson bad.lua", "").wantOneLine(t, 1, said)
	}
}

func TestAFirstStartLeadsThroughALessonAndKeepsTheProgress(t *testing.T) {
	d := newDesktop(t)
	const flags = "--size 480x270 --radius 3 --quality low --log-level debug"
	g := d.launch(flags, "there is no sound")
	g.xdo("key", "Return")
	await(t, g.logs, "A flat creature")
	hold := func(key string, until func(command) bool) {
		g.xdo("keydown", key)
		g.until(key, until)
		g.xdo("keyup", key)
	}
	// Walls and hedges stop each of these, so it does not matter how slow the frames are.
	hold("d", func(c command) bool { return c.pose(hyper.Z) > -1.5 })
	g.console("travel 4")
	hold("d", func(c command) bool { return c.pose(hyper.Z) > 9.5 })
	g.console("travel -4")
	progress := filepath.Join(d.dir, "hypercut", "progress.json")
	hold("a", func(command) bool {
		text, _ := os.ReadFile(progress)
		return strings.Contains(string(text), "lesson:flatland")
	})
	await(t, g.logs, "The lesson is solved")
	g.xdo("key", "Return")
	await(t, g.logs, "Round a wall")
	g.quit()
	// The next start goes back there, with no welcome in the way of the menu.
	d.launch(flags, "Round a wall").quit()
}

func TestAFlatCreaturesWorldShowsAtAnyRadiusAndOnAnUprightScreen(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	run(t, dir, "--lesson flatland --radius 1 --size 45x90 --depth-file a.npy")
	depths := make([]float32, 45*90)
	_, err := binary.Decode(array(t, read(t, dir, "a.npy"), "<f4", "90, 45"), binary.LittleEndian, depths)
	check(t, err)
	if middle := depths[33*45+22]; !(middle < 70) {
		t.Errorf("the middle of its world is %v cells away", middle)
	}
}
