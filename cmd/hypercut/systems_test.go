package main

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/testenv"
)

func TestADriverWithStrictlyGL41DrawsTheSame(t *testing.T) {
	dir, flags := t.TempDir(), quick+"--weather 0.4 --godrays 1 --wireframe --hud --validate --shot-file "
	run(t, dir, flags+"a.png")
	cmd := program(t, dir, strings.Fields(flags+"b.png --log-level debug")...)
	cmd.Env = append(cmd.Env, "MESA_GL_VERSION_OVERRIDE=4.1FC", "MESA_GLSL_VERSION_OVERRIDE=410", "MESA_EXTENSION_MAX_YEAR=2010")
	if o := finish(t, cmd); o.code != 0 || strings.Contains(o.stderr, "Mesa") && !strings.Contains(o.stderr, `version="4.1`) {
		t.Fatal(o)
	}
	wantSame(t, dir, "a.png", "b.png", true)
}

func TestCapturingTheMouseDoesNotTurnTheView(t *testing.T) {
	g := newDesktop(t).start("--world flat")
	g.xdo("key", "Tab")
	before := g.until("the start", func(command) bool { return true })
	g.xdo("mousemove", "5", "190", "mousemove", "300", "8", "key", "Tab")
	g.until("the capture", func(command) bool { return true })
	g.xdo("mousemove_relative", "1", "0", "mousemove_relative", "1", "0", "mousemove_relative", "1", "0")
	after := g.until("the mouse", func(c command) bool { return c.number("--pose-4d", 4) != before.number("--pose-4d", 4) })
	if yaw := after.number("--pose-4d", 4) - before.number("--pose-4d", 4); yaw < 0 || yaw > 0.31 || after.number("--pose-4d", 5) != before.number("--pose-4d", 5) {
		t.Errorf("the view went from %s to %s", before.flag("--pose-4d"), after.flag("--pose-4d"))
	}
	g.quit()
}

func TestItStartsUnderWayland(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("Wayland is Linux's")
	}
	testenv.Need(t, "weston", "Xwayland")
	dir := t.TempDir()
	// A socket's path must be short.
	sockets, err := os.MkdirTemp("", "w")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(sockets) }()
	// Xwayland's socket goes there, and only an X server would make the folder.
	if os.Mkdir("/tmp/.X11-unix", 0o777) == nil {
		_ = os.Chmod("/tmp/.X11-unix", 0o777|os.ModeSticky)
	}
	weston := exec.Command("weston", "--backend=headless-backend.so", "--socket=test", "--xwayland", "--no-config", "--idle-time=0")
	weston.Env = append(os.Environ(), "XDG_RUNTIME_DIR="+sockets)
	lines := linesOf(t, weston.StderrPipe)
	if err := weston.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = weston.Process.Signal(syscall.SIGTERM), weston.Wait() }()
	words := strings.Fields(await(t, lines, "listening on display"))

	cmd := program(t, dir, strings.Fields(quick)...)
	cmd.Env = append(cmd.Env, "XDG_RUNTIME_DIR="+sockets, "WAYLAND_DISPLAY=test")
	finish(t, cmd).wantOneLine(t, 1, "Xwayland")

	cmd = program(t, dir, strings.Fields(quick+"--log-level debug")...)
	cmd.Env = append(cmd.Env, "XDG_RUNTIME_DIR="+sockets, "WAYLAND_DISPLAY=test", "DISPLAY="+words[len(words)-1])
	logs := linesOf(t, cmd.StderrPipe)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	await(t, logs, "first frame")
	_ = cmd.Process.Signal(syscall.SIGTERM)
	for range logs {
	}
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestAShortSoakHoldsLevel(t *testing.T) {
	got := runJSON[struct {
		Frames, Edits int
		Goroutines    []int
		Objects       []int `json:"gl_objects"`
	}](t, "--bench-soak 20 --size 64x36 --radius 1 --threads 2")
	// The quality decides how many targets there are, and cube mode how many workers.
	if got.Frames < 20 || slices.Max(got.Goroutines) > 20 || slices.Max(got.Objects) > 90 || slices.Max(got.Objects) < 20 {
		t.Errorf("%+v", got)
	}
}

func TestLogsCanBeJSON(t *testing.T) {
	o := finish(t, program(t, t.TempDir(), strings.Fields("--log-format json --seed 5 --radius 1 --export a.stl")...))
	bad := finish(t, program(t, t.TempDir(), strings.Fields("--log-format json --world no.off --bench")...))
	var records []struct {
		Level, Msg      string
		Seed, Triangles int
	}
	if err := json.Unmarshal([]byte("["+strings.ReplaceAll(strings.TrimSpace(o.stderr+bad.stderr), "\n", ",")+"]"), &records); err != nil ||
		len(records) != 3 || records[0].Seed != 5 || records[1].Triangles == 0 || records[2].Level != "ERROR" || bad.code != 1 {
		t.Errorf("%v: %s%s", err, o.stderr, bad.stderr)
	}
}

// plantPanic makes the program, as the tests run it, fail on a goroutine of its own when it is sent SIGQUIT.
func plantPanic() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGQUIT)
	go crash.Guarded(func() { panic(<-signals) })()
}

func TestAPanicSavesTheEditsAndGivesACommandThatWorks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs signals")
	}
	dir := t.TempDir()
	cmd := program(t, dir, strings.Fields(quick+"--save w.hypercut --script -")...)
	script, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	logs := linesOf(t, cmd.StderrPipe)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = script.Write([]byte("turn zw 0.1\nset 1,99,1,1 gold\nwhere\n"))
	_, _ = bufio.NewReader(out).ReadString('\n')
	_ = cmd.Process.Signal(syscall.SIGQUIT)
	await(t, logs, "crashed")
	view := strings.Fields(await(t, logs, "view:"))[2:]
	await(t, logs, "saved in w.hypercut")
	await(t, logs, "details:")
	_ = cmd.Wait()
	write(t, dir, "s.txt", "get 1,99,1,1\nwhere")
	if got := run(t, dir, strings.Join(view, " ")+" --script s.txt"); cmd.ProcessState.ExitCode() != 1 || !strings.HasPrefix(got, "gold\n172.5 74 108.5 0.5 0.7") {
		t.Errorf("it exits with %d, and %v gives %q", cmd.ProcessState.ExitCode(), view, got)
	}
}
