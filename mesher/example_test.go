package mesher_test

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/mesher"
	"github.com/hypercut/hypercut/slice"
)

// Mesh a lattice of your own once, and cut the boxes as often as you like.
func Example() {
	tesseract := hyper.Region{Min: hyper.Cell{2, 2, 2, 2}, Max: hyper.Cell{6, 6, 6, 6}}
	world := hyper.FuncSource{High: 6, At: func(c hyper.Cell) hyper.Block {
		if tesseract.Contains(c) {
			return 2
		}
		return hyper.Air
	}}

	var (
		brick hyper.Brick
		grid  hyper.Grid
	)
	grid.Load(world, brick.WithHalo())
	boxes := new(mesher.Mesher).Greedy(nil, &grid, brick)
	fmt.Println(len(mesher.Naive(nil, &grid, brick)), "hyperfaces in", len(boxes), "boxes")

	centre := hyper.Cell{4, 4, 4, 4}.Corner()
	for _, normal := range []hyper.Vec{{0, 0, 0, 1}, {1, 1, 1, 1}} {
		cut := slice.Through(centre, hyper.Facing(normal))
		var section slice.Solid
		for _, b := range boxes {
			if polygon := cut.Section(b.In(brick), b.Dir(), centre); polygon != nil {
				section = append(section, polygon)
			}
		}
		fmt.Printf("%d faces, volume %.2f\n", len(section), section.Volume())
	}
	// Output:
	// 512 hyperfaces in 8 boxes
	// 6 faces, volume 64.00
	// 8 faces, volume 85.33
}
