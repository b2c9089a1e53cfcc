package action

// Info is a row of the table of actions.
type Info struct {
	// Name is the action's in scripts and settings.
	Name string
	// Buttons are its defaults, with spaces between.
	Buttons string
	// Title is its name in the menu.
	Title string
	Topic Topic
	// Where is in which worlds its buttons are its own. Elsewhere they may be another action's.
	Where Worlds
	// Help is empty where the next action's line of help covers this one too.
	Help string
}

// Topic is a part of the help.
type Topic string

// The topics.
const (
	Basics   Topic = "Basics"
	Turning  Topic = "Turning the cut"
	Building Topic = "Building"
	Toys     Topic = "Toys"
	Objects  Topic = "Objects"
	Volumes  Topic = "Volumes"
	Together Topic = "With others"
	Window   Topic = "The window"
)

// Topics are in the order of the help.
var Topics = []Topic{Basics, Turning, Objects, Volumes, Building, Toys, Together, Window}

// Worlds is a set of kinds of world.
type Worlds uint8

// The kinds, and the sets of them that have names.
const (
	Landscape Worlds = 1 << iota
	Shape
	Volume
	Lesson
	Object   = Shape | Volume
	Outdoors = Landscape | Lesson
	// Open are those that have no rules.
	Open     = Landscape | Object
	Anywhere = Open | Lesson
)

// AppliesIn reports whether an action's buttons are its own in any of some worlds.
func (a Action) AppliesIn(w Worlds) bool { return Actions[a].Where&w != 0 }

// Clashes reports whether two actions cannot share a button.
func (a Action) Clashes(other Action) bool { return a.AppliesIn(Actions[other].Where) }

