package mesher

import "github.com/hypercut/hypercut/hyper"

// Naive appends the brick's surface to dst with a box for each hyperface. It is the reference for [Mesher.Greedy].
func Naive(dst []hyper.Box, g *hyper.Grid, brick hyper.Brick) []hyper.Box {
	low := brick.Min()
	size := g.Region.Size()
	step := [4]int64{size[hyper.Y], 1, size[hyper.Y] * size[hyper.X], size[hyper.Y] * size[hyper.X] * size[hyper.Z]}
	origin := int64(g.Index(low))
	end := g.Region.Max.Sub(low)
	own := hyper.Cell{min(side, end[hyper.X]), hyper.BrickHeight, min(side, end[hyper.Z]), min(side, end[hyper.W])}
	for c := range (hyper.Region{Max: own}).Cells() {
		at := origin + c[0]*step[0] + c[1]*step[1] + c[2]*step[2] + c[3]*step[3]
		for axis := range 4 {
			if c[axis]+1 == end[axis] {
				continue
			}
			here, there := g.Cells[at], g.Cells[at+step[axis]]
			if here.Shows(there) {
				dst = append(dst, hyper.NewBox(c, c, hyper.NewDir(axis, false), here))
			} else if there.Shows(here) {
				dst = append(dst, hyper.NewBox(c, c, hyper.NewDir(axis, true), there))
			}
		}
	}
	return dst
}
