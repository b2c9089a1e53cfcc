package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/terrain4d"
)

// patience is how long a test waits for the window before it calls it hung.
const patience = 2 * time.Minute

// desktop is an X server of the test's own.
type desktop struct {
	*testing.T
	display, dir string
}

func newDesktop(t *testing.T) *desktop {
	if runtime.GOOS != "linux" {
		t.Skip("the window is driven through X11")
	}
	testenv.Need(t, "Xvfb", "xdotool")
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset")
	lines := linesOf(t, server.StdoutPipe)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	return &desktop{t, "DISPLAY=:" + await(t, lines, ""), t.TempDir()}
}

func linesOf(t *testing.T, open func() (io.ReadCloser, error)) <-chan string {
	pipe, err := open()
	if err != nil {
		t.Fatal(err)
	}
	lines := make(chan string, 4096)
	go func() {
		defer close(lines)
		for s := bufio.NewScanner(pipe); s.Scan(); {
			lines <- s.Text()
		}
	}()
	return lines
}

// await returns the next line that has some text in it.
func await(t *testing.T, lines <-chan string, text string) string {
	t.Helper()
	var seen []string
	for deadline := time.After(patience); ; {
		select {
		case line, ok := <-lines:
			if !ok {
				t.Fatalf("it ended without saying %q: %q", text, seen)
			}
			if seen = append(seen, line); strings.Contains(line, text) {
				return line
			}
		case <-deadline:
			t.Fatalf("it never said %q: %q", text, seen)
		}
	}
}

