package luascene

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	for line, want := range map[string]string{
		"x = = 1":                              `near "="`,
		"break":                                "no loop to break",
		"error('two\\nlines')":                 "two lines",
		"ball(0)":                              "0 is not between 0.01 and 2048",
		"ball(0/0)":                            "is not between",
		"ball(2048.5)":                         "is not between",
		"ball(1, 2)":                           "there are too many",
		"box(1, 2)":                            "bad argument #3",
		"sphrinder(1, 2)":                      `there is no function "sphrinder"; the nearest is spherinder`,
		"box(1):mov(1)":                        `there is no method "mov"; the nearest is move`,
		"box(1):move(1, 2, 3)":                 "number expected",
		"box(1):move(0, 0, 0, -1000001)":       "is not between -1000000 and 1000000",
		"box(1):scale(0)":                      "is not between 0.001 and 1000",
		"box(2048):scale(1000):scale(2)":       "more than 2000000 cells from the origin",
		"box(1):turn('x', 1)":                  "a plane is two of",
		"box(1):turn('xyz', 1)":                "a plane is two of",
		"box(1):turn('xq', 1)":                 "a plane is two of",
		"box(1):paint('gild')":                 "the nearest is gold",
		"box(1):paint(2.5)":                    "there is no block 2.5",
		"box(1):paint(-1)":                     "there is no block -1",
		"box(1):paint(212)":                    "there is no block 212",
		"box(1):paint(255)":                    "there is no block 255",
		"union()":                              "a shape is expected, not nil",
		"union{}":                              "a list of shapes is expected",
		"difference{box(1), 2}":                "a list of shapes is expected",
		"union{a = box(1), box(2)}":            `the key "a" is not in the list`,
		"intersection{[0] = box(1), box(2)}":   `the key "0" is not in the list`,
		"difference{box(2), holes = {box(1)}}": `the key "holes" is not in the list`,
		"place(1, 0, 0, 0, 0)":                 "a shape is expected, not number",
		"ground(0, 0, 1e7)":                    "is not between",
		"formula(1, 2, print)":                 "formula takes one side or four",
		"formula(67, print)":                   "the formulas have 20151121 cells",
		"formula(2, print) formula(2000, 100, 10, 10, print)": "the formulas have 20000016 cells",
		"formula(1, function() return 'none' end)":            `there is no block "none"`,
		"block('a b', '#000000')":                             "one word",
		"block('Stone', '#000000')":                           "of that name already",
		"block('a', '#fff')":                                  "a colour is like",
		"block('a', '#000000', 'yellow')":                     "a colour is like",
		"math.random(2, 1)":                                   "the interval is empty",

		"for i = 1, 44 do block('b' .. i, '#000000') end":   "at most 43 blocks",
		"s = box(1) for i = 1, 15 do s = s + s end":         "at most 20000 parts",
		"s = box(1) for i = 1, 20000 do s = s:paint(2) end": "at most 20000 parts",
		"for i = 1, 20001 do place(box(1), 0, 0, 0, 0) end": "at most 20000 parts",
		"local function f() return 1 + f() end f()":         "stack overflow",
	} {
		failure := try(t, "#!/usr/bin/env hypercut\n-- A comment.\n"+line).Failure
		if !strings.HasPrefix(failure, "line 3: ") || !strings.Contains(failure, want) || strings.Contains(failure, "\n") {
			t.Errorf("%s gives %q, not %q at line 3", line, failure, want)
		}
	}
}

func TestAScriptMustMakeOneKindOfScene(t *testing.T) {
	for script, want := range map[string]string{
		"":                      "shows nothing",
		"return 1":              "shows nothing",
		"return box(1), box(2)": "more than one shape",
		"return box(":           "at the end of the script",
		"place(box(1), 0, 0, 0, 0) return box(1)":           "do one",
		"for i = 1, 10000 do place(box(1), 0, 0, 0, 0) end": "at most 20000 parts",
	} {
		failure := try(t, script).Failure
		if !strings.Contains(failure, want) {
			t.Errorf("%q gives %q, not %q", script, failure, want)
		}
	}
}

