package lua51

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var programCount = flag.Int("programs", 400, "how many programs to generate of each kind")

// grammar gives the ways to write each <symbol>. The first is the one taken at the greatest depth, so it must lead to an end.
type grammar map[string][]string

var symbol = regexp.MustCompile(`<([a-z]+)>`)

func (g grammar) expand(rng *rand.Rand, text string, depth int) string {
	return symbol.ReplaceAllStringFunc(text, func(name string) string {
		ways := g[name[1:len(name)-1]]
		way := ways[rng.IntN(len(ways))]
		if depth <= 0 && symbol.MatchString(way) {
			way = ways[0]
		}
		return g.expand(rng, way, depth-1)
	})
}

func (g grammar) programs(start string, depth, count int) (programs []string) {
	if testing.Short() {
		count /= 10
	}
	for seed := range uint64(count) {
		programs = append(programs, g.expand(rand.New(rand.NewPCG(seed, 51)), start, depth))
	}
	return programs
}

func ways(text string) []string { return strings.Split(strings.Join(strings.Fields(text), " "), " | ") }

// language writes programs that always end. The variables of <n> hold numbers, and those of <v> anything.
var language = grammar{
	"n":        ways(`a | b | c | G | t.x | t[1] | t[2] | u.x`),
	"name":     ways(`a | b | c`),
	"v":        ways(`p | q | H | t.y | t[k] | u[k]`),
	"numeral":  ways(`1 | 2 | 3 | 7 | 0.5 | 2.25 | 0.1 | 10 | 0x10 | 1e2 | 007`),
	"constant": ways(`nil | true | false | 1 | "s" | "10" | 0`),
	"compare":  ways(`< | <= | > | >= | == | ~=`),
	"number": ways(`<n> | <n> | <n> | <numeral> | <number> + <number> | <number> - <number> | <number> * <number> | (<number>) |
		<number> / <numeral> | <number> % <numeral> | <n> % (bump() + 0.5) | <n> ^ 2 | (- <number>) | bump() | (bump()) |
		(show(<number>)) |
		(<any> and <number> or <number>) | #{<number>, two()} | select("#", <list>) | ("2" * <number>) | object:add(<number>) |
		(function(a, ...) <statement> return <number> end)(<number>, <list>) | (object + <number>) | (object(<number>))`),
	"any": ways(`<v> | <v> | <constant> | <constant> | <number> | <any> and <any> | <any> or <any> | (<any> and <any>) |
		(<any> or <any>) |
		not <any> | (<number> <compare> <number>) | (<any> == <any>) | show(<any>) | (...) | (two()) | none() | object.missing |
		(<numeral> .. "|" .. <numeral> / 3) | ({<fields>})[<key>] | (object .. <numeral> .. "s") | function() return <n> end`),
	"key":    ways(`1 | 2 | 3 | "x" | k`),
	"fields": ways(`<any> | <list> | <any>, x = <any> | x = <any>, <list> | <any>, <any>; x = two() | [<key>] = <any>, <list>`),
	"list": ways(`<any> | <any>, <list> | ... | two() | none() | <any>, ... | two(), <any> | unpack({1, 2, 3}, 2) |
		select(2, 1, <list>)`),
	"block": ways(`<statement> | <statement> <statement> | <statement> <block>`),
	"body": ways(`<block> | <block> if <any> then break end <statement> | <keep> <block> |
		<block> if <any> then local c = <number> <keep> break end`),
	"keep": ways(`kept[#kept + 1] = function() <name> = <name> + 1 return a, b, c end;`),
	"statement": ways(`<n> = <number>; | <v> = <any>; | <v> = <any>; | <n>, <n> = <number>, <number>; |
		<n>, <n>, <n> = <n>, <n>, <number>; |
		<n>, <v>, <v> = <number>, <list>; | <v>, <n> = <any>, <number>, <list>; | <n>, <n> = two(); | <v>, <v> = <list>; |
		k, t[k] = 7 - k, <any>; | t[k], k = <any>, 7 - k; | t, u, t.x = u, t, <number>; | t[k] = flip(); |
		local <name> = <number>; | local a, b = b, <number>; | local p, q = <list>; | local p; | local q = <any>, <list>; |
		local p = function() return p end show(p()); | local function p() return p end show(p()); |
		show(<list>); | show(a, b, c, p, q); | <keep> | do <block> end |
		if <any> then <block> end | if <any> then <block> elseif <any> then <block> else <block> end |
		for <name> = 1, 2 do <body> end | for <name> = "2", 1.2, -0.5 do <body> end | for _, <name> in ipairs{4, 5} do <body> end |
		for <name> in next, {4, 5} do <body> end | for <name>, p, q in upTo(2) do <body> end |
		do local i = 0 while i < 2 and (<any> or true) do i = i + 1 <body> end end | while <constant> do <block> break end |
		do local i = 0 repeat if <constant> then <statement> end i = i + 1 local done = i > 1 <body> until done or <any> end |
		show(pcall(function(...) <block> if <any> then error({}) end return <list> end, <list>)); |
		show((pcall(function(...) local b = <number> <keep> <block> return nil + 1 end))); |
		show(xpcall(function(...) <block> error("e", 0) end, function(e, ...) <statement> return e end)); |
		show((function(b, p, ...) <block> return <list> end)(<number>, <list>)); |
		show((function(c, ...) local a = 5; c = (two()) <block> return show(a, c, ...) end)(1, <list>));`),
}

