local garden = require "garden"

lesson {
  title = "Turn to find what is lost",
  goal = "The gold is in this garden, but not in your slice. Scroll to turn the slice until the gold is solid, and walk there.",
  hints = {
    "Your slice turns about you, as the creature's sheet did. The stripes on the floor are other slices, met at an angle.",
    "The map in the corner shows the gold as a dot. Scroll up until the dot is on the white line.",
    "If the gold is only a ghost when you get there, scroll a notch either way.",
  },
  moral = "You never slid your slice, yet you ended far ana. Once your slice, the cut, is turned, plain walking goes through the fourth dimension.",
  offers = { "turn" },
}

local X, Z, W = 0, 9.5, 10
garden.court(-8, -6, -8, 8, 16, 15)
garden.slab("sandstone", X - 2, -1, Z - 1.5, W - 2, X + 2, 0, Z + 1.5, W + 2)
-- These come and go as the cut turns.
for i, hue in ipairs { "red", "cyan", "purple", "white", "blue", "pink", "green" } do
  local side, angle = i % 2 * 2 - 1, math.rad(20 * (i - 3))
  local x, z, w = 5.5 * side, math.floor(9 * math.cos(angle)), math.floor(9 * math.sin(angle))
  garden.slab("sandstone", x - 1.5, 0, z - 1, w - 1, x + 1.5, 1, z + 2, w + 2)
  garden.slab("dyed-" .. hue, x - 0.5, 1, z, w - 1, x + 0.5, 3, z + 1, w + 2)
  garden.slab("lamp-white", x - 0.5, 3, z, w - 1, x + 0.5, 4, z + 1, w + 2)
end
garden.start(0, 0, 0.5)
garden.gold(X, Z, W, world.solve)

world.every(0.1, function()
  local off = world.off_cut(X, garden.Y, Z, W)
  world.caption(math.abs(off) < 1.2 and "The gold is in your slice." or string.format("Your slice misses it by %.0f steps.", math.abs(off)))
end)
