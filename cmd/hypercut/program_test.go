package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/hypercut/hypercut/internal/base/testenv"
)

// The test binary is also the program, so that these tests run the real thing without building it twice.
const asProgram = "HYPERCUT_TEST_AS_PROGRAM"

func init() {
	if os.Getenv(asProgram) != "" {
		runtime.LockOSThread()
		plantPanic()
		main()
	}
}

// slow leaves a test out of a short run, which keeps a quick cross-section.
func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is too slow for a short run")
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// program returns a command that runs hypercut in dir, with no display and no home but dir.
func program(t *testing.T, dir string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	check(t, err)
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), asProgram+"=1", "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME="+dir, "XDG_DATA_HOME="+dir)
	// It finds no sound device, unless the test gives it one.
	cmd.Env = append(cmd.Env, "PULSE_SERVER=unix:"+filepath.Join(dir, "none"), "ALSA_CONFIG_PATH="+filepath.Join(dir, "alsa.conf"))
	return cmd
}

// underLimit makes a command run with the limit that some flags of the shell's ulimit set.
func underLimit(cmd *exec.Cmd, flags string) {
	cmd.Path = "/bin/sh"
	cmd.Args = append([]string{"sh", "-c", "ulimit " + flags + `; exec "$@"`, "sh"}, cmd.Args...)
}

type outcome struct {
	code           int
	stdout, stderr string
}

func finish(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// attempt runs the program to its end, whether or not it succeeds.
func attempt(t *testing.T, dir, args string) outcome {
	t.Helper()
	return finish(t, program(t, dir, strings.Fields(args)...))
}

// run expects success, and returns the standard output.
func run(t *testing.T, dir, args string) string {
	t.Helper()
	o := attempt(t, dir, args)
	if strings.Contains(o.stderr, "OpenGL 4.1 is needed") {
		testenv.Lacks(t, errors.New(o.stderr))
	}
	if o.code != 0 {
		t.Fatalf("hypercut %s: exit %d: %s", args, o.code, o.stderr)
	}
	return o.stdout
}

func runJSON[T any](t *testing.T, args string) (v T) {
	t.Helper()
	out := run(t, t.TempDir(), args+" --json")
	check(t, json.Unmarshal([]byte(out), &v))
	return v
}

// refusal is some arguments, the exit code that they give, and words of the one line that says why.
type refusal struct {
	args  string
	code  int
	words []string
}

// wantOneLine expects an exit code, no output, and one line of log that has all of some words.
func (o outcome) wantOneLine(t *testing.T, code int, words ...string) {
	t.Helper()
	ok := o.code == code && o.stdout == "" && strings.Count(o.stderr, "\n") == 1
	for _, w := range words {
		ok = ok && strings.Contains(o.stderr, w)
	}
	if !ok {
		t.Errorf("want exit %d and one line with %q, got %+v", code, words, o)
	}
}

// quick is a small view that needs no search.
const quick = "--pose-4d 172.5,74,108.5,0.5,10,-35 --slice-tilt 0.6 --slice-tilt-xw -0.75 --radius 2 --size 96x64 "

// nowhere spares a run the search for the spawn view.
const nowhere = "--pose-4d 0.5,100,0.5,0.5,0,0 --log-level warn "

func script(t *testing.T, dir, flags, text string) outcome {
	t.Helper()
	cmd := program(t, dir, strings.Fields(flags+" --script -")...)
	cmd.Stdin = strings.NewReader(text)
	return finish(t, cmd)
}

// tool runs another program, and returns all that it says.
func tool(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	testenv.Need(t, name)
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v: %s", name, args, err, out)
	}
	return string(out)
}

// patience is how long a test waits for the program before it calls it hung.
const patience = 2 * time.Minute

// linesOf reads a pipe of a command that has yet to start. The channel closes with the pipe.
func linesOf(t *testing.T, open func() (io.ReadCloser, error)) <-chan string {
	t.Helper()
	pipe, err := open()
	check(t, err)
	lines := make(chan string, 4096)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(pipe)
		for scanner.Scan() {
			lines <- scanner.Text()
		}
	}()
	return lines
}

// await returns the next line that has some text in it.
func await(t *testing.T, lines <-chan string, text string) string {
	t.Helper()
	var seen []string
	deadline := time.After(patience)
	for {
		select {
		case line, ok := <-lines:
			if !ok {
				t.Fatalf("it ended without saying %q: %q", text, seen)
			}
			if strings.Contains(line, text) {
				return line
			}
			seen = append(seen, line)
		case <-deadline:
			t.Fatalf("it never said %q: %q", text, seen)
		}
	}
}
