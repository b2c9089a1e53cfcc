local garden = require "garden"
local Y = garden.Y

lesson {
  title = "Unlink two rings",
  goal = "The gold ring moves as you do, with {ana} and {kata} too. Take it off the blue one, and bring it back to this cut, where both are solid.",
  hints = {
    "In three dimensions it cannot be done: however you walk, one ring catches on the other.",
    "Tap {ana} until the blue ring is a ghost. Now nothing is in the way, so step well to the left.",
    "Then tap {kata} until the blue ring is solid again.",
  },
  moral = "In four dimensions one loop cannot hold another, and no knot in a string stays tied. There is always a way round.",
  offers = { "travel" },
}

local RADIUS, BEAD, BEADS, HEIGHT, Z, W = 1.3, 0.5, 28, Y + 1.7, 5, 0.5
garden.court(-10, -5, -3, 10, 12, 4)
garden.start(0, 0, W, 0)

-- The blue ring faces the player. The gold one lies across it, and leans so that its hole shows.
local LEAN = math.rad(35)
local function blue_bead(turn)
  return -0.65 + RADIUS * math.cos(turn), HEIGHT + RADIUS * math.sin(turn) * math.cos(LEAN), Z + RADIUS * math.sin(turn) * math.sin(LEAN)
end
local function gold_bead(turn, x, z)
  return x + RADIUS * math.cos(turn), HEIGHT - RADIUS * math.sin(turn) * math.sin(LEAN), z + RADIUS * math.sin(turn) * math.cos(LEAN)
end

-- catches reports whether the gold ring would touch the blue one, with its centre there.
local function catches(x, z, w)
  for i = 1, 2 * BEADS do
    local bx, by, bz = gold_bead(math.pi * i / BEADS, x, z)
    local dx, dy, dz = bx + 0.65, by - HEIGHT, bz - Z
    local within, across = dy * math.cos(LEAN) + dz * math.sin(LEAN), dz * math.cos(LEAN) - dy * math.sin(LEAN)
    if (math.sqrt(dx * dx + within * within) - RADIUS) ^ 2 + across ^ 2 + (w - W) ^ 2 < (0.9 * BEAD) ^ 2 then
      return true
    end
  end
  return false
end

local beads, x, z, w, was_caught = {}, 0.65, Z, W, false
world.on_start(function()
  for i = 1, BEADS do
    local turn = 2 * math.pi * i / BEADS
    local bx, by, bz = blue_bead(turn)
    world.spawn("spherinder", bx, by, bz, W, { size = BEAD, colour = "2f7fe8", fixed = true, ghost = true })
    bx, by, bz = gold_bead(turn, x, z)
    beads[i] = world.spawn("spherinder", bx, by, bz, W, { size = BEAD, colour = "f2b928", fixed = true, ghost = true })
  end
end)

world.on_tick(function()
  -- A step is shorter than a bead is thick, so one ring never passes through the other.
  local STEP = 0.2
  local px, _, pz, pw = world.player()
  local dx, dz, dw = px + 0.65 - x, pz + Z - z, pw - w
  local function short(by)
    return math.min(math.max(by, -STEP), STEP)
  end
  local is_caught = false
  for _, move in ipairs { { 0, 0, short(dw) }, { short(dx), 0, 0 }, { 0, short(dz), 0 } } do
    if catches(x + move[1], z + move[2], w + move[3]) then
      is_caught = true
    else
      x, z, w = x + move[1], z + move[2], w + move[3]
    end
  end
  if is_caught and not was_caught then
    world.sound("knock", x, HEIGHT, z, w)
  end
  was_caught = is_caught
  for i, bead in ipairs(beads) do
    local bx, by, bz = gold_bead(2 * math.pi * i / BEADS, x, z)
    world.move(bead, bx, by, bz, w)
  end
  local is_clear, off = math.sqrt((x + 0.65) ^ 2 + (z - Z) ^ 2) > 2 * RADIUS + BEAD, W - w
  if is_clear and math.abs(off) < 0.4 then
    world.solve()
  elseif is_caught then
    world.caption("The rings have caught.")
  else
    world.caption(math.abs(off) < 0.4 and "" or "The blue ring is " .. garden.side(off) .. " of the gold one.")
  end
end)
