package main

import (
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
)

// desktop is an X server of the test's own.
type desktop struct {
	*testing.T
	display, dir string
}

func newDesktop(t *testing.T) *desktop { return newDesktopOf(t, "1024x768") }

func newDesktopOf(t *testing.T, size string) *desktop {
	slow(t)
	if runtime.GOOS != "linux" {
		t.Skip("the window is driven through X11")
	}
	testenv.Need(t, "Xvfb", "xdotool")
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", size+"x24", "-nolisten", "tcp", "-noreset")
	lines := linesOf(t, server.StdoutPipe)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	return &desktop{T: t, display: "DISPLAY=:" + await(t, lines, ""), dir: t.TempDir()}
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

// start fixes the quality, or else the machine's speed could change it between two pictures.
func (d *desktop) start(flags string) *game {
	d.skipWelcome()
	return d.launch("--size 320x200 --radius 3 --quality low --log-level debug "+flags, "first frame")
}

// skipWelcome makes it seem that the program has been started before.
func (d *desktop) skipWelcome() {
	check(d.T, os.MkdirAll(filepath.Join(d.dir, "hypercut"), 0o777))
	write(d.T, d.dir, "hypercut/progress.json", `{"format": 1, "learnt": ["welcome"]}`)
}

// launch starts it with no other flags than some, and waits for a line of its log.
func (d *desktop) launch(flags, logged string) *game {
	g := &game{desktop: d, cmd: program(d.T, d.dir, strings.Fields(flags)...)}
	g.cmd.Env = append(g.cmd.Env, d.display)
	g.out = linesOf(d.T, g.cmd.StdoutPipe)
	g.logs = linesOf(d.T, g.cmd.StderrPipe)
	d.xdo("mousemove", "100", "100")
	check(d.T, g.cmd.Start())
	await(d.T, g.logs, logged)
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

func (c command) has(name string) bool { return slices.Contains(c, name) }

// picture returns the name of the picture that came with the command.
func (c command) picture() string { return c.flag("--shot-file") }

// pose returns one of the numbers of --pose-4d: a coordinate of the eye, or the yaw or the pitch.
func (c command) pose(field int) float64 { return c.number("--pose-4d", field) }

// These fields of a pose follow the four axes.
const yaw, pitch = 4, 5

// snap presses F12.
func (g *game) snap() command {
	g.Helper()
	g.xdo("key", "F12")
	return strings.Fields(await(g.T, g.out, "--shot-file"))
}

// wantFromToRepeat expects --from to make a command's picture again.
func (g *game) wantFromToRepeat(c command) {
	g.Helper()
	run(g.T, g.dir, "--shot-file again.png --from "+c.picture())
	wantSame(g.T, g.dir, "again.png", c.picture())
}

// until presses F12 until the command that it prints passes a test.
func (g *game) until(what string, ok func(command) bool) command {
	g.Helper()
	start := time.Now()
	for {
		c := g.snap()
		if ok(c) {
			return c
		}
		if time.Since(start) > patience/4 {
			g.Fatalf("%s: the last picture was %v", what, c)
		}
		time.Sleep(100 * time.Millisecond)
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
	g.xdo("key", "Escape", "key", "Up", "key", "Return")
	for line := range g.logs {
		if strings.Contains(line, "error") && !strings.Contains(line, "there is no sound") || strings.HasPrefix(line, "ALSA") ||
			strings.Contains(line, "panic") {
			g.Errorf("it logged %q", line)
		}
	}
	if err := g.cmd.Wait(); err != nil {
		g.Errorf("after Quit: %v", err)
	}
}
