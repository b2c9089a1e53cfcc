package main

import (
	"strings"
	"testing"
)

// act runs a scene for some commands, and returns what it says, with a bar after each saying.
func act(t *testing.T, scene, commands string) (said string, o outcome) {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, "a.lua", scene)
	o = script(t, dir, "--world a.lua --pose-4d 0.5,300,0.5,0.5,0,0", strings.ReplaceAll(commands, ";", "\n"))
	for line := range strings.Lines(o.stderr) {
		if _, text, ok := strings.Cut(strings.TrimSpace(line), "the scene says: "); ok {
			said += text + "|"
		}
	}
	return said, o
}

func TestAScriptActsOnTheWorldAndHearsOfIt(t *testing.T) {
	said, o := act(t, `local ball, ticks, rings = nil, 0, 0
		world.on_start(function()
			world.fill(-3, 200, -3, -3, 3, 201, 3, 3, "stone")
			world.set(0, 200, 0, 0, block and "gold")
			ball = world.spawn("ball", 0.5, 204, 0.5, 0.5, {size = 2, bounce = 0, colour = "#102030"})
			world.spawn("box", 50, 200, 0, 0, {size = {30, 1, 1, 1}, fixed = true})
			world.push(world.light(0, 205, 0, 0, 5, "ff0000"), 0, 0, 0, 2)
			world.say(world.get(0, 200, 0, 0) .. " " .. table.concat({world.ray(0.5, 210, 0.5, 0.5, 0, -2, 0, 0)}, " "))
			world.say(tostring(world.ray(0, 300, 0, 0, 0, 1, 0, 0) or nil) .. " " .. #world.within(0, 203, 0, 0, 60))
		end)
		world.on_tick(function() ticks = ticks + 1 end)
		world.on_contact(function(a, b, speed) world.say(string.format("%d %s %.0f", a, b, speed)) end)
		world.every(0.75, function() rings = rings + 1; return rings < 2 end)
		world.after(3, function()
			world.say(string.format("%d %d %g %s %.2f %g", ticks, rings, world.time(), tostring(world.asleep(ball)),
				select(2, world.position(ball)), select(4, world.position(3))))
		end)
		world.on_enter(10, 0, 0, 0, 11, 400, 1, 1, function() world.say("in at " .. world.player()) end)`,
		"wait 3;goto 10.5,300,0.5,0.5;wait 1;goto 11,300,0.5,0.5;wait 1;goto 10,300,0.5,0.5;wait 1;strike 1 3;wait 0.1")
	const want = "gold 1 5|nil 2|1 cell 9|179 2 3 true 202.00 6|in at 10.5|in at 10|1 player 3|"
	if !strings.HasPrefix(said, want) || o.code != 0 {
		t.Errorf("it says %s, not %s: %+v", said, want, o)
	}
}

func TestAScriptThatFailsIsStoppedAndTheWorldGoesOn(t *testing.T) {
	for body, want := range map[string]string{
		`error("no")`:          "line 3: no",
		`while true do end`:    "line 3: the handlers run more than",
		`io.open("a", "w")`:    "line 3: io is not available",
		`world.remove(99)`:     "line 3: remove: there is no body or light 99",
		`world.spwan("ball")`:  "line 3: there is no function of the world \"spwan\"",
		`world.gravity(0 / 0)`: "line 3: bad argument #1",
		`while true do pcall(function() while true do end end) end`: "line 3: the handlers run more than",
		`for i = 1, 3000 do world.caption(i) end`:                   "line 3: the handlers call the world more than",
		`world.fill(0, 200, 0, 0, 20, 220, 20, 20, "gold")`:         "line 3: fill: a script changes at most",
		`world.spawn("ball", 0, 0, 0, 0, {colur = "ffffff"})`:       "line 3: spawn:",
		`kept = string.rep("x", 1e9)`:                               "memory",
	} {
		said, o := act(t, "world.on_start(function() world.spawn('ball', 0, 500, 0, 0) end)\nworld.every(0.5, function()\n"+body+
			"\nend)\nworld.after(1, function() world.say('alive') end)", "wait 2;body 1")
		if o.code != 0 || said != "" || strings.Count(o.stderr, "a.lua has been stopped") != 1 || !strings.Contains(o.stderr, want) ||
			!strings.Contains(o.stdout, `"position":[0,460`) && !strings.Contains(o.stdout, `"position":[0,459.99999`) {
			t.Errorf("%s gives %+v", body, o)
		}
	}
}

func TestTheWorldIsOnlyForHandlers(t *testing.T) {
	_, o := act(t, "local a = 1\nworld.spawn('ball', 0, 0, 0, 0)", "")
	o.wantOneLine(t, 1, "line 2", "world.on_start")
}

func TestASceneStartsAgainWhenItIsSaved(t *testing.T) {
	d := newDesktop(t)
	scene := func(shape string) string {
		return "world.on_start(function() world.spawn('" + shape + "', 0, 200, 0, 0); world.after(0.1, function() print('ready') end) end)"
	}
	write(t, d.dir, "a.lua", scene("ball"))
	d.skipWelcome()
	g := d.launch("--size 320x200 --radius 3 --world a.lua", "ready")
	write(t, d.dir, "a.lua", scene("spherinder"))
	await(t, g.logs, "ready")
	g.console("bodies")
	if first := await(t, g.out, " "); first != "2 spherinder" {
		t.Errorf("the first body is %q", first)
	}
	g.quit()
}

func TestTimersKeepTimeAndARemovedBodyHasNoMoreContacts(t *testing.T) {
	said, o := act(t, `local n, m = 0, 0
		world.every(0.025, function() n = n + 1 end)
		world.every(0.11, function() m = m + 1 end)
		world.after(60, function() world.say(n .. " " .. m) end)
		world.on_start(function()
			world.spawn("tesseract", -0.6, 200, 0, 0, {fixed = true})
			world.spawn("tesseract", 0.6, 200, 0, 0, {fixed = true})
			world.spawn("tesseract", 0, 203, 0, 0)
			world.follow()
		end)
		world.on_contact(function(body) world.remove(body) end)`, "wait 61")
	if said != "2400 545|" {
		t.Errorf("it says %s: %+v", said, o)
	}
}
