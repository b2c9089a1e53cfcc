package lua51

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const recursion = "local function f(n) if n == 0 then return 0 end return 1 + f(n - 1) end "

// edgeCases are programs with what Lua 5.1 gives.
var edgeCases = map[string]string{
	`local a, b = 1, 2 a, b = b, a return a, b`:                                                     "2 1",
	`local t, i = {}, 1 i, t[i] = 2, "x" return t[1], t[2]`:                                         `"x" nil`,
	`local t, u = {}, {} local function f() t = u end t, t.x = 1, 2, f() return u.x`:                "2",
	`local a a, a = 1, 2 return a`:                                                                  "1",
	`local x = 1 x = (nil or 5) and x return x`:                                                     "1",
	`local x, t = 1, {} x = t.none and 2 return x`:                                                  "nil",
	`local function f(a) local b = 2 a = (math.abs(-7)) return a, b end return f(1)`:                "7 2",
	`local f = 1 local f = function() return f end return f()`:                                      "1",
	`local n = 0 local function up() n = n + 1 end pcall(error) up() return n`:                      "1",
	`local f pcall(function() local x = 5 f = function() return x end error() end) return f()`:      "5",
	`local f while true do do local x = 5 f = function() return x end break end end return f()`:     "5",
	`local n = 0 while true do if false then n = 9 end n = n + 1 if n > 2 then return n end end`:    "3",
	`local n = 0 repeat local x = false or n n = n + 1 until x > 1 return n`:                        "3",
	`local s = 0 for k in next, {4, 5} do s = s + k end return s`:                                   "3",
	`local s = 0 for i = "1", "3" do s = s + i end return s`:                                        "6",
	`local function f(...) return arg end local function g() return f(1, 2) end return g().n`:       "2",
	`return #{1, 2, x = unpack{7, 8, 9}}`:                                                           "2",
	`return #setmetatable({1}, {__len = function() return 9 end})`:                                  "1",
	`local t = {3, 1, 2} t[3] = nil table.sort(t) return unpack(t)`:                                 "1 3",
	`return "1" + setmetatable({}, {__add = function() return 5 end})`:                              "5",
	`local t = setmetatable({}, {__mod = select, __pow = rawequal}) return 1 % t, t ^ t`:            "table true",
	`local m = {__lt = function() return 1 end} local a = setmetatable({}, m) return a < a, a <= a`: "true false",
	`return tostring(setmetatable({}, {__tostring = function() return "t" end}))`:                   `"t"`,
	`local t = setmetatable({}, {__newindex = show}) t.a, t.b = 1, 2`:                               `table "b" 2; table "a" 1; `,
	`return select(2, pcall(function() error("100%") end))`:                                         `"test:1: 100%"`,
	"local function f() error('x', 2) end\nreturn select(2, pcall(function() f() end))":             `"test:2: x"`,
	`return pcall(error)`: "false nil",
	`return xpcall(function(...) return ... end, print, 1)`: "true",
	`return xpcall(error, error)`:                           `false "error in error handling"`,
	`local it = ("a b"):gmatch("%a") pcall(it) return it()`: `"b"`,

	`return tonumber("1e3"), tonumber("0x10"), tonumber("010"), tonumber("1_0"), tonumber("")`: "1000 16 10 nil nil",
	`return 0010, "010" ^ 2 / 10, 1e999, 0xffffffffffffffff`:                                   "10 10 inf 1.8446744073709552e+19",
	`return 1e`:                                                    "syntax",
	`return math.huge, -math.huge == -1/0`:                         "inf true",
	`return 1 % 0.1, -5 % 3, 5 % -3, 5 % 0`:                        "0 1 -1 NaN",
	`return 0.1 + 0.2 .. "", 1e15 .. "", 2^53 .. ""`:               `"0.3" "1e+15" "9.007199254741e+15"`,
	`return math.log10(1000), 27^(1/3), 1000^(1/3), 10^-2 == 0.01`: "3 3 9.9999999999999982 true",
	`return (-8)^(1/3), (-2)^3, (-2)^-11, 0^0, 0^-1`:               "NaN -8 -0.00048828125 1 inf",

	`local t, n = {1, 2, x = 3, y = 4}, 0 for k, v in pairs(t) do n = n + v if k == 2 then table.remove(t) end end return n`: "10",
	`local t, n = {1, 2, [0] = 3, [0.5] = 4}, 0 for k, v in pairs(t) do n = n + v t[k] = nil end return n, next(t)`:          "10 nil",

	`local m = {__eq = function() return 1 end} return setmetatable({}, m) == setmetatable({}, m)`: "true",
	`return getmetatable(setmetatable({}, {__metatable = 7})), ("x").__index`:                      "7 nil",
	`return pcall(setmetatable({}, {__call = function(_, x) return x end}), 4)`:                    "true 4",
	`return -setmetatable({}, {__unm = function() return 3 end}), -"2"`:                            "3 -2",
	`return (pcall(rawset, {}, 0/0, 1)), (pcall(function() return 1 < "2" end))`:                   "false false",
	`local n = 0 for i = 0, 1, 0.1 do n = n + 1 end return n`:                                      "11",

	recursion + "return f(16000)":                                                                 "16000",
	recursion + "return (pcall(f, 21000)), f(10)":                                                 "false 10",
	"local function f(n) if n == 0 then return 0 end return f(n - 1) end return f(30000)":         "0",
	"local function f(n) return n == 0 and 0 or 1 + select(2, pcall(f, n - 1)) end return f(150)": "150",
	"local function f() assert(pcall(f)) end f()":                                                 "error",
	"local t = {" + strings.Repeat("1, ", 50) + "x = 2, 3} return #t, t[1], t[51]":                "51 1 3",
	"local t = {" + strings.Repeat("1, ", 100) + "unpack{2, 3}} return #t, t[51], t[102]":         "102 1 3",
	"local t = {" + strings.Repeat("1, ", 50) + "x = math.abs(-2)} return #t, t[1]":               "50 1",
}