const languageProgram = `local a, b, c, k, p, q = 1, 2, 3, 3, false, "q"
G, H = 4, nil
local t, u, kept = {5, 6, x = 7}, {8, 9, x = 10}, {}
local function bump() a = a + 1 G = G + 2 t.x = t.x + 3 return b end
local function flip() k = 7 - k return k end
local function two() return 11, 12 end
local function none() end
local function upTo(n) return function(_, i) if (i or 0) < n then return (i or 0) + 1, "i" end end end
local object = setmetatable({}, {__add = function(_, n) return n + 1 end, __call = function(_, n) return n * 2, 0 end,
	__concat = function(_, s) return s .. "!" end, __index = {add = function(self, n) return self + n end}})
do <block> <block> show(a, b, c, p, q) end
for _, f in ipairs(kept) do show(f()) end
return a, b, c, k, p, q, G, H, t[1], t[2], t[3], t[4], t.x, t.y, u[1], u[2], u[3], u[4], u.x, u.y`

// library writes calls of the library, with arguments that are mostly of the right type.
var library = grammar{
	"int": ways(`1 | 0 | 2 | 3 | 5 | 20 | -1 | -2 | -4 | -20 | 2.7 | -1.5 | "2" | nil`),
	"float": ways(`1 | 0 | 3 | -7 | 0.1 | 0.5 | 2.5 | -2.5 | 1/3 | 1000 | 1e14 | 1e15 | 123456789.125 | 1e-5 | 1e-4 | 2^53 |
		1e100 | "010" | " 0x1F "`),
	"real": ways(`<float> | <float> | <float> | <float> | 1/0 | -1/0 | 0/0 | math.huge | "1e2" | "x" | nil`),
	"op":   ways(`+ | - | * | / | % | < | <= | ==`),
	"text": ways(`"" | "a" | "hello world" | "aaab" | "f(a(b)c) [x]" | "A1 b22_C" | "x=1, y=2" | "a.b-c%d" | "\200é\n\t" |
		"abab" | 12.50 | 1e3`),
	"class": ways(`a | b | . | . | %a | %d | %s | %w | %l | %u | %p | %x | %c | %A | %S | %W | %. | %% | [ab] | [^a] |
		[a-e] | [%d_] | []x] | [a-] | [^%s=]`),
	"piece": ways(`<class> | <class> | <class>* | <class>+ | <class>- | <class>? | (<pieces>) | (<pieces>) | () | %b() |
		%f[%w] | %1 | <odd>`),
	"odd":     ways(`a | ( | ) | [ | % | ^ | $ | - | *`),
	"pieces":  ways(`<class> | <piece> | <piece><piece> | <piece><pieces>`),
	"pattern": ways(`[==[<pieces>]==] | [==[<pieces>]==] | [==[^<pieces>]==] | [==[<pieces>$]==] | ""`),
	"with": ways(`"x" | "" | "[%0]" | "%1%1" | "%2" | "%%" | "%y" | 1.5 | {a = "A", b = false, [1] = 2} | show |
		string.upper | function() end`),
	"flags":  {"", "", "-", "+", " ", "0", "#", "+0", "-#"},
	"size":   {"", "", "3", "12", ".0", ".2", "8.3", ".14", "."},
	"whole":  ways(`d | i | u | o | x | X`),
	"verb":   ways(`e | E | f | g | G`),
	"digits": {"1", "0", "7", "10", "ff", "Z", "0x", ".", "e", "E2", "e-1", "-", "+", " ", "_", "p1", "b", "\\n"},
	"table": ways(`{} | {1} | {3, 1, 2} | {"b", "a", "C", ""} | {1.5, 1e15, 1/3, -2} | {1, "a"} |
		{5, 4, 3, 2, 1, [0] = 9, [-1] = 8, x = 1}`),
	"exact":   ways(`abs | ceil | floor | sqrt | modf | frexp | deg | rad`),
	"rounded": ways(`atan | sinh | cosh | tanh | exp | log | log10 | asin | acos`),
	"call": ways(`(<real>) <op> (<real>) | (function(x, y) return x <op> y, -x end)(<real>, <real>) |
		tostring(<float>), (<float>) .. "" |
		<text> < <text> | #(<text> .. <text>) | math.<exact>(<real>) | math.fmod(<real>, <real>) | math.ldexp(<real>, <int>) |
		math.max(<real>, <real>, <real>), math.min(<real>, <real>) | (<float>) ^ <int>, math.pow(<real>, <int>) |
		("%.12g"):format(math.<rounded>(<float>)):gsub("-nan", "nan") .. "" | ("%.12g"):format(math.atan2(<float>, <float>)) |
		("%.12f %.12f %.12f"):format(math.sin(<int>), math.cos(<int>), math.tan(<int>)) |
		tonumber("<digits><digits><digits>") | tonumber("<digits><digits>", 16), tonumber("<digits>", 36), tonumber(<text>, 2) |
		"<digits><digits>" + 1 | string.sub(<text>, <int>, <int>) | string.byte(<text>, <int>, <int>) | string.char(<int>, 200) |
		string.rep(<text>, <int>) | string.upper(<text>), string.lower(<text>), string.reverse(<text>), string.len(<text>) |
		string.find(<text>, <pattern>) | string.find(<text>, <pattern>, <int>) | string.find(<text>, <text>, <int>, true) |
		string.match(<text>, <pattern>) | string.match(<text>, <pattern>, <int>) | each(string.gmatch(<text>, <pattern>)) |
		string.gsub(<text>, <pattern>, <with>) | string.gsub(<text>, <pattern>, <with>, <int>) |
		("%<flags><size><whole>%%"):format(<int>) | ("%<flags><size><verb>"):format(<float>) | ("%<flags><size>f"):format(-1/0) |
		("%<size>s|%-5s|%q|%3c"):format(<text>, <float>, <text>, 65) | select(<int>, 1, 2, 3) | unpack(<table>, <int>, <int>) |
		table.concat(<table>, <text>, <int>, <int>) | table.concat(<table>) | table.maxn(<table>), table.getn(<table>) |
		after(table.insert, <table>, <int>, "new") | after(table.insert, <table>, "new") | after(table.remove, <table>, <int>) |
		after(table.sort, <table>) | after(table.sort, <table>, function(a, b) return a > b end) | table.foreachi(<table>, show)`),
}

const libraryProgram = `local function each(next) for a, b in next do show(a, b) end end
local function after(f, t, ...) show(f(t, ...)) return unpack(t, -2, 7) end
return <call>`

func TestGeneratedProgramsRunAsInRealLua(t *testing.T) {
	programs := language.programs(languageProgram, 6, *programCount)
	holdToReal(t, programs)
	// A program that fails early tests little.
	failed := 0
	for _, result := range runReal(t, programs) {
		if result == "syntax" || strings.HasSuffix(result, "error") {
			failed++
		}
	}
	if failed > len(programs)/10 {
		t.Errorf("%d of %d programs fail in real Lua", failed, len(programs))
	}
}

func TestGeneratedCallsOfTheLibraryGiveWhatRealLuaGives(t *testing.T) {
	holdToReal(t, library.programs(libraryProgram, 6, 10**programCount))
}
