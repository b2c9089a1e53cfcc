package progress

// A browser has no terminal to draw on.
type drawing struct{}

func canDraw() bool { return false }

func (drawing) draw() {}

// Close has nothing to take away.
func (drawing) Close() {}
