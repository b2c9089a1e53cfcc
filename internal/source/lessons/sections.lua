local garden = require "garden"
local Y = garden.Y

lesson {
  title = "Tell a shape from its sections",
  goal = "Three shapes look the same in this cut. Slide the cut with {ana} and {kata} to tell them apart. "
    .. "Then step on the mat of the one that is asked for.",
  hints = {
    "Tap {ana} a few times, and watch how each one changes.",
    "A 4D ball shrinks all over. A spherinder is a ball drawn out along w, so it stays the same until it ends.",
    "A duocylinder gets shorter, and keeps its width. The other two keep their height, and get thinner.",
  },
  moral = "One section never tells you a shape. The whole series does, as a scanner's slices show a doctor the body.",
  offers = { "travel" },
}

local PLACES, Z, SIZE = { 5, 0, -5 }, 9.5, 3.6
-- The court is too thin for the cut to leave the shapes.
garden.court(-9, -3, -1, 9, 14, 2)
for _, x in ipairs(PLACES) do
  garden.slab("dyed-purple", x - 1, -1, 5, -1, x + 1, 0, 7, 2)
end
garden.start(0, -1, 0.5, 2)

-- Each shape is a name, and the planes in which it is given a quarter turn.
local tube, drum = { "spherinder", "yw" }, { "duocylinder", "yz" }
local rounds = {
  { ask = "Which keeps its size? That is a spherinder.", answer = 3, shapes = { { "ball" }, { "ball" }, { "spherinder" } } },
  { ask = "Which gets shorter, but no thinner? That is a duocylinder.", answer = 1, shapes = { drum, tube, tube } },
}
local round, bodies, has_looked = 0, {}, false

local function next_round()
  for _, body in ipairs(bodies) do
    world.remove(body)
  end
  round, has_looked = round + 1, false
  for i, shape in ipairs(rounds[round].shapes) do
    bodies[i] = world.spawn(shape[1], PLACES[i], Y + SIZE / 2, Z, 0.5, { size = SIZE, colour = "2fa8b8", fixed = true })
    if shape[2] then
      world.rotate(bodies[i], shape[2], 90)
    end
  end
  world.caption(string.format("%d of %d. %s", round, #rounds, rounds[round].ask))
end
world.on_start(next_round)

world.on_tick(function()
  has_looked = has_looked or math.abs(world.off_cut(0, Y, Z, 0.5)) > 0.5
end)

for i, x in ipairs(PLACES) do
  world.on_enter(x - 1.2, Y, 5, -2, x + 1.2, Y + 4, 7, 3, function()
    if not has_looked then
      world.say("That would be a guess. Slide the cut first, and watch them.")
    elseif i ~= rounds[round].answer then
      world.say("Not that one. Watch them again.")
    elseif round == #rounds then
      world.solve()
    else
      world.sound("chime", world.player())
      world.say("Right. Here are three more.")
      world.put_player(0, Y + 1.62, -1, 0.5, 90, 2)
      next_round()
    end
  end)
end
