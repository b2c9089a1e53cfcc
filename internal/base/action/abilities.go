package action

// Ability is a set of things that a lesson may withhold. Outside one a player has them all.
type Ability uint8

// The abilities.
const (
	Travel Ability = 1 << iota
	Turn
	Build
	// Handle is to pick bodies up, and to throw and strike them.
	Handle
	Fly
	Goto
	// Author is all else that changes the world, and no lesson offers it.
	Author
	AllAbilities = 2*Author - 1
)

// Offers are the names by which a lesson offers abilities, in their order.
var Offers = []string{"travel", "turn", "build", "handle", "fly", "goto"}

// Has reports whether it has all of some others.
func (a Ability) Has(others Ability) bool { return a&others == others }

// Needs returns what a player must be able to do for an action to work. What Break and Place need depends on what they are aimed at.
func (a Action) Needs() Ability {
	switch a {
	case Ana, Kata, ToggleFollow:
		return Travel
	case TurnWithMouse, TurnZW, TurnZWBack, TurnXW, TurnXWBack, Align:
		return Turn
	case TurnYW, TurnYWBack:
		return Turn | Fly
	case CutBefore, FaceHome:
		return Turn | Travel
	case ToggleFlight:
		return Fly
	case ToggleShape, ToggleToyBox, PutAway, ToggleEditor, TogglePanel, Save, Load:
		return Author
	}
	if Actions[a].Topic == Building && a != Break && a != Place {
		return Build
	}
	return 0
}