// Actions is the one table behind the keys, their settings and their help.
var Actions = [ActionCount]Info{
	Forward:          {"forward", "w pad-left-stick-up", "Forward", Basics, Anywhere, ""},
	Left:             {"left", "a pad-left-stick-left", "Left", Basics, Anywhere, ""},
	Back:             {"back", "s pad-left-stick-down", "Back", Basics, Anywhere, ""},
	Right:            {"right", "d pad-left-stick-right", "Right", Basics, Anywhere, "move"},
	Up:               {"up", "space pad-a", "Jump or rise", Basics, Anywhere, ""},
	Down:             {"down", "left-ctrl pad-b", "Sink", Basics, Anywhere, "jump or rise, sink"},
	Sprint:           {"sprint", "left-shift pad-left-thumb", "Sprint", Basics, Anywhere, "sprint"},
	ToggleFlight:     {"flight", "f pad-y", "Walk or fly", Basics, Outdoors, "walk or fly"},
	Ana:              {"ana", "e pad-right-bumper", "Travel ana", Basics, Anywhere, ""},
	Kata:             {"kata", "q pad-left-bumper", "Travel kata", Basics, Anywhere, "travel across the cut: ana, and back kata"},
	TurnWithMouse:    {"mouse-turn", "m mouse-middle", "Turn by mouse", Turning, Anywhere, "hold, and the mouse turns it in ZW and XW"},
	TurnZW:           {"turn-zw", "up pad-up", "Turn in ZW", Turning, Anywhere, ""},
	TurnZWBack:       {"turn-zw-back", "down pad-down", "Turn back in ZW", Turning, Anywhere, ""},
	TurnXW:           {"turn-xw", "right pad-right", "Turn in XW", Turning, Anywhere, ""},
	TurnXWBack:       {"turn-xw-back", "left pad-left", "Turn back in XW", Turning, Anywhere, "turn the cut steadily in ZW and XW"},
	TurnYW:           {"turn-yw", "page-up", "Turn in YW", Turning, Anywhere, ""},
	TurnYWBack:       {"turn-yw-back", "page-down", "Turn back in YW", Turning, Anywhere, "and in YW"},
	Align:            {"align", "r pad-right-thumb", "Align the cut", Turning, Anywhere, "ease to the nearest axis-aligned cut"},
	CutBefore:        {"cut-before", "backspace", "The cut before", Turning, Anywhere, "back to the cut before"},
	FaceHome:         {"home", "h pad-back", "Face home", Turning, Open, "turn the cut to pass through home, or centre an object"},
	ToggleShape:      {"cubes", "p", "Shape of cells", Turning, Open, "an object's true shape, cross-sections of cells, or cubes"},
	ToggleExact:      {"exact", "x", "Edges and counts", Objects, Object, "a polytope's edges and counts"},
	ToggleProjection: {"projection", "j", "Projection", Objects, Object, "the whole shape beside its section"},
	NextCutaway:      {"cutaway", "c", "Cutaway", Objects, Object, "take a corner away"},
	LowerThreshold:   {"threshold-down", "-", "Lower the threshold", Volumes, Volume, ""},
	RaiseThreshold:   {"threshold-up", "=", "Raise the threshold", Volumes, Volume, "a volume's threshold"},
	Break:            {"break", "mouse-left pad-right-trigger", "Break or throw", Building, Anywhere, ""},
	Place:            {"use", "mouse-right pad-left-trigger", "Place or pick up", Building, Anywhere, "break, place; hold to go on"},
	Slot1:            {"slot-1", "1", "Slot 1", Building, Anywhere, ""},
	Slot2:            {"slot-2", "2", "Slot 2", Building, Anywhere, ""},
	Slot3:            {"slot-3", "3", "Slot 3", Building, Anywhere, ""},
	Slot4:            {"slot-4", "4", "Slot 4", Building, Anywhere, ""},
	Slot5:            {"slot-5", "5", "Slot 5", Building, Anywhere, ""},
	Slot6:            {"slot-6", "6", "Slot 6", Building, Anywhere, ""},
	Slot7:            {"slot-7", "7", "Slot 7", Building, Anywhere, ""},
	Slot8:            {"slot-8", "8", "Slot 8", Building, Anywhere, ""},
	NextSlot:         {"next-slot", "pad-x", "Next slot", Building, Anywhere, "choose a block of the hotbar"},
	NextBrush:        {"next-brush", "b", "Brush", Building, Anywhere, "how thick across the cut you build"},
	ToggleGhosts:     {"ghosts", "n", "Ghosts", Building, Anywhere, "show what is built just off the cut"},
	Undo:             {"undo", "z", "Undo", Building, Anywhere, ""},
	Redo:             {"redo", "y", "Redo", Building, Anywhere, "undo, redo"},
	Save:             {"save", "f5", "Save", Window, Anywhere, ""},
	Load:             {"load", "f6", "Load", Window, Anywhere, "save, load"},
	PauseTime:        {"pause-time", "t", "Pause the day", Window, Landscape, ""},
	Earlier:          {"earlier", "[", "Earlier", Window, Landscape, ""},
	Later:            {"later", "]", "Later", Window, Landscape, "pause the day; half an hour earlier, later"},
	ToggleCapture:    {"capture", "tab", "Capture the mouse", Window, Anywhere, "capture or free the mouse"},
	ToggleOcclusion:  {"occlusion", "o", "Occlusion culling", Window, Anywhere, ""},
	ToggleVsync:      {"vsync", "v", "Vsync", Window, Anywhere, ""},
	ToggleWireframe:  {"wireframe", "g", "Wireframe", Window, Anywhere, "occlusion culling, vsync, wireframe"},
	ToggleHelp:       {"keys", "f1", "Help", Window, Anywhere, ""},
	ToggleHUD:        {"hud", "f2", "HUD", Window, Anywhere, ""},
	ToggleFigures:    {"figures", "f3", "Figures", Window, Anywhere, ""},
	ToggleFullScreen: {"full-screen", "f11", "Full screen", Window, Anywhere, "help, HUD, figures, full screen"},
	Screenshot:       {"screenshot", "f12", "Screenshot", Window, Anywhere, "save a screenshot, and print the command that makes it again"},
	Console:          {"console", "/", "Console", Window, Anywhere, "console"},
	Menu:             {"menu", "esc pad-start", "Menu", Basics, Anywhere, "the menu"},
	LookUp:           {"look-up", "pad-right-stick-up", "Look up", Basics, Anywhere, ""},
	LookLeft:         {"look-left", "pad-right-stick-left", "Look left", Basics, Anywhere, ""},
	LookDown:         {"look-down", "pad-right-stick-down", "Look down", Basics, Anywhere, ""},
	LookRight:        {"look-right", "pad-right-stick-right", "Look right", Basics, Anywhere, "look"},
	NextVolumeMode:   {"next-volume", "u", "How a volume is drawn", Volumes, Volume, ""},
	NextColormap:     {"next-colormap", "i", "Colour map", Volumes, Volume, ""},
	Play:             {"play", "enter", "Play along w", Volumes, Volume, "how a volume is drawn; its colour map; play it along w"},
	RangeLowDown:     {"range-low-down", ";", "Low end down", Volumes, Volume, ""},
	RangeLowUp:       {"range-low-up", "'", "Low end up", Volumes, Volume, ""},
	RangeHighDown:    {"range-high-down", "9", "High end down", Volumes, Volume, ""},
	RangeHighUp:      {"range-high-up", "0", "High end up", Volumes, Volume, "the low end of its range, and the high end"},
	OpacityDown:      {"opacity-down", "f7", "Less opaque", Objects, Object, ""},
	OpacityUp:        {"opacity-up", "f8", "More opaque", Objects, Object, "opacity"},
	PickLabel:        {"pick-label", "l", "Pick a label", Volumes, Volume, "pick out the label under the cursor"},
	PlaneOut:         {"plane-out", ",", "Cutaway plane out", Volumes, Volume, ""},
	PlaneIn:          {"plane-in", ".", "Cutaway plane in", Volumes, Volume, ""},
	NextPlaneSide:    {"next-plane", "\\", "Cutaway side", Volumes, Volume, "move a volume's cutaway plane; cut from another side"},
	ToggleToyBox:     {"toy-box", "k", "Toy box", Toys, Landscape, "toys in place of blocks"},
	ToggleTorch:      {"torch", "i", "Torch", Toys, Landscape, "a torch"},
	ToggleFollow:     {"follow-body", "l", "Follow a body", Toys, Outdoors, "keep the cut through a body"},
	PutAway:          {"put-away", "delete", "Put a toy away", Toys, Landscape, "put one away"},
	Picker:           {"picker", "c", "Choose blocks", Building, Outdoors, "choose from all the blocks"},
	PickBlock:        {"pick-block", "j", "Pick a block", Building, Outdoors, "take the block that you look at; so does a middle click"},
	PlaceAna:         {"place-ana", ".", "Place ana", Building, Outdoors, ""},
	PlaceKata:        {"place-kata", ",", "Place kata", Building, Outdoors, "place ana, or kata, of the block that you look at"},
	BreakAna:         {"break-ana", "=", "Break ana", Building, Outdoors, ""},
	BreakKata:        {"break-kata", "-", "Break kata", Building, Outdoors, "break ana, or kata, of it"},
	ToggleEditor:     {"editor", "x", "Editor", Building, Landscape, "the editor, for regions, bodies and lights"},
	TogglePanel:      {"panel", "f4", "Panel", Basics, Anywhere, "sliders for the cut; save a picture, a clip or a model"},
	Hint:             {"hint", "h pad-back", "A hint", Basics, Lesson, ""},
	Restart:          {"restart", "t", "Start again", Basics, Lesson, "in a lesson, a hint; start it again"},
	FaceLandmark:     {"landmark", "u", "Face the landmark", Turning, Landscape, "turn the cut to pass through the next landmark"},
	Chat:             {"chat", "enter", "Chat", Together, Landscape | Shape, "say something to all"},
	FacePlayer:       {"face-player", ";", "Face a player", Together, Landscape | Shape, "turn the cut through the player that you aim at"},
	FollowPlayer:     {"follow-player", "'", "Follow a player", Together, Landscape | Shape, "keep to their cut, or stop"},
}
