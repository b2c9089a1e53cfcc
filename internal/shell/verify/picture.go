package verify

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// face is a polygon of a picture, by the box that it is the section of.
type face struct {
	region hyper.Region
	dir    hyper.Dir
	block  hyper.Block
}

// picture is all that the GPU would be given.
type picture struct {
	pose  slice.Pose
	cut   slice.Cut
	faces []face
}

func (p *picture) equal(o *picture) bool {
	return p.pose == o.pose && p.cut == o.cut && slices.Equal(p.faces, o.faces)
}

// units returns the unit hyperfaces that a picture shows, and how many it shows twice.
func (p *picture) units() (set map[face]bool, repeats int) {
	set = map[face]bool{}
	for _, f := range p.faces {
		for unit := range f.region.Hyperfaces(f.dir.Axis()) {
			u := face{unit, f.dir, f.block}
			if set[u] {
				repeats++
			} else if p.cut.Meets(unit) {
				set[u] = true
			}
		}
	}
	return set, repeats
}
