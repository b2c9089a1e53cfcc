local garden = require "garden"
local slab, Y = garden.slab, garden.Y

lesson {
  title = "Golf",
  goal = "The ball rolls only within your cut, so scroll until the way to the cup is clear. "
    .. "Then look at the ball, hold the left button, and let go.",
  hints = {
    "The wall ends a little way ana, and the cup is ana too. Turn the cut before you strike.",
    "Scroll up until the wall has gone and the flag shows: about six notches. Then hold the button for about a second.",
    "Wherever the ball stops, scroll until the flag is in your cut, aim at it and putt again.",
  },
  moral = "A straight line in a turned cut is straight in 4D too. You aimed past the wall in a direction that you could not have pointed to.",
  offers = { "turn", "handle" },
}

local RADIUS, TEE, CUP = 0.3, { 0, Y + 0.3, 3, 0.5 }, { 0, Y, 14, 7 }
garden.court(-5, -3, -4, 5, 19, 12)
slab(block("green", "#5c9c48"), -5, -1, -3, -4, 5, 0, 19, 12)
slab("brick", -5, 0, 9, -4, 5, 2, 10, 3)
slab("gold", -2, -2, 12, 5, 2, -1, 16, 9)
slab("air", -1, -1, 13, 5, 1, 0, 15, 9)
slab("air", -2, -1, 13, 6, 2, 0, 15, 8)

local ball, is_rolling = nil, false

-- address stands the player behind the ball, on the flat cut through it.
local function address()
  local x, _, z, w = world.position(ball)
  local heading = math.atan2(CUP[3] - z, CUP[1] - x)
  is_rolling = false
  world.put_player(x - 2.6 * math.cos(heading), Y + 1.62, z - 2.6 * math.sin(heading), w, math.deg(heading), -27)
  world.follow(ball)
end

world.on_start(function()
  ball = world.spawn("ball", TEE[1], TEE[2], TEE[3], TEE[4], { size = 2 * RADIUS, colour = "ffffff", bounce = 0.5, drag = 0.16, grab = false })
  world.spawn("box", CUP[1], Y + 2.3, CUP[3], CUP[4], { size = { 0.1, 3, 0.1, 2.5 }, colour = "f4f0e6", fixed = true, ghost = true })
  world.spawn("box", CUP[1] - 0.65, Y + 3.4, CUP[3], CUP[4], { size = { 1.2, 0.8, 0.1, 2.5 }, colour = "e83828", fixed = true, ghost = true })
  address()
end)

world.on_contact(function(body, other)
  is_rolling = is_rolling or body == ball and other == "player"
end)

world.every(0.1, function()
  local off = world.off_cut(unpack(CUP))
  world.caption(math.abs(off) < 1.2 and "The cup is in your cut." or "The cup is " .. garden.side(off) .. " of your cut.")
  local x, y, z, w = world.position(ball)
  if y < Y - RADIUS then
    world.solve()
  elseif math.abs(x) > 5 or z < -3 or z > 19 or w < -4 or w > 12 then
    world.say("Out of bounds. Back to the tee.")
    world.move(ball, unpack(TEE))
    world.push(ball, 0, 0, 0, 0)
    world.spin(ball, 0, 0, 0, 0, 0, 0)
    address()
  elseif is_rolling and world.asleep(ball) then
    address()
  end
end)
