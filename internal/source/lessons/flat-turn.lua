local garden = require "garden"
local slab = garden.slab

lesson {
  title = "A flat creature turns",
  goal = "This time the sheet cannot slide, but it can turn. Scroll until the gold is in it, and walk there with {left} and {right}.",
  hints = {
    "The sheet turns about the creature, like a door. Watch it in the upper picture.",
    "Scroll up a notch at a time, until the gold shows in the lower picture. Then hold {right}.",
  },
  moral = "The creature thinks that its world changed shape. Nothing moved: the sheet turned, and met other parts of the same world.",
  offers = { "turn" },
  flat = true,
  hour = 0.62,
}

slab("stone", -4, -3, -11, -2, 5, 0, 11, 9)
garden.pond(-8, -19, -9, 9, 19, 17)
slab("sandstone", -4, -5, -11, -2, 5, 0, 11, 9)
garden.pave(-4, -11, -2, 5, 11, 9)
slab("brick", -4, 0, 8, -1, 5, 4, 9, 2)
slab("blossom", -4, 0, -7, 5, 5, 2, -5, 7)
slab("leaves", -4, 0, 6, 3, 5, 1, 8, 4)
slab("gold", -4, 0, 3, 6, 5, 1, 6, 8)
garden.grove(-1, -19, -40, 1, 19, 18)
garden.start(0.5, -6, 0.5)

world.on_enter(-4, garden.Y, 2.6, 5.6, 5, garden.Y + 4, 6.4, 8.4, world.solve)
