-- A gyroid whose phase runs along w, inside a 4-ball. A formula is called once for each cell.
local k = 2 * math.pi / 24

local sheet = formula(40, function(x, y, z, w)
	local height = math.sin(k * x) * math.cos(k * y) + math.sin(k * y) * math.cos(k * (z + w)) + math.sin(k * (z + w)) * math.cos(k * x)
	if math.abs(height) < 0.45 then
		return level(0.5 + y / 44)
	end
end)

return sheet * ball(20)
