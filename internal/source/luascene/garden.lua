-- The garden is what lessons are built from. It uses only what any scene can. Its heights are from the lawn.
local garden = { Y = 64 }
local Y = garden.Y

function garden.slab(material, x0, h0, z0, w0, x1, h1, z1, w1)
  place(box(x1 - x0, h1 - h0, z1 - z0, w1 - w0):paint(material), (x0 + x1) / 2, Y + (h0 + h1) / 2, (z0 + z1) / 2, (w0 + w1) / 2)
end
local slab = garden.slab

-- Paving is cream at w = 0, and turns orange towards ana and blue towards kata, so the floor shows how the cut lies.
local tiles = {}
local function tile(w)
  local depth = math.min(math.abs(w), 6 + w % 2)
  local name = (w < 0 and "kata-" or "ana-") .. depth
  if not tiles[name] then
    local share, shade = math.min(depth / 5, 1), 1 - 0.1 * (depth % 2)
    local cream, tint, parts = { 214, 204, 180 }, w < 0 and { 84, 146, 208 } or { 222, 128, 62 }, {}
    for i = 1, 3 do
      parts[i] = math.floor(shade * (cream[i] + share * (tint[i] - cream[i])))
    end
    tiles[name] = block(name, string.format("#%02x%02x%02x", unpack(parts)))
  end
  return tiles[name]
end

function garden.pave(x0, z0, w0, x1, z1, w1)
  for w = w0, w1 - 1 do
    slab(tile(w), x0, -1, z0, w, x1, 0, z1, w + 1)
  end
end

-- grove plants round trees about a region, on all of its six sides.
function garden.grove(x0, z0, w0, x1, z1, w1)
  local crowns, SPACING, BELT = { "leaves", "leaves", "blossom", "amber", "needles" }, 11, 22
  local seed = 7
  local function random()
    seed = seed * 16807 % 2147483647
    return seed / 2147483647
  end
  for x = x0 - BELT, x1 + BELT, SPACING do
    for z = z0 - BELT, z1 + BELT, SPACING do
      for w = w0 - BELT, w1 + BELT, SPACING do
        local tx, tz, tw, radius = x + 8 * random(), z + 8 * random(), w + 8 * random(), 3.5 + 3 * random()
        local clear = math.max(x0 - tx, tx - x1, z0 - tz, tz - z1, w0 - tw, tw - w1)
        local crown = crowns[math.ceil(#crowns * random())]
        if clear > radius + 2 and clear < BELT then
          place(ball(radius):paint(crown), tx, Y + 0.6 * radius, tz, tw)
        end
      end
    end
  end
end

-- Travel lifts a player by two cells and a jump by one, so the walls at the ends in w are higher than the rest.
function garden.court(x0, z0, w0, x1, z1, w1)
  slab("brick", x0 - 1, -1, z0 - 1, w0 - 1, x1 + 1, 1, z1 + 1, w1 + 1)
  slab("leaves", x0 - 1, 1, z0 - 1, w0 - 1, x1 + 1, 3, z1 + 1, w1 + 1)
  slab("leaves", x0 - 1, 3, z0 - 1, w0 - 1, x1 + 1, 4, z1 + 1, w0)
  slab("leaves", x0 - 1, 3, z0 - 1, w1, x1 + 1, 4, z1 + 1, w1 + 1)
  slab("air", x0, 0, z0, w0, x1, 3, z1, w1)
  slab("grass", x0, -1, z0, w0, x1, 0, z1, w1)
  local border = math.floor((x1 - x0) / 3)
  garden.pave(x0 + border, z0, w0, x1 - border, z1, w1)
  for _, x in ipairs { x0 - 1, x1 } do
    for _, z in ipairs { z0 - 1, z1 } do
      slab("brick", x, 0, z, w0 - 1, x + 1, 3, z + 1, w1 + 1)
      slab("lamp-orange", x, 3, z, w0 - 1, x + 1, 4, z + 1, w1 + 1)
    end
  end
  garden.grove(x0, z0, w0, x1, z1, w1)
end

-- The water is too far below the banks to be climbed out of.
function garden.pond(x0, z0, w0, x1, z1, w1)
  slab("sand", x0 - 1, -6, z0 - 1, w0 - 1, x1 + 1, -1, z1 + 1, w1 + 1)
  slab("air", x0, -2, z0, w0, x1, 0, z1, w1)
  slab("water", x0, -5, z0, w0, x1, -2, z1, w1)
end

-- The player starts here, and comes back after a fall.
function garden.start(x, z, w, pitch)
  local function put()
    world.put_player(x, Y + 1.62, z, w, 90, pitch or -4)
  end
  world.on_start(put)
  world.every(0.1, function()
    local px, py, pz, pw = world.player()
    if world.get(px, py - 1.5, pz, pw) == "water" then
      put()
      world.say("You fell in. Try again from the start.")
    end
  end)
end

function garden.distance(x, z, w)
  local px, _, pz, pw = world.player()
  return math.sqrt((px - x) ^ 2 + (pz - z) ^ 2 + (pw - w) ^ 2)
end

function garden.gold(x, z, w, taken)
  local gold
  world.on_start(function()
    gold = world.spawn("box", x, Y + 1.2, z, w, { size = { 0.7, 0.7, 0.7, 3 }, colour = "ffb020", glow = 5, fixed = true, ghost = true })
    world.rotate(gold, "xy", 45)
    world.rotate(gold, "yz", 35)
  end)
  world.on_tick(function()
    if not gold then
      return
    end
    world.rotate(gold, "xz", 1)
    local px, py, pz, pw = world.player()
    if math.sqrt((px - x) ^ 2 + (pz - z) ^ 2) < 1.6 and math.abs(pw - w) < 1.7 and py < Y + 3.2 then
      world.remove(gold)
      gold = nil
      taken()
    end
  end)
end

-- side puts a distance from the cut in words.
function garden.side(off)
  return string.format("%.1f %s", math.abs(off), off > 0 and "ana" or "kata")
end

return garden
