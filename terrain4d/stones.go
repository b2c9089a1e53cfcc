package terrain4d

import "github.com/hypercut/hypercut/hyper"

func placeBoulder(f *feature, at site) bool {
	r := 3 + f.roll(0, 4)
	f.Reach = hyper.Cell{r, r, r, r}
	f.Centre[hyper.Y] += r / 3
	return at.ground > SeaLevel-4 && at.ground < 110
}

func (f *feature) stampBoulder(cells []hyper.Block, d spot) {
	r := f.Reach[hyper.Y]
	y := f.Centre[hyper.Y]
	if rest := r*r - d[0]*d[0] - d[1]*d[1] - d[2]*d[2]; rest >= 0 {
		fill(cells, y-isqrt(rest), y+isqrt(rest)+1, Granite)
	}
}

func placeMonolith(f *feature, at site) bool {
	r := f.turned(spot{2 + f.roll(0, 2), 4 + f.roll(1, 2), 5 + f.roll(2, 3)})
	f.Reach = hyper.Cell{r[0], 14 + f.roll(3, 6), r[1], r[2]}
	f.Centre[hyper.Y] += f.Reach[hyper.Y] - 8
	return at.fertile && at.ground < 96
}

func (f *feature) stampMonolith(cells []hyper.Block, d spot) {
	r := &f.Reach
	y := f.Centre[hyper.Y]
	if abs(d[0]) <= r[hyper.X] && abs(d[1]) <= r[hyper.Z] && abs(d[2]) <= r[hyper.W] {
		fill(cells, y-r[hyper.Y], y+r[hyper.Y]+1, Basalt)
	}
}

// sub is how many steps make a cell in the radii of round shapes.
const sub = 16

func placeArch(f *feature, at site) bool {
	f.Reach[hyper.Y] = 20
	f.Centre[hyper.Y] -= 2
	if at.biome == Desert || at.biome == Savanna {
		f.variant = 1
	}
	return at.ground > SeaLevel-6 && at.ground < 84 && (at.ground <= SeaLevel+2 || biomes[at.biome].trees < 20)
}

func (f *feature) stampArch(cells []hyper.Block, d spot) {
	d = f.turned(d)
	radius, thick := (12+f.roll(0, 5))*sub, int64(3*sub+6)
	// It is twice as broad as it is thick, so that it lasts through some travel.
	rest := thick*thick - d[2]*d[2]*sub*sub/4
	if rest < 0 {
		return
	}
	low, high, ok := ring(radius, isqrt(rest), (d[0]*d[0]+d[1]*d[1])*sub*sub)
	if !ok {
		return
	}
	rock := &strata[f.variant]
	if low == 0 {
		low = -14 // a foot, down to wherever the ground is
	}
	for y := f.Centre[hyper.Y] + low; y <= f.Centre[hyper.Y]+high; y++ {
		if !cells[y].Opaque() {
			cells[y] = rock[max(y, SeaLevel)]
		}
	}
}

// ring returns the heights, from 0 up, at which a column at squared distance dd from a centre is within thick of
// the sphere of that radius.
func ring(radius, thick, dd int64) (low, high int64, ok bool) {
	outer, inner := (radius+thick)*(radius+thick)-dd, (radius-thick)*(radius-thick)-dd
	if outer < 0 {
		return 0, 0, false
	}
	return (isqrt(max(inner, 0)) + sub - 1) / sub, isqrt(outer) / sub, true
}

func placeLandmark(f *feature, at site) bool {
	f.Reach[hyper.Y] = 21
	f.Centre[hyper.Y] = max(at.ground, SeaLevel-2) + 12
	return at.ground < 100
}

// stampLandmark draws a shape made of two circles in planes that meet in one point alone, which takes four dimensions.
func (f *feature) stampLandmark(cells []hyper.Block, d spot) {
	d = f.turned(d)
	y := f.Centre[hyper.Y]
	level := isqrt((d[1]*d[1] + d[2]*d[2]) * sub * sub)
	upright := d[0] * d[0] * sub * sub
	if f.roll(0, 3) == 0 {
		// A duocylinder: within both discs.
		const radius = 15*sub + 4
		if level <= radius && upright <= radius*radius {
			h := isqrt(radius*radius-upright) / sub
			fill(cells, y-h, y+h+1, Gold)
		}
		return
	}
	// A tiger: near both circles.
	const radius, thick = 16 * sub, 4*sub + 8
	if rest := thick*thick - (level-radius)*(level-radius); rest >= 0 {
		if low, high, ok := ring(radius, isqrt(rest), upright); ok {
			fill(cells, y+low, y+high+1, Gold)
			fill(cells, y-high, y-low+1, Gold)
		}
	}
}
