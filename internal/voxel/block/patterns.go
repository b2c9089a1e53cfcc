package block

// Patterns returns the solid textures as a cube of n texels a side that repeats, x fastest, with one byte for each
// [Pattern]. n is a power of two.
func Patterns(n int) []uint8 {
	texels := make([]uint8, 0, 4*n*n*n)
	for z := range n {
		for y := range n {
			for x := range n {
				// blocky is even over boxes of 2^sx by 2^sy by 2^sx texels, shifted so that layers do not line up.
				blocky := func(salt, sx, sy int) int {
					return hashByte(salt, (x+salt)&(n-1)>>sx, (y+salt/2)&(n-1)>>sy, (z+3*salt)&(n-1)>>sx)
				}
				grain := blocky(1, 0, 0)
				speckle := (5*grain + 3*blocky(2, 1, 1)) / 8
				rock := (2*grain + 3*blocky(3, 1, 0) + 3*blocky(5, 2, 1)) / 8
				bark := (grain + 4*blocky(6, 0, 3) + 3*blocky(9, 0, 2)) / 8
				foliage := (5*grain + 3*blocky(7, 1, 1)) / 8
				if blocky(11, 0, 0) < 40 {
					foliage -= 110
				} else {
					foliage += 20
				}
				texels = append(texels, contrast(speckle, 10), contrast(rock, 13), contrast(bark, 13), contrast(foliage, 11))
			}
		}
	}
	return texels
}

// hashByte returns a number from 0 to 255 that looks random.
func hashByte(salt, x, y, z int) int {
	h := uint32(salt<<24|x<<16|y<<8|z) * 0x9e3779b1
	h = (h ^ h>>15) * 0x85ebca77
	return int((h ^ h>>13) * 0xc2b2ae3d >> 24)
}

// contrast stretches a byte about its middle by some eighths.
func contrast(v, eighths int) uint8 { return uint8(min(max(128+(v-128)*eighths/8, 0), 255)) }