func TestAScriptHasOnlyTheSafeGlobals(t *testing.T) {
	want := strings.Fields(`_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal rawget rawset select
		setmetatable string table tonumber tostring type unpack xpcall`)
	got := mustRun(t, "for name in pairs(_G) do print(name) end return box(1)").Printed
	got = slices.DeleteFunc(got, func(name string) bool { return slices.Contains(Names(), name) })
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("the globals are %v", got)
	}
	for _, name := range strings.Fields("io os debug package require dofile loadfile load loadstring") {
		failure := try(t, "local x = "+name+" 'io'").Failure
		if !strings.HasPrefix(failure, "line 1: "+name+" is not available") {
			t.Errorf("%s gives %q", name, failure)
		}
	}
}

func TestTheStopwatchAllowsMoreTimeWhileFormulasAdvance(t *testing.T) {
	start := time.Unix(0, 0)
	idle := newStopwatch(start)
	if idle.check(start.Add(3*time.Second)) != nil || !errors.Is(idle.check(start.Add(3001*time.Millisecond)), errScriptTime) {
		t.Error("a script is not stopped just after 3 s")
	}
	busy := newStopwatch(start)
	for seconds := range time.Duration(32) {
		busy.calls.Add(1)
		err := busy.check(start.Add(seconds * time.Second))
		if seconds <= 30 && err != nil || seconds > 30 && !errors.Is(err, errTotalTime) {
			t.Errorf("after %d s of formulas: %v", seconds, err)
		}
	}
}

func TestAStoppedScriptSaysWhereAndWhy(t *testing.T) {
	ctx, stop := context.WithCancelCause(t.Context())
	stop(errScriptTime)
	failure := evaluate(ctx, request{Script: "\nwhile true do end"}, new(atomic.Int64)).Failure
	if failure != "line 2: "+errScriptTime.Error() {
		t.Errorf("it says %q", failure)
	}
}

func TestEachCallOfAFormulaCountsAsProgress(t *testing.T) {
	var calls atomic.Int64
	evaluate(t.Context(), request{Script: "return formula(1, 2, 3, 5, function() end)"}, &calls)
	if calls.Load() != 30 {
		t.Errorf("%d calls were counted", calls.Load())
	}
}

func TestRunGivesTheSameSceneForTheSameSeed(t *testing.T) {
	const script = `local b = block("jade", "#30a070")
		place(formula(3, function() return math.random() < 0.5 and b end) - ball(1):turn("yw", 10), 90, ground(90, 0, 0), 0, 0)`
	want := mustRun(t, script).Scene
	for _, other := range []uint32{seed, seed + 1} {
		got, err := Run(script, other)
		if err != nil {
			t.Fatal(err)
		}
		if reflect.DeepEqual(*got, want) != (other == seed) {
			t.Errorf("with seed %d the scene is at %v, and with %d at %v", other, got.Shape.Low, seed, want.Shape.Low)
		}
	}
	_, err := Run("\nerror('no')", seed)
	if err == nil || err.Error() != "line 2: no" {
		t.Errorf("a failure comes back as %v", err)
	}
}

func TestAScriptThatHoardsMemoryIsStopped(t *testing.T) {
	_, err := Run("t = {} for i = 1, 4000 do t[i] = ('x'):rep(2^18) end return box(1)", seed)
	if err == nil || !strings.Contains(err.Error(), "more than 256 MB of memory") {
		t.Errorf("a gigabyte gives %v", err)
	}
}

func TestAListMayHaveKeysThatLoseNoShape(t *testing.T) {
	mustRun(t, "local body = box(2) return union{body, ball(1), n = 2, name = 'a', main = body}")
}
