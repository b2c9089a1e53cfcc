package hyper

// Block is what fills a cell. Every block after [Water] is opaque.
type Block uint8

// The two blocks that can be seen through.
const (
	Air Block = iota
	Water
)

// Opaque reports whether the block hides what is behind it.
func (b Block) Opaque() bool { return b > Water }

// Shows reports whether b has a surface towards a neighbour: an opaque block towards air or water, and water
// towards air.
func (b Block) Shows(neighbour Block) bool { return !neighbour.Opaque() && b > neighbour }
