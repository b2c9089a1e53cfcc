package cache

import "slices"

// flight is a stack that a worker is building.
type flight struct {
	node Node
	low  int32
	// stale is set if its cells changed after it set out.
	stale bool
}

// Invalidate forgets the stacks whose cells have changed, and drops any that is being built from the old ones when it
// arrives. Those that are urgent it builds again before it returns, so that the next frame has them.
func (s *Stream) Invalidate(changed map[Node]bool, urgent func(Node) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.flights {
		f.stale = f.stale || changed[f.node]
	}
	var again []Node
	for node := range changed {
		old := s.stacks.get(node)
		if (s.stacks.knows(node) || slices.ContainsFunc(s.flights, func(f *flight) bool { return f.node == node })) && urgent(node) {
			again = append(again, node)
		}
		s.stacks.remove(node)
		if old != nil {
			// Its bytes count until a trim takes it off the list.
			old.dropped.Store(true)
		}
	}
	if s.rebuilder == nil {
		s.rebuilder = &Builder{Source: s.source, Style: s.config.Style}
	}
	for _, node := range again {
		// If a worker has taken it meanwhile, that one may come too late.
		for _, f := range s.flights {
			f.stale = f.stale || f.node == node
		}
		if s.stacks.get(node).serving(0) == nil {
			s.build(s.rebuilder.TryBuild, node, 0)
		}
	}
	s.stats.Epoch++
	s.outdated = true
	s.changed.Broadcast()
}

func (s *Stream) isInFlight(node Node, low int32) bool {
	for _, f := range s.flights {
		if f.node == node && f.low <= low && !f.stale {
			return true
		}
	}
	return false
}

func (s *Stream) endFlight(f *flight) {
	s.flights = slices.DeleteFunc(s.flights, func(other *flight) bool { return other == f })
}
