-- The frame of a tesseract, in the terrain, with a glowing 4-ball at its heart.
local marble = block("marble", "#e8e2d4")
local ember = block("ember", "#ff9a3c", "#ffb060")

-- Of a tesseract, only what is near its square faces is left.
local side, gap = 26, 20
local frame = box(side) - union {
	box(side + 2, gap, gap, gap), box(gap, side + 2, gap, gap), box(gap, gap, side + 2, gap), box(gap, gap, gap, side + 2),
}
local temple = frame:paint(marble) + ball(5):paint(ember) + torus(8, 1.5):turn("xy", 25):paint("gold")

local x, z, w = 120, 150, 0
place(temple:turn("xw", 12), x, math.max(ground(x, z, w), 52) + side / 2 - 1, z, w)
