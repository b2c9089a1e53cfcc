local garden = require "garden"
local Y = garden.Y

lesson {
  title = "Left hand, right hand",
  goal = "You carry a coil that winds one way, and the one on the stand winds the other. Scroll a long way, until they match. "
    .. "Then bring yours to the stand.",
  hints = {
    "No turn in three dimensions helps. But a flat creature's left shoe becomes a right one if you lift it out and flip it over.",
    "Your coil turns with your cut. Scroll on until the cut has turned half way round, by 180 degrees.",
    "The garden comes back as its own mirror image, so the stand is now behind you.",
  },
  moral = "Half a turn through the fourth dimension makes a thing its mirror image. You were turned too, so to you it is the garden that changed.",
  offers = { "turn" },
}

local Z, W, BEADS = 6, 0.5, 44
garden.court(-8, -8, -8, 8, 12, 9)
garden.slab("sandstone", -1, 0, Z - 1, -1, 1, 1, Z + 1, 2)
-- These show which way round the garden is.
garden.slab("dyed-red", 5, 0, 7, -2, 6, 3, 8, 3)
garden.slab("dyed-blue", -6, 0, 7, -2, -5, 3, 8, 3)
garden.start(0, 0, W, 0)

-- coil returns how far ahead, up and to the right a bead is, in one that winds one way for 1 and the other for -1.
local function coil(bead, hand, size)
  local share = bead / BEADS
  return size * 0.3 * math.cos(4 * math.pi * share), size * (share - 0.5), hand * size * 0.3 * math.sin(4 * math.pi * share)
end

local function colour(bead)
  local function part(third)
    return math.floor(140 + 110 * math.cos(2 * math.pi * (0.85 * bead / BEADS - third / 3)))
  end
  return string.format("%02x%02x%02x", part(0), part(1), part(2))
end

local carried = {}
local function carry()
  local x, y, z, w = world.from_eye(2.6, -0.1, 1.3)
  local ax, _, az, aw = world.from_eye(3.6, -0.1, 1.3)
  local rx, _, rz, rw = world.from_eye(2.6, -0.1, 2.3)
  for i, bead in ipairs(carried) do
    local a, up, r = coil(i, 1, 1.2)
    world.move(bead, x + a * (ax - x) + r * (rx - x), y + up, z + a * (az - z) + r * (rz - z), w + a * (aw - w) + r * (rw - w))
  end
end

world.on_start(function()
  for i = 1, BEADS do
    local ahead, up, right = coil(i, -1, 2.2)
    world.spawn("spherinder", -right, Y + 2.3 + up, Z + ahead, W, { size = 0.44, colour = colour(i), fixed = true, ghost = true })
    carried[i] = world.spawn("ball", 0, Y + 9, 0, W, { size = 0.26, colour = colour(i), fixed = true })
  end
  carry()
end)

world.on_tick(function()
  carry()
  local _, _, zw, xw = world.facing()
  -- This is the share of the cut's normal that still points the way that it did.
  local same = math.cos(math.rad(zw)) * math.cos(math.rad(xw))
  local is_mirrored, is_near = same < -0.98, garden.distance(0, Z, W) < 4
  if is_mirrored and is_near then
    world.solve()
  elseif is_mirrored then
    world.caption("Now they wind the same way. The stand is behind you.")
  elseif same > 0.999 then
    world.caption(is_near and "They do not match: each is the other's mirror image." or "")
  else
    world.caption(string.format("In all you have turned %.0f degrees, of 180.", math.deg(math.acos(same))))
  end
end)
