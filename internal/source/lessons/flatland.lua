local garden = require "garden"
local slab = garden.slab

lesson {
  title = "A flat creature",
  goal = "You are flat, and live in the white sheet. Reach the gold. Walk with {left} and {right}. {ana} and {kata} slide the sheet itself.",
  hints = {
    "Look at the upper picture. The wall ends a little way behind your sheet.",
    "Hold {ana} until the wall has gone from the lower picture. Then walk right, past where it was.",
    "Once you are past the wall, hold {kata} until the gold comes back, and walk to it.",
  },
  moral = "To the creature, the wall vanished and came back. From outside, it only stepped round it, in a direction that it cannot point to.",
  offers = { "travel" },
  flat = true,
  hour = 0.62,
}

-- The first shape is the stage, which the pictures are framed about.
slab("stone", -4, -3, -11, -2, 5, 0, 11, 7)
garden.pond(-8, -19, -7, 9, 19, 11)
slab("sandstone", -4, -5, -11, -2, 5, 0, 11, 7)
garden.pave(-4, -11, -2, 5, 11, 7)
slab("brick", -4, 0, -1, -2, 5, 4, 1, 3)
slab("leaves", -4, 0, 10, -2, 5, 2, 11, 7)
slab("leaves", -4, 0, -11, -2, 5, 2, -10, 7)
slab("gold", -4, 0, 7, -1, 5, 1, 8, 2)
garden.grove(-1, -19, -40, 1, 19, 12)
garden.start(0.5, -7, 0.5)

world.on_enter(-4, garden.Y, 6.5, -1.4, 5, garden.Y + 4, 8.5, 2.4, world.solve)
world.every(0.1, function()
  local _, _, z, w = world.player()
  if w > 3.1 and z < 1.3 then
    world.caption("The wall has left your sheet. Walk on.")
  elseif w > 2 and z >= 1.3 then
    world.caption("You are past it. {kata} slides the sheet back.")
  else
    world.caption("")
  end
end)
