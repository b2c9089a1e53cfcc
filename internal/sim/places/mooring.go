package places

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/terrain4d"
)

// mooring finds open water with room for the toys' raft, before a good shore.
func mooring(t land) stand {
	inLake := func(ground int64, biome terrain4d.Biome) bool {
		return ground < terrain4d.SeaLevel-2 && biome <= terrain4d.Taiga
	}
	s := search(t, 1100, inLake, 4, -10, func(o *outlook) int {
		return scenery(o) - 40*landUnderRaft(t, o) - 2*int(max(o.skyline-25, 0)) - min(offBy(o.yaw, 105), offBy(o.yaw, -105))
	})
	// The raft lies just clear of the water.
	s.pose.Eye[hyper.Y] = hyper.ToFixed(terrain4d.SeaLevel + 4.2)
	return s
}

// landUnderRaft counts the raft's corners and the middles of its sides that would be aground.
func landUnderRaft(t land, o *outlook) (count int) {
	if o.ahead == 0 {
		return 99
	}
	cut := o.pose.Cut()
	ahead, right := cut.Lift(heading(o.yaw, 0)), cut.Lift(heading(o.yaw+90, 0))
	for c := range (hyper.Region{Max: hyper.Cell{3, 1, 3, 2}}).Cells() {
		v := c.Vec()
		inCut := ahead.Scale(13*v[hyper.X] - 5).Add(right.Scale(12*v[hyper.Z] - 12))
		at := o.pose.Eye.Add(inCut.Add(cut.Frame().N.Scale(16*v[hyper.W] - 8))).Cell()
		if ground, _ := t.Survey(at[hyper.X], at[hyper.Z], at[hyper.W]); ground >= terrain4d.SeaLevel {
			count++
		}
	}
	return count
}
