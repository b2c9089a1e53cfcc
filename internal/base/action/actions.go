// Package action is the one table of what a player can do, and of the buttons that do it.
package action

import (
	"strings"

	"github.com/hypercut/hypercut/hyper"
)

// Notch is a small turn, which the keys and the benchmarks count in.
var Notch = hyper.Radians(0.015)

// Action is something that a button, a line of the console or a line of a script can do.
type Action uint8

// The actions. Within a topic they are in the order of the help.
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
	Picker
	PickBlock
	PlaceAna
	PlaceKata
	BreakAna
	BreakKata
	ToggleEditor
	TogglePanel
	Hint
	Restart
	FaceLandmark
	Chat
	FacePlayer
	FollowPlayer
	ActionCount
)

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