func TestEdgeCases(t *testing.T) {
	run := newRunner(t)
	for program, want := range edgeCases {
		if got := run(program); got != want {
			t.Errorf("%s gives %s, not %s", program, got, want)
		}
	}
}

func TestRealLuaAgreesOnTheEdgeCases(t *testing.T) {
	programs := slices.Sorted(maps.Keys(edgeCases))
	for i, got := range runReal(t, programs) {
		if want := edgeCases[programs[i]]; got != want {
			t.Errorf("%s gives %s, not %s", programs[i], got, want)
		}
	}
}

func TestWhatTheManualSaysDiffers(t *testing.T) {
	run := newRunner(t)
	for program, want := range map[string]string{
		`local n = 0 local function up() n = n + 1 end for i = 1, 3 do goto next ::next:: up() end return n`: "3",
		`local s = "" for k in pairs{"i", z = 1, a = 2, m = 3} do s = s .. k end return s`:                   `"1zam"`,
		`local t = {1} t[5] = 1 return #t`:                             "5",
		`local zero = 0 return 1 / (zero * -1), tostring(zero / zero)`: `inf "nan"`,
		recursion + "return f(19900)":                                  "19900",
	} {
		if got := run(program); got != want {
			t.Errorf("%s gives %s, not %s", program, got, want)
		}
	}
}

// C's functions are not always the nearest number either, so a few may differ.
func TestPowersAndLogarithmsAreAlmostAlwaysCs(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var programs []string
	var got []float64
	for range 500 {
		x := math.Exp(rng.NormFloat64())
		y := rng.Float64()*40 - 20
		programs = append(programs, fmt.Sprintf("return %v ^ %v", x, y), fmt.Sprintf("return %v ^ 7", x),
			fmt.Sprintf("return math.log(%v)", x), fmt.Sprintf("return math.exp(%v)", y))
		got = append(got, pow(x, y), pow(x, 7), log(x), exp(y))
	}
	differing := 0
	for i, text := range runReal(t, programs) {
		want, err := strconv.ParseFloat(text, 64)
		if err != nil || math.Nextafter(got[i], want) != want {
			t.Errorf("%s gives %v, not %s", programs[i], got[i], text)
		}
		if got[i] != want {
			differing++
		}
	}
	if differing > len(programs)/200 {
		t.Errorf("%d of %d differ in the last place", differing, len(programs))
	}
}

func TestWholeRootsAndLogarithmsAreExact(t *testing.T) {
	for n := -22; n <= 22; n++ {
		power := math.Pow10(n)
		if log10(power) != float64(n) || pow(10, float64(n)) != power {
			t.Errorf("log10(1e%d) is %v, and 10^%d is %v", n, log10(power), n, pow(10, float64(n)))
		}
	}
}
