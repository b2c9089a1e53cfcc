local garden = require "garden"
local slab, Y = garden.slab, garden.Y

lesson {
  title = "A maze in four dimensions",
  goal = "Three mazes lie one ana of another. An orange lamp in the floor is a door ana, for {ana}, and a blue one a door kata, for {kata}. "
    .. "Reach the gold.",
  hints = {
    "Stand right on a lamp before you travel, and hold the key until you are in the next maze.",
    "The gold is in the far corner of the green maze, but the way there leads through both of the others.",
    "The map in the corner shows the walls ana and kata of you, and the gaps in them.",
  },
  moral = "You kept a map of a place that you could never see whole. That is all that it takes to find your way in four dimensions.",
  offers = { "travel" },
}

-- Each maze is three rooms by three, seen from above with the start at the bottom. A is a door ana, K one kata, and B both.
local MAZES = {
  { "#######",
    "#A . G#",
    "#.###.#",
    "#.#A#.#",
    "###.###",
    "#S . A#",
    "#######" },
  { "#######",
    "#B#. .#",
    "#.#.#.#",
    "#.#K#A#",
    "#######",
    "#A . K#",
    "#######" },
  { "#######",
    "#K . .#",
    "#####.#",
    "#. .#K#",
    "#.#.###",
    "#K#. .#",
    "#######" },
}
local HEDGES = { "leaves", "blossom", "amber" }
local NAMES = { "The green maze, which has the gold.", "The pink maze, in the middle.", "The amber maze, farthest ana." }
-- A room is 3 cells along x, z and w, and a wall 1.
local PITCH, HEIGHT = 4, 4

-- span returns where a line of a drawing starts and ends. The first is 0.
local function span(line)
  local start = PITCH * math.floor(line / 2) + line % 2
  return start, start + (line % 2 == 1 and PITCH - 1 or 1)
end

slab("brick", 0, -1, 0, -2, 13, HEIGHT, 13, 11)
for layer, drawing in ipairs(MAZES) do
  local w = PITCH * (layer - 1) - 1
  slab(HEDGES[layer], 0, 1, 0, w, 13, HEIGHT, 13, w + 3)
  garden.pave(0, 0, w, 13, 13, w + 4)
  for row, text in ipairs(drawing) do
    for column = 1, #text do
      -- The player faces along z, so x runs to their left.
      local mark, x0, x1 = text:sub(column, column), span(#text - column)
      local z0, z1 = span(#drawing - row)
      local x, z = x0 + 1.5, z0 + 1.5
      if mark ~= "#" then
        slab("air", x0, 0, z0, w, x1, HEIGHT, z1, w + 3)
      end
      if mark == "A" or mark == "B" then
        slab("air", x0, 0, z0, w + 3, x1, HEIGHT, z1, w + 4)
        slab("lamp-orange", x0 + 1, -1, z0 + 1, w, x0 + 2, 0, z0 + 2, w + 4)
      end
      if mark == "K" then
        slab("lamp-blue", x0 + 1, -1, z0 + 1, w, x0 + 2, 0, z0 + 2, w + 3)
      elseif mark == "B" then
        slab("lamp-blue", x0 + 1, -1, z0 + 2, w, x0 + 2, 0, z0 + 3, w + 3)
      elseif mark == "S" then
        world.on_start(function() world.put_player(x + 0.6, Y + 1.62, z - 0.6, w + 1.5, 165, -8) end)
      elseif mark == "G" then
        garden.gold(x, z, w + 1.5, world.solve)
      end
    end
  end
end
garden.grove(0, 0, -2, 13, 13, 11)

world.every(0.1, function()
  local layer = (select(4, world.player()) + 1) / PITCH
  world.caption(layer % 1 >= 0.75 and "You are in a doorway. Travel on." or NAMES[math.floor(layer) + 1])
end)
