package terrain4d_test

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/terrain4d"
)

// The same place along x and z is another country along w.
func Example() {
	terrain := terrain4d.New(11)
	for _, w := range []int64{0, 300} {
		ground, biome := terrain.Survey(172, 108, w)
		fmt.Println(ground, biome, hyper.BlockAt(terrain, hyper.Cell{172, ground - 1, 108, w}).Opaque())
	}
	// Output:
	// 67 desert true
	// 89 meadow true
}
