// Package action is the one table of what a player can do, and of the buttons that do it.
package action

import (
	"strings"

	"github.com/hypercut/hypercut/hyper"
)

// Notch is how far one click of the wheel turns the cut.
var Notch = hyper.Radians(0.015)

// Action is something that a button, a line of the console or a line of a script can do.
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
	ToggleFlight
	Ana
	Kata
	TurnWithMouse
	TurnZW
	TurnZWBack
	TurnXW
	TurnXWBack
	TurnYW
	TurnYWBack
	Align
	CutBefore
	FaceHome
	ToggleShape
	ToggleExact
	ToggleProjection
	NextCutaway
	LowerThreshold
	RaiseThreshold
	Break
	Place
	Slot1
	Slot2
	Slot3
	Slot4
	Slot5
	Slot6
	Slot7
	Slot8
	NextSlot
	NextBrush
	ToggleGhosts
	Undo
	Redo
	Save
	Load
	PauseTime
	Earlier
	Later
	ToggleCapture
	ToggleOcclusion
	ToggleVsync
	ToggleWireframe
	ToggleHelp
	ToggleHUD
	ToggleFigures
	ToggleFullScreen
	Screenshot
	Console
	Menu
	LookUp
	LookLeft
	LookDown
	LookRight
	NextVolumeMode
	NextColormap
	Play
	RangeLowDown
	RangeLowUp
	RangeHighDown
	RangeHighUp
	OpacityDown
	OpacityUp
	PickLabel
	PlaneOut
	PlaneIn
	NextPlaneSide
	ToggleToyBox
	ToggleTorch
	ToggleFollow
	PutAway
	ActionCount
)

// Info is a row of the table of actions.
type Info struct {
	// Name is the action's in scripts and settings.
	Name string
	// Buttons are its defaults, with spaces between.
	Buttons string
	// Help is empty where the next action's line of help covers this one too.
	Help string
}

