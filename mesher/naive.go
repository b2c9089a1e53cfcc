package mesher

import "github.com/hypercut/hypercut/hyper"

// Naive appends one box to dst for each hyperface of the brick. It is the reference for [Mesher.Greedy].
func Naive(dst []hyper.Box, g *hyper.Grid, brick hyper.Brick) []hyper.Box {
	for c := range brick.Region().Cells() {
		if !g.Region.Contains(c) {
			continue
		}
		here, local := g.At(c), c.Sub(brick.Min())
		for axis := range 4 {
			next := c.Step(axis, 1)
			if next[axis] == g.Region.Max[axis] {
				continue
			}
			if there := g.At(next); here.Shows(there) {
				dst = append(dst, hyper.NewBox(local, local, hyper.NewDir(axis, false), here))
			} else if there.Shows(here) {
				dst = append(dst, hyper.NewBox(local, local, hyper.NewDir(axis, true), there))
			}
		}
	}
	return dst
}
