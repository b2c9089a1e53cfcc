package main

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/testenv"
)

func TestADriverWithStrictlyGL41DrawsTheSame(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	const flags = quick + "--weather 0.4 --godrays 1 --wireframe --hud --validate --shot-file "
	run(t, dir, flags+"a.png")
	cmd := program(t, dir, strings.Fields(flags+"b.png --log-level debug")...)
	cmd.Env = append(cmd.Env, "MESA_GL_VERSION_OVERRIDE=4.1FC", "MESA_GLSL_VERSION_OVERRIDE=410", "MESA_EXTENSION_MAX_YEAR=2010")
	o := finish(t, cmd)
	// Only Mesa heeds those variables.
	ignored := strings.Contains(o.stderr, "Mesa") && !strings.Contains(o.stderr, `version="4.1`)
	if o.code != 0 || ignored {
		t.Fatal(o)
	}
	wantSame(t, dir, "a.png", "b.png")
}

func TestItStartsUnderWayland(t *testing.T) {
	slow(t)
	if runtime.GOOS != "linux" {
		t.Skip("Wayland is Linux's")
	}
	testenv.Need(t, "weston", "Xwayland")
	dir := t.TempDir()
	// A socket's path must be short.
	sockets, err := os.MkdirTemp("", "w")
	check(t, err)
	defer func() { _ = os.RemoveAll(sockets) }()
	// Xwayland's socket goes there, and only an X server would make the folder.
	if os.Mkdir("/tmp/.X11-unix", 0o777) == nil {
		_ = os.Chmod("/tmp/.X11-unix", 0o777|os.ModeSticky)
	}
	weston := exec.Command("weston", "--backend=headless-backend.so", "--socket=test", "--xwayland", "--no-config", "--idle-time=0")
	weston.Env = append(os.Environ(), "XDG_RUNTIME_DIR="+sockets)
	lines := linesOf(t, weston.StderrPipe)
	check(t, weston.Start())
	defer func() {
		_ = weston.Process.Signal(syscall.SIGTERM)
		_ = weston.Wait()
	}()
	words := strings.Fields(await(t, lines, "listening on display"))

	cmd := program(t, dir, strings.Fields(quick)...)
	cmd.Env = append(cmd.Env, "XDG_RUNTIME_DIR="+sockets, "WAYLAND_DISPLAY=test")
	finish(t, cmd).wantOneLine(t, 1, "Xwayland")

	cmd = program(t, dir, strings.Fields(quick+"--log-level debug")...)
	cmd.Env = append(cmd.Env, "XDG_RUNTIME_DIR="+sockets, "WAYLAND_DISPLAY=test", "DISPLAY="+words[len(words)-1])
	logs := linesOf(t, cmd.StderrPipe)
	check(t, cmd.Start())
	await(t, logs, "first frame")
	_ = cmd.Process.Signal(syscall.SIGTERM)
	for range logs {
		// The pipe must be read to its end before Wait closes it.
	}
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestLogsCanBeJSON(t *testing.T) {
	good := attempt(t, t.TempDir(), "--log-format json --seed 5 --radius 1 --export a.stl")
	bad := attempt(t, t.TempDir(), "--log-format json --world no.off --bench")
	type record struct {
		Level, Msg      string
		Seed, Triangles int
	}
	var records []record
	for line := range strings.Lines(good.stderr + bad.stderr) {
		var r record
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		records = append(records, r)
	}
	if len(records) != 3 || records[0].Seed != 5 || records[1].Triangles == 0 || records[2].Level != "ERROR" || bad.code != 1 {
		t.Errorf("%s%s", good.stderr, bad.stderr)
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
	in, err := cmd.StdinPipe()
	check(t, err)
	out := linesOf(t, cmd.StdoutPipe)
	logs := linesOf(t, cmd.StderrPipe)
	check(t, cmd.Start())
	_, err = io.WriteString(in, "turn zw 0.1\nset 1,99,1,1 gold\nwhere\n")
	check(t, err)
	await(t, out, "172.5")
	check(t, cmd.Process.Signal(syscall.SIGQUIT))
	await(t, logs, "crashed")
	view := strings.Fields(await(t, logs, "view:"))[2:]
	await(t, logs, "saved in w.hypercut")
	await(t, logs, "details:")
	_ = cmd.Wait()
	write(t, dir, "s.txt", "get 1,99,1,1\nwhere")
	got := run(t, dir, strings.Join(view, " ")+" --script s.txt")
	if cmd.ProcessState.ExitCode() != 1 || !strings.HasPrefix(got, "gold\n172.5 74 108.5 0.5 0.7") {
		t.Errorf("it exits with %d, and %v gives %q", cmd.ProcessState.ExitCode(), view, got)
	}
}
