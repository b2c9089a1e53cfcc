package action

// Held is how hard each action is held, from 0 to 1. A key gives all or nothing, and a stick anything between.
type Held [ActionCount]float32

// Fully returns the set's actions, held as a key holds them.
func (s Set) Fully() (h Held) {
	h.Hold(s, 1)
	return h
}

// Hold holds some actions at least so hard.
func (h *Held) Hold(s Set, amount float32) {
	for a := range ActionCount {
		if s.Has(a) {
			h[a] = max(h[a], amount)
		}
	}
}

// Set returns the actions that are held at all.
func (h Held) Set() (s Set) {
	for a := range ActionCount {
		if h.Has(a) {
			s = s.With(a)
		}
	}
	return s
}

// Has reports whether an action is held at all.
func (h Held) Has(a Action) bool { return h[a] > 0 }

// Axis returns how much harder the first action is held than the second.
func (h Held) Axis(plus, minus Action) float64 { return float64(h[plus] - h[minus]) }
