package input

// Action is something that a button can do.
type Action uint8

// The actions, in the order of the help.
const (
	Forward Action = iota
	Left
	Back
	Right
	Up
	Down
	Sprint
	Ana
	Kata
	TurnWithMouse
	Align
	ToggleShape
	PauseTime
	Earlier
	Later
	ToggleCapture
	ToggleOcclusion
	ToggleVsync
	ToggleWireframe
	ToggleHelp
	ToggleFullScreen
	Screenshot
	Menu
	ActionCount
)

// Info is a row of the table of actions.
type Info struct {
	// Name is the action's in scripts and settings.
	Name    string
	Buttons []Button
	// Help is empty where the next action's line of help covers this one too.
	Help string
}

// Actions is the one table behind the keys and their help.
var Actions = [ActionCount]Info{
	Forward:          {"forward", []Button{"w"}, ""},
	Left:             {"left", []Button{"a"}, ""},
	Back:             {"back", []Button{"s"}, ""},
	Right:            {"right", []Button{"d"}, "move"},
	Up:               {"up", []Button{"space"}, ""},
	Down:             {"down", []Button{"left-ctrl"}, "up, down"},
	Sprint:           {"sprint", []Button{"left-shift"}, "sprint"},
	Ana:              {"ana", []Button{"e"}, ""},
	Kata:             {"kata", []Button{"q"}, "travel along the cut's normal, and back"},
	TurnWithMouse:    {"turn", []Button{"m", "mouse-middle"}, "hold to turn the cut with the mouse: up and down ZW, sideways XW"},
	Align:            {"align", []Button{"r"}, "ease to the nearest axis-aligned cut"},
	ToggleShape:      {"shape", []Button{"p"}, "cross-sections or cubes"},
	PauseTime:        {"pause-time", []Button{"t"}, "pause the time of day"},
	Earlier:          {"earlier", []Button{"["}, ""},
	Later:            {"later", []Button{"]"}, "half an hour earlier, later"},
	ToggleCapture:    {"capture", []Button{"tab"}, "capture or free the mouse"},
	ToggleOcclusion:  {"occlusion", []Button{"o"}, ""},
	ToggleVsync:      {"vsync", []Button{"v"}, ""},
	ToggleWireframe:  {"wireframe", []Button{"g"}, "occlusion culling, vsync, wireframe"},
	ToggleHelp:       {"help", []Button{"f1"}, ""},
	ToggleFullScreen: {"full-screen", []Button{"f11"}, "help, full screen"},
	Screenshot:       {"screenshot", []Button{"f12"}, "save a screenshot, and print the command that makes it again"},
	Menu:             {"menu", []Button{"esc"}, "menu; again to quit"},
}

// Set is a set of actions.
type Set uint64

// Has reports whether the action is in the set.
func (s Set) Has(a Action) bool { return s>>a&1 != 0 }

// With returns the set with the action in it.
func (s Set) With(a Action) Set { return s | 1<<a }

// Axis returns 1, -1 or 0 as the first action, the second, or both or neither are in the set.
func (s Set) Axis(plus, minus Action) float64 { return float64(s>>plus&1) - float64(s>>minus&1) }
