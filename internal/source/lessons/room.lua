local garden = require "garden"
local slab = garden.slab

lesson {
  title = "Gold in a closed room",
  goal = "The room has four walls, a roof and no door. Take the gold, and bring it out again.",
  hints = {
    "A square keeps a flat creature out, but you could reach into it from above. This room is as open as that.",
    "Hold {ana} until the walls have gone, stand on the wooden floor where the room was, and hold {kata}.",
    "Leave as you came: {ana} until the walls have gone, walk off the wooden floor, and {kata} to the cream floor.",
  },
  moral = "Four walls, a floor and a roof close only six sides. A 4D room has eight, and this one had no wall on its ana side, nor on its kata side.",
  offers = { "travel" },
}

garden.court(-9, -3, -6, 9, 19, 7)
slab("planks", -3, -1, 7, -6, 3, 0, 13, 7)
slab("brick", -4, 0, 6, -2, 4, 4, 14, 3)
slab("glass", -3, 1, 6, -2, 3, 4, 14, 3)
slab("glass", -4, 1, 7, -2, 4, 4, 13, 3)
slab("air", -3, 0, 7, -2, 3, 4, 13, 3)
slab("planks", -5, 4, 5, -2, 5, 5, 15, 3)
slab("planks", -3, 5, 7, -2, 3, 6, 13, 3)
garden.start(1.5, -1, 0.5, 6)

local has_gold = false
garden.gold(0, 10, 0.5, function()
  has_gold = true
  world.sound("chime", world.player())
end)

world.every(0.1, function()
  local x, _, z, w = world.player()
  local is_over_floor = math.abs(x) < 3 and math.abs(z - 10) < 3
  local is_among_walls = w >= -2 and w < 3
  if has_gold and is_among_walls and not is_over_floor then
    world.solve()
  elseif has_gold and is_among_walls then
    world.caption("You have the gold. Now get out.")
  elseif is_among_walls then
    world.caption(is_over_floor and "You are inside! Find the slice in which the gold is solid." or "")
  elseif has_gold == is_over_floor then
    world.caption(has_gold and "The walls are not in this slice. Walk off the wooden floor." or "The walls are not in this slice.")
  else
    world.caption("Now hold " .. (w > 0 and "{kata}" or "{ana}") .. " to go back.")
  end
end)
