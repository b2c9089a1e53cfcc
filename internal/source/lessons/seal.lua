local garden = require "garden"
local slab, Y = garden.slab, garden.Y

lesson {
  title = "Seal a room",
  goal = "A hungry wisp keeps getting at the cake. Block every hole in the glass house. Aim at the black floor of a hole, and "
    .. "right-click to place a block. A left click breaks one.",
  hints = {
    "The house goes on ana and kata, and so do its walls. A wall that is whole in this cut may have a hole in the next.",
    "There are three holes, all in the wall that faces you. Slide the cut with {ana} and {kata} to find the other two.",
  },
  moral = "A room that is closed in one cut keeps nothing out. Its walls must be whole in every cut, with one more at the ana end and at the kata end.",
  offers = { "travel", "build" },
}

garden.court(-8, -3, -4, 8, 15, 5)
slab("brick", -4, 0, 6, -3, 4, 3, 11, 4)
slab("glass", -3, 1, 6, -2, 3, 3, 11, 3)
slab("air", -3, 0, 7, -2, 3, 3, 10, 3)
slab("planks", -4, 3, 6, -3, 4, 4, 11, 4)
for _, hole in ipairs { { -1, 0 }, { 1, 2 }, { -3, -2 } } do
  slab("air", hole[1], 0, 6, hole[2], hole[1] + 1, 1, 7, hole[2] + 1)
  slab("dyed-black", hole[1], -1, 6, hole[2], hole[1] + 1, 0, 7, hole[2] + 1)
end
slab("sandstone", 0, 0, 8, -1, 1, 1, 9, 2)
garden.start(-0.5, 0.5, 0.5, -6)

local CAKE, REACH, SPEED = { 0.5, Y + 1.5, 8.5, 0.5 }, 5, 1.4
local wisp
-- way has the four coordinates of each cell from the cake outward, and left is how many of those the wisp has still to go.
local way, left = {}, 0

local function find_way()
  return world.way_out(CAKE[1], CAKE[2], CAKE[3], CAKE[4], REACH)
end

local function at(step)
  local i = 4 * math.min(math.max(step, 0), #way / 4 - 1)
  return way[i + 1], way[i + 2], way[i + 3], way[i + 4]
end

local function set_out()
  way = find_way()
  left = #way / 4 - 1
  if #way == 0 then
    world.solve()
  else
    world.move(wisp, at(left))
  end
end

world.on_start(function()
  for tier, colour in ipairs { "f4b8cc", "fff4e8", "e03848" } do
    local side = 1.25 - 0.32 * tier
    world.spawn("box", CAKE[1], Y + 0.85 + 0.3 * tier, CAKE[3], CAKE[4], { size = { side, 0.3, side, 3 }, colour = colour, fixed = true })
  end
  world.light(CAKE[1], Y + 2.6, CAKE[3] - 1.2, CAKE[4], 4, "fff0d8")
  wisp = world.spawn("ball", 0, Y + 9, 0, 0, { size = 0.6, colour = "70ff80", glow = 3, fixed = true, ghost = true })
  set_out()
end)

world.on_tick(function()
  if #way == 0 then
    return
  end
  left = left - SPEED / 60
  local step, share = math.floor(left), left % 1
  local x0, y0, z0, w0 = at(step)
  local x1, y1, z1, w1 = at(step + 1)
  world.move(wisp, x0 + share * (x1 - x0), y0 + share * (y1 - y0), z0 + share * (z1 - z0), w0 + share * (w1 - w0))
  if left < -1 or step > 0 and world.get(x0, y0, z0, w0) ~= "air" then
    set_out()
  end
end)

world.every(0.5, function()
  local now = find_way()
  if #now == 0 then
    set_out()
    return
  end
  local off = world.off_cut(unpack(now, #now - 3))
  world.caption(math.abs(off) < 0.5 and "There is a hole in this cut." or "There is a hole " .. (off > 0 and "ana" or "kata") .. " of here.")
end)
