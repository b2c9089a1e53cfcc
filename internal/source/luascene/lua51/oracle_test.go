package lua51

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/internal/base/testenv"
)

// harness runs a program on either interpreter, and returns what it passed to show and what it returned.
// The words of an error, an address and the sign of a zero or of a NaN may differ, so they are left out.
const harness = `
local program = ...
local lines = {}
local function text(v)
	if type(v) == "number" then
		return v ~= v and "NaN" or v == 0 and "0" or string.format("%.17g", v)
	elseif type(v) == "string" then
		return (string.format("%q", v):gsub("%c", function(c) return "\\" .. c:byte() end))
	end
	return type(v) == "boolean" and tostring(v) or type(v)
end
function show(...)
	local words = {}
	for i = 1, select("#", ...) do words[i] = text((select(i, ...))) end
	lines[#lines + 1] = table.concat(words, " ")
	return ...
end
local function report(ok, ...)
	if ok then show(...) else lines[#lines + 1] = "error" end
end
function try(...) report(pcall(...)) end
try(program)
return table.concat(lines, "; ")
`

// driver has the real interpreter run each program of its input, and write a line for each.
const driver = `
local harness, programs = io.read("*a"):match("^(%Z*)%z(.*)")
local run = loadstring(harness)
for program in programs:gmatch("(%Z*)%z") do
	local f = loadstring(program, "=test")
	print(f and run(f) or "syntax")
end
`

// runReal returns what each program gives in the real Lua 5.1.
func runReal(t *testing.T, programs []string) []string {
	t.Helper()
	testenv.Need(t, "lua5.1")
	command := exec.CommandContext(t.Context(), "lua5.1", "-e", driver)
	command.Stdin = strings.NewReader(harness + "\x00" + strings.Join(programs, "\x00") + "\x00")
	out, err := command.CombinedOutput()
	results := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
	if err != nil || len(results) != len(programs) {
		t.Fatalf("lua5.1 gives %d results for %d programs: %v: %s", len(results), len(programs), err, results[len(results)-1])
	}
	return results
}

// newRunner returns a function that says what a program gives here. The programs share an interpreter, as in runReal.
func newRunner(t *testing.T) func(program string) string {
	l := NewState()
	t.Cleanup(l.Close)
	run, err := Load(l, harness, "harness")
	if err != nil {
		t.Fatal(err)
	}
	return func(program string) string {
		f, err := Load(l, program, "test")
		if err != nil {
			return "syntax"
		}
		l.SetTop(0)
		push(l, run, f)
		if err := Call(l, 1); err != nil {
			return fmt.Sprint("the harness fails: ", err)
		}
		return lua.LVAsString(l.Get(1))
	}
}

// holdToReal fails unless some programs give the same in both interpreters.
func holdToReal(t *testing.T, programs []string) {
	t.Helper()
	want := runReal(t, programs)
	run := newRunner(t)
	failures := 0
	for i, program := range programs {
		if got := run(program); got != want[i] && failures < 10 {
			t.Errorf("%s\n gives %s\n   not %s", program, got, want[i])
			failures++
		}
	}
}

func TestAProtectedCallIsStoppedWithItsCaller(t *testing.T) {
	l := NewState()
	defer l.Close()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	l.SetContext(ctx)
	l.SetGlobal("stop", l.NewFunction(func(*lua.LState) int {
		stop()
		return 0
	}))
	f, err := Load(l, "while true do pcall(pcall, function() stop() while true do end end) end", "test")
	if err != nil {
		t.Fatal(err)
	}
	l.Push(f)
	if err := Call(l, 0); err == nil || !strings.Contains(err.Error(), context.Canceled.Error()) {
		t.Errorf("it gives %v", err)
	}
}
