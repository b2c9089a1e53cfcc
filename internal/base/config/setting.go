// Package config declares each setting once, with its name, type, range and help. The flags, the settings file, the
// settings in pictures and saves, and the manual all come from those declarations, which are in settings.go.
package config

import (
	"slices"
	"strings"
)

// Place is a set of the places where a setting may be given.
type Place uint8

// The places.
const (
	CommandLine Place = 1 << iota
	SettingsFile
	// Pictures may hold only what says what they show: a stranger's PNG cannot have a file written or a script run.
	Pictures
	// Saves hold what opens the world under their edits.
	Saves
)

// Group is a heading of the help, with its settings in order.
type Group struct {
	Title    string
	Settings []*Info
	// places are where its settings may be given, unless they say otherwise.
	places Place
}

// Info is what is known of a setting whatever its type.
type Info struct {
	Name   string
	Places Place
	Syntax

	help string
	// usual describes the default, and is empty if there is nothing to say of it.
	usual string
	index int
	read  func(Values, string) (Values, error)
	text  func(Values) string
	pin   func(Values) Values
}

// Purpose returns what the setting does.
func (info *Info) Purpose() string { return info.help }

// Help returns that, with its range and its default.
func (info *Info) Help() string {
	help := info.help
	if len(info.Choices) > 0 {
		help += ": " + info.Range
	} else if info.Range != "" {
		help += ", " + info.Range
	}
	if info.usual != "" {
		help += " (" + info.usual + ")"
	}
	return help
}

// Usage returns the flag with what stands for its value.
func (info *Info) Usage() string { return strings.TrimSpace("--" + info.Name + " " + info.Form) }

// IsSwitch reports whether the flag needs no value.
func (info *Info) IsSwitch() bool { return info.Form == "" }

// Read returns some values with this setting's read from text.
func (info *Info) Read(v Values, text string) (Values, error) { return info.read(v, text) }

// Text returns the setting's value, or its default, as it is written.
func (info *Info) Text(v Values) string { return info.text(v) }

// Given reports whether the values hold this setting, and do not leave it to its default.
func (info *Info) Given(v Values) bool { return v.at(info.index) != nil }

// Describe implements [Key].
func (info *Info) Describe() *Info { return info }

// Key is a setting of any type.
type Key interface{ Describe() *Info }

// Setting is one whose values have the type T.
type Setting[T any] struct {
	*Info
	// Default is what Get returns where the setting is not given.
	Default T
	// Parse reads a value, and refuses one that is out of range.
	Parse  func(string) (T, error)
	format func(T) string
}

// Lookup returns the setting's value, and whether it was given.
func (s *Setting[T]) Lookup(v Values) (T, bool) {
	if e, ok := v.at(s.index).(entry[T]); ok {
		return e.value, true
	}
	return s.Default, false
}

// Get returns the setting's value, or its default.
func (s *Setting[T]) Get(v Values) T {
	value, _ := s.Lookup(v)
	return value
}

// With returns some values with this setting's replaced.
func (s *Setting[T]) With(v Values, value T) Values {
	return v.with(s.index, entry[T]{value, s.format})
}

// Check says why a value that did not come from text is out of range, if it is.
func (s *Setting[T]) Check(value T) error {
	_, err := s.Parse(s.format(value))
	return err
}

// all is every setting, by its index.
var all []*Info

// declare adds a setting to a group.
func declare[T any](group *Group, name string, kind kind[T], help string) *Setting[T] {
	info := &Info{Name: name, Places: group.places, Syntax: kind.Syntax, help: help, index: len(all)}
	s := &Setting[T]{Info: info, Parse: kind.parse, format: kind.format}
	info.read = func(v Values, text string) (Values, error) {
		value, err := kind.parse(text)
		if err != nil {
			return v, err
		}
		return s.With(v, value), nil
	}
	info.text = func(v Values) string { return s.format(s.Get(v)) }
	info.pin = func(v Values) Values { return s.With(v, s.Get(v)) }
	all = append(all, info)
	group.Settings = append(group.Settings, info)
	return s
}

// shorthand adds a flag that has no value of its own, and sets other settings.
func shorthand[T any](group *Group, name string, kind kind[T], help string, set func(Values, T) Values) *Info {
	info := declare(group, name, kind, help).Info
	info.read = func(v Values, text string) (Values, error) {
		value, err := kind.parse(text)
		if err != nil {
			return v, err
		}
		return set(v, value), nil
	}
	return info
}

// or gives the setting a default.
func (s *Setting[T]) or(value T) *Setting[T] {
	s.Default = value
	s.usual = "default " + s.format(value)
	return s
}

// usually describes a default that depends on other things.
func (s *Setting[T]) usually(words string) *Setting[T] {
	s.usual = "default: " + words
	return s
}

// alsoIn lets the setting be given in more places than its group's.
func (s *Setting[T]) alsoIn(places Place) *Setting[T] {
	s.Places |= places
	return s
}

// onlyIn lets the setting be given in other places than its group's.
func (s *Setting[T]) onlyIn(places Place) *Setting[T] {
	s.Places = places
	return s
}

// In returns the settings that may be given in a place, in the order of the help.
func In(place Place) (settings []*Info) {
	for _, group := range Groups {
		settings = append(settings, group.In(place)...)
	}
	return settings
}

// In returns those of the group's settings that may be given in a place.
func (g *Group) In(place Place) []*Info {
	return slices.DeleteFunc(slices.Clone(g.Settings), func(info *Info) bool { return info.Places&place == 0 })
}

// Names returns the names of the settings that may be given in a place.
func Names(place Place) (names []string) {
	for _, info := range In(place) {
		names = append(names, info.Name)
	}
	return names
}

// Named returns the setting with a name, or nil.
func Named(name string) *Info {
	if i := slices.IndexFunc(all, func(info *Info) bool { return info.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}
