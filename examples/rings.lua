-- Two linked rings that a fourth dimension lets slip apart. Travel with E and Q to see how.
local ring = torus(22, 5)
local one = ring:paint("label-1"):move(-11, 0, 0, 0)
local other = ring:turn("yz", 90):turn("xw", 8):paint("label-5"):move(11, 0, 0, 0)
return one + other
