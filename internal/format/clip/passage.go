package clip

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
)

// Passage is the way through an object along a cut's normal. Its ends are offsets from the cut.
type Passage struct {
	object catalog.Object
	pose   slice.Pose
	// centre is the offset of the object's, and first and last those at which the cut touches it.
	centre, first, last float64
}

// PassageOf returns that through an object from a pose.
func PassageOf(object catalog.Object, pose slice.Pose) Passage {
	cut := pose.Cut()
	_, centre := object.Subject().ToCentre(pose)
	low, high := object.Extent(cut.Frame().N)
	return Passage{object, pose, centre, centre + low, centre + high}
}

// At returns the offset at a share of the way through.
func (p *Passage) At(depth float64) float64 { return p.first + depth*(p.last-p.first) }

// Depth returns how far through the cut is.
func (p *Passage) Depth() float64 { return -p.first / (p.last - p.first) }

// Carry returns a pose that has been moved along its normal. Travel would cost a volume its sixth digit, since it goes
// along the integer normal, which is not quite of unit length.
func Carry(pose slice.Pose, offset float64) slice.Pose {
	cut := pose.Cut()
	pose.Eye = pose.Eye.Add(cut.Frame().N.Scale(offset))
	return pose
}

// stops returns the offsets at some depths, or else at a polytope's layers of vertices.
func (p *Passage) stops(depths config.Depths) (offsets []float64, err error) {
	for _, depth := range depths {
		offsets = append(offsets, p.At(depth))
	}
	if depths != nil {
		return offsets, nil
	}
	shape, ok := p.object.(catalog.Polyhedral)
	if !ok {
		return nil, errors.New("only a polytope has layers of vertices; give depths, such as 1/4,1/2,3/4")
	}
	cut := p.pose.Cut()
	for _, height := range shape.Polytope().Layers(cut.Frame().N) {
		offsets = append(offsets, p.centre+height)
	}
	if len(offsets) > config.MaxTiles {
		return nil, fmt.Errorf("the vertices lie in %d layers, and the limit is %d; --cut chooses a way with fewer",
			len(offsets), config.MaxTiles)
	}
	return offsets, nil
}

// label names the depth at an offset, as a fraction if it is a simple one.
func (p *Passage) label(offset float64) string {
	depth := min(max((offset-p.first)/(p.last-p.first), 0), 1)
	for under := 1.0; under <= 16; under++ {
		switch over := math.Round(depth * under); {
		case math.Abs(depth-over/under) > 1e-5:
		case under == 1:
			return fmt.Sprint("depth ", over)
		default:
			return fmt.Sprintf("depth %v/%v", over, under)
		}
	}
	return fmt.Sprintf("depth %.4g", depth)
}

// stretch is a range of offsets.
type stretch struct{ from, to float64 }

// stretches returns those in which the cut meets enough of the object to be worth a frame, going by its specks. It returns
// none if they are too few to tell.
func (p *Passage) stretches() (all []stretch) {
	cut := p.pose.Cut()
	var offsets []float64
	for _, speck := range p.object.Specks() {
		offsets = append(offsets, p.centre+speck.Dot(cut.Frame().N))
	}
	if len(offsets) < 100 {
		return nil
	}
	slices.Sort(offsets)
	// A speck is in the middle of its cell. At the very ends there is only a crumb to see.
	const pad = 0.45
	span := offsets[len(offsets)-1] - offsets[0]
	from, to := max(offsets[0]-pad, p.At(0.025)), min(offsets[len(offsets)-1]+pad, p.At(0.975))
	for i := 1; i < len(offsets); i++ {
		if offsets[i]-offsets[i-1] > max(2.5, span/16) {
			all = append(all, stretch{from, offsets[i-1] + pad})
			from = offsets[i] - pad
		}
	}
	return slices.DeleteFunc(append(all, stretch{from, to}), func(s stretch) bool { return s.to <= s.from })
}

// along returns the offset at a share of the way along some stretches, which skips what is between them.
func along(stretches []stretch, share float64) float64 {
	rest := 0.0
	for _, s := range stretches {
		rest += share * (s.to - s.from)
	}
	for _, s := range stretches {
		if rest <= s.to-s.from {
			return s.from + rest
		}
		rest -= s.to - s.from
	}
	return stretches[len(stretches)-1].to
}
