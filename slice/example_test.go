package slice_test

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// One cell, passed corner first through the cut.
func ExampleCut_Solid() {
	cell := hyper.Cell{-7, 0, 3, 1e9}
	pose := slice.Pose{Eye: cell.Centre(), Angles: hyper.Facing(hyper.Vec{1, 1, 1, 1})}
	for _, distance := range []float64{-0.75, -0.25, 0} {
		cut := pose.Travel(hyper.ToFixed(distance)).Cut()
		section := cut.Solid(cell.Region(), pose.Eye)
		fmt.Printf("%d faces, volume %.3f\n", len(section), section.Volume())
	}
	// Output:
	// 4 faces, volume 0.042
	// 8 faces, volume 0.958
	// 8 faces, volume 1.333
}

// A straight line in the cut passes through cells along all four axes.
func ExampleCut_Ray() {
	pose := slice.Pose{Eye: hyper.Cell{}.Centre(), Angles: hyper.Angles{ZW: hyper.Degrees(30)}}
	cut := pose.Cut()
	for at := range cut.Ray(pose.Eye, slice.Vec{0, 0, 1}) {
		if at.Distance > 2 {
			break
		}
		fmt.Printf("%v at %.2f\n", at.Cell, at.Distance)
	}
	// Output:
	// [0 0 0 0] at 0.00
	// [0 0 1 0] at 0.58
	// [0 0 1 1] at 1.00
	// [0 0 2 1] at 1.73
}
