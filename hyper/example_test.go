package hyper_test

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
)

// A world is a function from cells to blocks.
func ExampleFuncSource() {
	ball := hyper.FuncSource{Low: -4, High: 3, At: func(c hyper.Cell) hyper.Block {
		if c.Centre().Sub(hyper.Point{}).Len() < 3 {
			return 2
		}
		return hyper.Air
	}}
	var grid hyper.Grid
	grid.Load(ball, hyper.Region{Min: hyper.Cell{-3, -3, -3, -3}, Max: hyper.Cell{3, 3, 3, 3}})
	fmt.Println(grid.At(hyper.Cell{0, 0, 0, 2}).Opaque(), grid.At(hyper.Cell{2, 0, 0, 2}).Opaque())
	// Output: true false
}

func ExampleFacing() {
	fmt.Printf("%.3f\n", hyper.Facing(hyper.Vec{1, 1, 1, 1}).Frame().N)
	// Output: [0.500 0.500 0.500 0.500]
}