// Actions is the one table behind the keys, their settings and their help.
var Actions = [ActionCount]Info{
	Forward:          {"forward", "w pad-left-stick-up", ""},
	Left:             {"left", "a pad-left-stick-left", ""},
	Back:             {"back", "s pad-left-stick-down", ""},
	Right:            {"right", "d pad-left-stick-right", "move"},
	Up:               {"up", "space pad-a", ""},
	Down:             {"down", "left-ctrl pad-b", "jump or rise, sink"},
	Sprint:           {"sprint", "left-shift pad-left-thumb", "sprint"},
	ToggleFlight:     {"flight", "f pad-y", "walk or fly"},
	Ana:              {"ana", "e pad-right-bumper", ""},
	Kata:             {"kata", "q pad-left-bumper", "travel along the cut's normal (ana), and back (kata)"},
	TurnWithMouse:    {"mouse-turn", "m mouse-middle", "hold to turn the cut with the mouse: up and down ZW, sideways XW"},
	TurnZW:           {"turn-zw", "up pad-up", ""},
	TurnZWBack:       {"turn-zw-back", "down pad-down", ""},
	TurnXW:           {"turn-xw", "right pad-right", ""},
	TurnXWBack:       {"turn-xw-back", "left pad-left", ""},
	TurnYW:           {"turn-yw", "page-up", ""},
	TurnYWBack:       {"turn-yw-back", "page-down", "turn the cut steadily"},
	Align:            {"align", "r pad-right-thumb", "ease to the nearest axis-aligned cut"},
	CutBefore:        {"cut-before", "backspace", ""},
	FaceHome:         {"home", "h pad-back", "back to the cut before; turn the cut to pass through home, or centre an object"},
	ToggleShape:      {"cubes", "p", "an object's true shape, cross-sections of cells, or cubes"},
	ToggleExact:      {"exact", "x", ""},
	ToggleProjection: {"projection", "j", "a polytope's edges and counts; the whole shape beside its section"},
	NextCutaway:      {"cutaway", "c", ""},
	LowerThreshold:   {"threshold-down", "-", ""},
	RaiseThreshold:   {"threshold-up", "=", "an object's cutaway; a volume's threshold"},
	Break:            {"break", "mouse-left pad-right-trigger", ""},
	Place:            {"use", "mouse-right pad-left-trigger", "break, place"},
	Slot1:            {"slot-1", "1", ""},
	Slot2:            {"slot-2", "2", ""},
	Slot3:            {"slot-3", "3", ""},
	Slot4:            {"slot-4", "4", ""},
	Slot5:            {"slot-5", "5", ""},
	Slot6:            {"slot-6", "6", ""},
	Slot7:            {"slot-7", "7", ""},
	Slot8:            {"slot-8", "8", ""},
	NextSlot:         {"next-slot", "pad-x", "pick a block"},
	NextBrush:        {"next-brush", "b", ""},
	ToggleGhosts:     {"ghosts", "n", "brush thickness across the cut; show what is built just off it"},
	Undo:             {"undo", "z", ""},
	Redo:             {"redo", "y", "undo, redo"},
	Save:             {"save", "f5", ""},
	Load:             {"load", "f6", "save, load"},
	PauseTime:        {"pause-time", "t", ""},
	Earlier:          {"earlier", "[", ""},
	Later:            {"later", "]", "pause the day; half an hour earlier, later"},
	ToggleCapture:    {"capture", "tab", "capture or free the mouse"},
	ToggleOcclusion:  {"occlusion", "o", ""},
	ToggleVsync:      {"vsync", "v", ""},
	ToggleWireframe:  {"wireframe", "g", "occlusion culling, vsync, wireframe"},
	ToggleHelp:       {"keys", "f1", ""},
	ToggleHUD:        {"hud", "f2", ""},
	ToggleFigures:    {"figures", "f3", ""},
	ToggleFullScreen: {"full-screen", "f11", "help, HUD, figures, full screen"},
	Screenshot:       {"screenshot", "f12", "save a screenshot, and print the command that makes it again"},
	Console:          {"console", "/", "console"},
	Menu:             {"menu", "esc pad-start", "menu; again to quit"},
	LookUp:           {"look-up", "pad-right-stick-up", ""},
	LookLeft:         {"look-left", "pad-right-stick-left", ""},
	LookDown:         {"look-down", "pad-right-stick-down", ""},
	LookRight:        {"look-right", "pad-right-stick-right", "look"},
	NextVolumeMode:   {"next-volume", "u", ""},
	NextColormap:     {"next-colormap", "i", ""},
	Play:             {"play", "enter", "how a volume is drawn; its colour map; play it along w"},
	RangeLowDown:     {"range-low-down", ";", ""},
	RangeLowUp:       {"range-low-up", "'", ""},
	RangeHighDown:    {"range-high-down", "9", ""},
	RangeHighUp:      {"range-high-up", "0", "the low end of its range, and the high end"},
	OpacityDown:      {"opacity-down", "f7", ""},
	OpacityUp:        {"opacity-up", "f8", ""},
	PickLabel:        {"pick-label", "l", "opacity; pick out the label under the cursor"},
	PlaneOut:         {"plane-out", ",", ""},
	PlaneIn:          {"plane-in", ".", ""},
	NextPlaneSide:    {"next-plane", "\\", "move a volume's cutaway plane; cut from another side"},
	ToggleToyBox:     {"toy-box", "k", ""},
	ToggleTorch:      {"torch", "i", "toys in place of blocks; a torch"},
	ToggleFollow:     {"follow-body", "l", ""},
	PutAway:          {"put-away", "delete", "keep the cut through a body; put one away"},
}

// Applies reports whether an action's buttons are its own in a volume's world, or in any other. Those that only concern volumes share
// theirs with toys.
func (a Action) Applies(atVolume bool) bool {
	return a < NextVolumeMode || atVolume == (a < ToggleToyBox)
}

// Clashes reports whether two actions cannot share a button.
func (a Action) Clashes(other Action) bool {
	return a.Applies(true) && other.Applies(true) || a.Applies(false) && other.Applies(false)
}

// Named returns the action with a name, in any letter case.
func Named(name string) (Action, bool) {
	for a, info := range Actions {
		if strings.EqualFold(info.Name, name) {
			return Action(a), true
		}
	}
	return 0, false
}

// Names returns the actions' names, in order.
func Names() (names []string) {
	for _, info := range Actions {
		names = append(names, info.Name)
	}
	return names
}

// Set is a set of actions that may be held, which are all among the first 64. It never has a later one.
type Set uint64

// Moving are the actions that carry the player within the cut.
const Moving Set = 1<<Forward | 1<<Back | 1<<Left | 1<<Right | 1<<Up | 1<<Down

// Continuous are the actions that go on while they are held, rather than happen when pressed.
const Continuous = Moving | 1<<Sprint | 1<<Ana | 1<<Kata | 1<<TurnWithMouse |
	1<<TurnZW | 1<<TurnZWBack | 1<<TurnXW | 1<<TurnXWBack | 1<<TurnYW | 1<<TurnYWBack |
	1<<LookUp | 1<<LookLeft | 1<<LookDown | 1<<LookRight

// Has reports whether the action is in the set.
func (s Set) Has(a Action) bool { return s>>a&1 != 0 }

// With returns the set with the action in it.
func (s Set) With(a Action) Set { return s | 1<<a }
