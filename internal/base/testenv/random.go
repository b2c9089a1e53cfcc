package testenv

import (
	"math/rand/v2"

	"github.com/hypercut/hypercut/hyper"
)

// RandomPose returns an eye and angles that are often on a lattice plane, at an eighth of a turn, or billions of cells out.
func RandomPose(rng *rand.Rand) (eye hyper.Point, angles hyper.Angles) {
	reach := []int64{4, 1000, 3e9}[rng.IntN(3)]
	for a := range eye {
		eye[a] = hyper.Fixed(rng.Int64N(2*reach)-reach) * hyper.Unit
		if rng.IntN(2) == 0 {
			eye[a] += hyper.Fixed(rng.Int64N(1e9))
		}
	}
	angle := func() hyper.Angle {
		return hyper.Angle([]uint32{rng.Uint32(), rng.Uint32(), rng.Uint32() << 29, rng.Uint32N(1e4)}[rng.IntN(4)])
	}
	angles = hyper.Angles{ZW: angle(), XW: angle()}
	if rng.IntN(2) == 0 {
		angles.YW = angle()
	}
	return eye, angles
}

// RandomBox returns any box of a brick.
func RandomBox(rng *rand.Rand) hyper.Box {
	var first, last hyper.Cell
	dir := hyper.Dir(rng.IntN(8))
	for a, top := range (hyper.Cell{7, 63, 7, 7}) {
		first[a] = rng.Int64N(top + 1)
		last[a] = first[a]
		if a != dir.Axis() && rng.IntN(2) == 0 {
			last[a] += rng.Int64N(top + 1 - first[a])
		}
	}
	return hyper.NewBox(first, last, dir, hyper.Block(rng.IntN(256)))
}
