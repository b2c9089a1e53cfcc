local garden = require "garden"

lesson {
  title = "Round a wall",
  goal = "Now you are the flat one: all that you see is a slice of a larger world. Reach the gold behind the wall. "
    .. "Walk with {forward}, {left}, {back} and {right}, and look with the mouse. {ana} and {kata} slide your slice.",
  hints = {
    "It is the same wall as the flat creature's. It ends a little way off, in a direction that you cannot point to.",
    "Hold {ana} until the wall has gone. Then walk on, past where it was.",
    "Once you are past, hold {kata} until the floor is cream again, and walk to the gold.",
  },
  moral = "You stepped round the wall, as the flat creature did. The way that {ana} goes is called ana, and the way back kata. "
    .. "Your slice is called the cut. On the small map it is the white line, with kata to its left and ana to its right.",
  offers = { "travel" },
}

garden.court(-7, -3, -2, 7, 19, 7)
garden.slab("brick", -8, 0, 8, -3, 8, 4, 9, 3)
garden.slab("glass", -2, 1, 8, -2, 2, 3, 9, 3)
garden.slab("sandstone", -8, 4, 8, -3, 8, 5, 9, 3)
-- A line on the floor shows where the wall is, from cuts that miss it.
garden.slab("brick", -7, -1, 8, 3, 7, 0, 9, 7)
garden.start(0, 0, 0.5, 2)
garden.gold(0, 13, 0.5, world.solve)

world.every(0.1, function()
  local _, _, z, w = world.player()
  if w > 3.1 and z < 9.4 then
    world.caption("The wall has left your slice. Walk well forward, past the red line on the floor.")
  elseif w > 2 and z >= 9.4 then
    world.caption("You are past it. {kata} slides your slice back.")
  elseif w < -1 and z >= 9.4 then
    world.caption("Too far: tap {ana} until the gold is solid.")
  else
    world.caption("")
  end
end)