func (d *desktop) xdo(args ...string) string {
	d.Helper()
	cmd := exec.CommandContext(d.Context(), "xdotool", args...)
	cmd.Env = append(os.Environ(), d.display)
	out, err := cmd.CombinedOutput()
	if err != nil {
		d.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// game is hypercut in a window.
type game struct {
	*desktop
	cmd       *exec.Cmd
	id        string
	out, logs <-chan string
}

func (d *desktop) start(flags string) *game {
	g := &game{desktop: d, cmd: program(d.T, d.dir, strings.Fields("--size 320x200 --radius 3 --log-level debug "+flags)...)}
	g.cmd.Env = append(g.cmd.Env, d.display)
	g.out, g.logs = linesOf(d.T, g.cmd.StdoutPipe), linesOf(d.T, g.cmd.StderrPipe)
	d.xdo("mousemove", "100", "100")
	if err := g.cmd.Start(); err != nil {
		d.Fatal(err)
	}
	await(d.T, g.logs, "Scroll to turn")
	g.id = d.xdo("search", "--name", "^hypercut")
	return g
}

// command is what F12 prints.
type command []string

func (c command) flag(name string) string { return c[slices.Index(c, name)+1] }

func (c command) number(name string, field int) float64 {
	v, _ := strconv.ParseFloat(strings.Split(c.flag(name), ",")[field], 64)
	return v
}

// until presses F12 until the command that it prints passes a test.
func (g *game) until(what string, ok func(command) bool) command {
	g.Helper()
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		g.xdo("key", "F12")
		c := command(strings.Fields(await(g.T, g.out, "--shot-file")))
		if ok(c) {
			return c
		}
		if time.Since(start) > patience/4 {
			g.Fatalf("%s: the last picture was %v", what, c)
		}
	}
}

// nudge moves the mouse five times. The first moves after a capture may be dropped, by the server or on purpose.
func (g *game) nudge(x, y int) {
	for range 5 {
		g.xdo("mousemove_relative", "--", strconv.Itoa(x), strconv.Itoa(y))
	}
}

func (g *game) console(line string) {
	g.xdo("key", "slash", "type", "--delay", "4", line)
	g.xdo("key", "Return", "key", "Escape")
}

func (g *game) quit() {
	g.Helper()
	g.xdo("key", "Escape", "key", "Escape")
	for line := range g.logs {
		if strings.Contains(line, "error") || strings.Contains(line, "panic") {
			g.Errorf("it logged %q", line)
		}
	}
	if err := g.cmd.Wait(); err != nil {
		g.Errorf("after Esc, Esc: %v", err)
	}
}

func TestTheRealWindow(t *testing.T) {
	g := newDesktop(t).start("--pose-4d -40.5,150,7.25,-3,30,-50 --slice-tilt 0.45 --slice-tilt-xw -0.3")
	// Back in the air where it began, with the day stopped, so that the same pose is the same picture.
	g.xdo("key", "f", "key", "t")
	g.console("goto -40.5,150,7.25,-3")
	first := g.until("the start", func(c command) bool { return c.number("--pose-4d", 1) == 150 })
	near := func(name string, want float64) func(command) bool {
		return func(c command) bool { return c.number(name, 0) > want-1e-8 && c.number(name, 0) < want+1e-8 }
	}

	g.xdo("click", "--repeat", "2", "--delay", "300", "4")
	if c := g.until("two notches", near("--slice-tilt", 0.48)); c.flag("--pose-4d") != first.flag("--pose-4d") {
		t.Errorf("the wheel moved the eye: %v", c)
	}
	g.xdo("click", "--repeat", "2", "--delay", "300", "5")
	back := g.until("two notches back", func(c command) bool { return slices.Equal(c[:len(c)-1], first[:len(first)-1]) })
	if !bytes.Equal(read(t, g.dir, back.flag("--shot-file")), read(t, g.dir, first.flag("--shot-file"))) {
		t.Error("turning back gave another picture")
	}
	g.xdo("keydown", "Shift_L", "click", "4", "keyup", "Shift_L")
	g.until("Shift + wheel", near("--slice-tilt-xw", -0.285))

	g.xdo("key", "p")
	g.until("P", func(c command) bool { return slices.Contains(c, "--cubes") })
	g.xdo("key", "p", "keydown", "e")
	g.until("E", func(c command) bool { return c.number("--pose-4d", 3) > -2 && !slices.Contains(c, "--cubes") })
	g.xdo("keyup", "e")
	g.nudge(20, 0)
	g.until("the mouse", func(c command) bool { return c.number("--pose-4d", 4) > 32 })
	g.xdo("keydown", "m")
	g.nudge(0, -25)
	g.xdo("keyup", "m")
	g.until("M", func(c command) bool { return c.number("--slice-tilt", 0) > 0.55 })

	g.xdo("windowsize", g.id, "501", "303")
	last := g.until("the resize", func(c command) bool { return c.flag("--size") == "501x303" })
	again := t.TempDir()
	run(t, again, strings.Join(last[1:], " "))
	if name := last.flag("--shot-file"); !bytes.Equal(read(t, again, name), read(t, g.dir, name)) {
		t.Errorf("%v does not give the same picture", last)
	}

	g.xdo("keydown", "Up")
	turning := g.until("mid-turn", func(c command) bool { return c.number("--slice-tilt", 0) > last.number("--slice-tilt", 0) })
	g.xdo("keyup", "Up")
	run(t, g.dir, "--shot-file again.png --from "+turning.flag("--shot-file"))
	wantSame(t, g.dir, "again.png", turning.flag("--shot-file"), true)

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
	g.until("landing", func(c command) bool { return c.number("--pose-4d", 1) == 186.62 })
	g.xdo("keydown", "w")
	g.until("walking", func(c command) bool { return c.number("--pose-4d", 0) > 1.5 })
	g.xdo("keyup", "w", "click", "4")
	g.until("the wheel", func(c command) bool { return c.flag("--slice-tilt") == "0.465" })

	// The settings reload, and F is then the key that places.
	if err := os.WriteFile(filepath.Join(d.dir, "hypercut", "settings.toml"), []byte("FOV = 80\r\n[keys]\r\nuse = ['f', 'mouse-right']"), 0o600); err != nil {
		t.Fatal(err)
	}
	await(t, g.logs, "Settings reloaded")
	g.xdo("key", "8", "click", "3", "click", "1", "key", "z", "key", "5", "key", "f", "key", "z", "key", "y")
	left := g.until("the settings", func(c command) bool { return slices.Contains(c, "--fov") })
	// The window has the save open, and a picture of it can still be made again.
	run(t, d.dir, "--shot-file again.png --from "+left.flag("--shot-file"))
	wantSame(t, d.dir, "again.png", left.flag("--shot-file"), true)
	g.quit()

	g = d.start("")
	back := g.until("resuming", func(command) bool { return true })
	g.quit()
	if back.number("--pose-4d", 0)-left.number("--pose-4d", 0) > 0.01 || back.flag("--slice-tilt") != "0.465" || back.number("--pose-4d", 1) != 186.62 {
		t.Errorf("it left at %v and came back at %v", left, back)
	}
	run(t, d.dir, "--save hypercut/seed-11.hypercut --dump-cells -20,185,-20,-20,20,190,20,20 --dump-file c.npy")
	cells := array(t, read(t, d.dir, "c.npy"), "|u1", "40, 5, 40, 40")
	if bytes.Count(cells, []byte{byte(terrain4d.Glow)}) != 1 || bytes.Count(cells, []byte{byte(terrain4d.Wood)}) != 1 {
		t.Error("the glow and the wood that were placed are not both there")
	}
}
