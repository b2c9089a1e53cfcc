package toys

// Memo is a toy as it once was, or that there was none with a number.
type Memo struct {
	ID    int
	body  *storedBody
	light *Light
	owner Owner
}

// Remember returns the toy with a number as it is now.
func (t *Toys) Remember(id int) Memo {
	switch b, l, _ := t.Find(id); {
	case b != nil:
		return Memo{ID: id, body: new(b.stored()), owner: b.Owner}
	case l != nil:
		return Memo{ID: id, light: new(*l), owner: l.Owner}
	}
	return Memo{ID: id}
}

// Recall makes a toy as it was.
func (t *Toys) Recall(m Memo) error {
	t.removeIf(func(id int, _ Owner) bool { return id == m.ID })
	var s stored
	if m.body != nil {
		s.Bodies = []storedBody{*m.body}
		// What bore it may have gone.
		s.Bodies[0].Asleep = false
	}
	if m.light != nil {
		s.Lights = []Light{*m.light}
	}
	return t.addStored(s, m.owner)
}

// NextID returns the number that the next toy will get.
func (t *Toys) NextID() int { return t.lastID + 1 }
