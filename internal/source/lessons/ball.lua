local garden = require "garden"
local Y = garden.Y

lesson {
  title = "A ball passes through",
  goal = "Watch a 4D ball roll through your slice. Then go after it with {ana} and {kata}, and stop where it looks largest. "
    .. "A faint ghost shows what is just outside your slice: orange if it is ana, and blue if kata.",
  hints = {
    "The ball has not shrunk. It has gone ana, and your slice meets less and less of it.",
    "Hold {ana} until it comes back. Then tap {ana} or {kata} to make it as large as you can, and wait.",
  },
  moral = "The ball never changed size. A slice through its edge is small, and one through its middle is large, as with an orange.",
  offers = { "travel" },
}

local RADIUS, FROM, TO, SPEED = 2.5, -1.7, 6.5, 1.1
garden.court(-8, -3, -4, 8, 17, 11)
garden.start(0, 0, 0.5, 8)

local ball, w, held = nil, FROM, 0
world.on_start(function()
  ball = world.spawn("ball", 0, Y + RADIUS, 10, w, { size = 2 * RADIUS, colour = "e8483c", fixed = true, ghost = true })
end)

world.on_tick(function(seconds)
  if seconds > 5 and w < TO then
    w = math.min(w + SPEED / 60, TO)
    world.move(ball, 0, Y + RADIUS, 10, w)
  end
  local off = world.off_cut(0, Y, 10, w)
  local across = 2 * math.sqrt(math.max(RADIUS ^ 2 - off ^ 2, 0))
  held = (w == TO and math.abs(off) < 0.7) and held + 1 or 0
  if held > 60 then
    world.solve()
  elseif held > 0 then
    world.caption("That is its middle. Stay here.")
  elseif across > 0 then
    world.caption(string.format("Your slice of it is %.1f across, out of %d.", across, 2 * RADIUS))
  else
    world.caption("It has left your slice. " .. (off > 0 and "Hold {ana} to go ana after it." or "Hold {kata} to go kata, back to it."))
  end
end)
