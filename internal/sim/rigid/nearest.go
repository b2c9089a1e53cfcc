package rigid

import "math"

// simplex is some points of the difference of two shapes, and the weights of its own point that is nearest to the origin.
type simplex struct {
	count int
	// Each point is from one of the first shape, which is in sources, to one of the second.
	points, sources [5]vec
	weights         [5]float64
}

// nearest returns the way between the nearest points of two shapes that are apart, and the first shape's point. This is the
// method of Gilbert, Johnson and Keerthi.
func nearest(a, b *placed) (normal, witness vec) {
	// A ball is as near as its centre is, which takes far fewer steps.
	core := func(p *placed, along vec) vec {
		if p.form == ballForm {
			return p.centre
		}
		return p.farthest(along)
	}
	var s simplex
	between := b.centre.sub(a.centre)
	for range 32 {
		source := core(a, between)
		point := core(b, between.scale(-1)).sub(source)
		if square := between.dot(between); s.count == len(s.points) || s.count > 0 && square-point.dot(between) < 1e-5*square {
			break
		}
		s.points[s.count], s.sources[s.count], s.weights[s.count] = point, source, 0
		s.count++
		if !s.descend() {
			s.count--
			break
		}
		between = s.mean(&s.points)
	}
	return between.unit(), s.mean(&s.sources)
}

func (s *simplex) mean(of *[5]vec) (sum vec) {
	for i := range s.count {
		sum = sum.plus(s.weights[i], of[i])
	}
	return sum
}

// descend moves the weights to the point that is nearest to the origin, and drops the points that then have none, as Wolfe does.
// It reports false if the simplex is flat.
func (s *simplex) descend() bool {
	for {
		wanted, ok := s.nearestInSpan()
		if !ok {
			return false
		}
		share, dropped := 1.0, -1
		for i := range s.count {
			if wanted[i] < 0 && s.weights[i]/(s.weights[i]-wanted[i]) <= share {
				share, dropped = s.weights[i]/(s.weights[i]-wanted[i]), i
			}
		}
		for i := range s.count {
			s.weights[i] += share * (wanted[i] - s.weights[i])
		}
		if dropped < 0 {
			return true
		}
		s.count--
		s.points[dropped], s.sources[dropped], s.weights[dropped] = s.points[s.count], s.sources[s.count], s.weights[s.count]
	}
}

// nearestInSpan returns the weights of the point nearest to the origin in the flat that the simplex spans, by Gram and Schmidt.
func (s *simplex) nearestInSpan() (weights [5]float64, ok bool) {
	var (
		basis matrix
		// parts has each edge from the first point along the basis.
		parts [4][4]float64
	)
	edges := s.count - 1
	for i := range edges {
		edge := s.points[i+1].sub(s.points[0])
		for j := range i {
			parts[i][j] = edge.dot(basis[j])
			edge = edge.plus(-parts[i][j], basis[j])
		}
		if parts[i][i] = edge.length(); parts[i][i] < 1e-10 {
			return weights, false
		}
		basis[i] = edge.scale(1 / parts[i][i])
	}
	weights[0] = 1
	for i := edges - 1; i >= 0; i-- {
		left := -s.points[0].dot(basis[i])
		for j := i + 1; j < edges; j++ {
			left -= weights[j+1] * parts[j][i]
		}
		weights[i+1] = left / parts[i][i]
		weights[0] -= weights[i+1]
	}
	return weights, !math.IsNaN(weights[0])
}
