-- One hole of golf in four dimensions. A wall stands right across the lane, but it ends a little way ana.
-- Scroll until the way ahead is clear, look at the ball, and hold the left button to strike it.

local PAR, RADIUS = 3, 0.3

-- The course floats clear of the land and its trees.
local Y = 0
for x = -16, 16, 8 do
  for z = -8, 32, 8 do
    for w = -12, 20, 8 do
      Y = math.max(Y, ground(x, z, w) + 14)
    end
  end
end

-- slab places a block between two corners, with heights from the green's.
local function slab(material, x0, y0, z0, w0, x1, y1, z1, w1)
  place(box(x1 - x0, y1 - y0, z1 - z0, w1 - w0):paint(material), (x0 + x1) / 2, Y + (y0 + y1) / 2, (z0 + z1) / 2, (w0 + w1) / 2)
end

local green, rough = block("green", "#5c9c48"), block("rough", "#447438")
local rail, wall = block("rail", "#e8e0cc"), block("wall", "#d87858")
slab(rough, -10, -3, -7, -9, 10, 0, 29, 15)
slab(rail, -5, 0, -1, -3, 5, 1, 23, 9)
slab("air", -4, 0, 0, -2, 4, 1, 22, 8)
slab(green, -4, -1, 0, -2, 4, 0, 22, 8)
slab(wall, -4, 0, 11, -2, 4, 2, 12, 3)
slab("air", -1, -1, 17, 3, 1, 0, 19, 6)
slab("gold", -1, -2, 17, 3, 1, -1, 19, 6)

local TEE, CUP = { 0, Y + RADIUS, 5, 0.5 }, { 0, Y, 18, 4.5 }
local ball, strokes, rolling, lie

-- address stands the player behind the ball, on the flat cut through it, and says where the cup is from there.
local function address()
  local x, y, z, w = world.position(ball)
  local heading = math.atan2(CUP[3] - z, CUP[1] - x)
  lie, rolling = { x, y, z, w }, false
  world.put_player(x - 3.4 * math.cos(heading), Y + 1.62, z - 3.4 * math.sin(heading), w, math.deg(heading), -21)
  world.follow(ball)
  local off = CUP[4] - w
  local where = math.abs(off) < 1.4 and "in this cut" or string.format("%.1f %s", math.abs(off), off > 0 and "ana" or "kata")
  world.caption(string.format("Par %d. Stroke %d. The cup is %s", PAR, strokes + 1, where))
end

local function drop(x, y, z, w)
  world.move(ball, x, y, z, w)
  world.push(ball, 0, 0, 0, 0)
  world.spin(ball, 0, 0, 0, 0, 0, 0)
  address()
end

local function tee_off()
  strokes = 0
  drop(unpack(TEE))
end

local function holed()
  local names = { [1 - PAR] = "A hole in one!", [-1] = "A birdie!", [0] = "Par!", [1] = "A bogey." }
  local verdict = string.format("In the cup in %d. %s", strokes, names[strokes - PAR] or "")
  world.say(verdict)
  world.caption(verdict)
  local sparks = {}
  for i = 1, 12 do
    local turn = i * math.pi / 6
    sparks[i] = world.spawn("tesseract", CUP[1] + 0.7 * math.cos(turn), Y + 0.5, CUP[3] + 0.7 * math.sin(turn), select(4, world.player()),
      { size = 0.25, glow = 4 })
    world.push(sparks[i], 1.5 * math.cos(turn), 11, 1.5 * math.sin(turn), 0)
    world.spin(sparks[i], i, 3, 0, -4, 0, 0)
  end
  world.after(5, function()
    for _, spark in ipairs(sparks) do
      world.remove(spark)
    end
    tee_off()
  end)
end

world.on_start(function()
  ball = world.spawn("ball", TEE[1], TEE[2], TEE[3], TEE[4], { size = 2 * RADIUS, colour = "ffffff", bounce = 0.6, drag = 0.16, grab = false })
  -- The flag hangs over the cup, and is as deep in w as that is.
  world.spawn("box", CUP[1], Y + 2.3, CUP[3], CUP[4], { size = { 0.1, 3, 0.1, 3 }, colour = "f4f0e6", fixed = true })
  world.spawn("box", CUP[1] - 0.65, Y + 3.4, CUP[3], CUP[4], { size = { 1.2, 0.8, 0.1, 3 }, colour = "e83828", fixed = true })
  -- Its light shows where the cup is from cuts that miss it.
  world.light(CUP[1], Y + 1, CUP[3], CUP[4], 7, "ffd070")
  tee_off()
  world.say("The wall ends a little way ana. Scroll until the way is clear, then strike the ball.")
end)

world.on_contact(function(body, other)
  if body == ball and other == "player" and not rolling then
    strokes, rolling = strokes + 1, true
  end
end)

world.every(0.1, function()
  if not rolling or lie == nil then
    return
  end
  local x, y, z, w = world.position(ball)
  if y < Y and math.abs(x - CUP[1]) < 1 and math.abs(z - CUP[3]) < 1 and math.abs(w - CUP[4]) < 1.5 and world.asleep(ball) then
    lie = nil
    holed()
  elseif math.abs(x) > 4 or z < 0 or z > 22 or w < -2 or w > 8 then
    world.say("Out of bounds: one stroke more")
    strokes = strokes + 1
    drop(unpack(lie))
  elseif world.asleep(ball) then
    address()
  end
end)
