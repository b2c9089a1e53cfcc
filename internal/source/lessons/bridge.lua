local garden = require "garden"
local slab = garden.slab

lesson {
  title = "A bridge in one cut",
  goal = "Cross the pond to the gold. The bridge is straight, but it leaves your cut. Scroll to find the one cut that has all of it.",
  hints = {
    "Stay where you started, at the foot of the bridge, and scroll a notch at a time. Does it grow longer or shorter?",
    "Scroll down. The bridge is whole at 30 degrees, which is six notches.",
  },
  moral = "The bridge was always whole. A cut that meets a long thin thing at an angle has only a short piece of it.",
  offers = { "turn" },
}

-- The far bank lies along the bridge, which leans kata.
local ANGLE, LENGTH = math.rad(-30), 24
local Z, W = LENGTH * math.cos(ANGLE), 0.5 + LENGTH * math.sin(ANGLE)
garden.pond(-12, -10, -24, 12, 32, 12)
slab("brick", -4, -5, -5, -3, 4, 0, 1, 4)
garden.pave(-4, -5, -3, 4, 1, 4)
slab("brick", -4, -5, 18, -15, 4, 0, 25, -8)
garden.pave(-4, 18, -15, 4, 25, -8)
local function along(shape, x, h)
  place(shape:turn("zw", math.deg(ANGLE)), x, garden.Y + h, Z / 2, (0.5 + W) / 2)
end
along(box(2, 1, LENGTH - 1, 3.6):paint("planks"), 0, -0.5)
along(box(1, 2, LENGTH - 3, 3.6):paint("wood"), -1.5, 0)
along(box(1, 2, LENGTH - 3, 3.6):paint("wood"), 1.5, 0)
garden.grove(-12, -10, -24, 12, 32, 12)
garden.start(0, -0.6, 0.85, -16)
garden.gold(0, Z, W, world.solve)
