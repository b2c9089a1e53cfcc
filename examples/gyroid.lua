-- A gyroid whose phase runs along w, inside a 4-ball. The function is called once for each cell, and is negative inside.
local k = 2 * math.pi / 24

local sheet = implicit(42, function(x, y, z, w)
	local height = math.sin(k * x) * math.cos(k * y) + math.sin(k * y) * math.cos(k * (z + w)) + math.sin(k * (z + w)) * math.cos(k * x)
	return math.abs(height) - 0.45, level(0.5 + y / 44)
end)

return sheet * ball(20)
