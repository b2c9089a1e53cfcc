package world

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hypercut/hypercut/hyper"
)

// Home is the name of the mark where play began.
const Home = "home"

// The most marks that a world has, and the most characters in the name of one.
const maxMarks, MaxMarkName = 1000, 80

// Marks are named places. The zero Marks has none.
type Marks struct {
	// places is replaced and never altered, so that a save in progress can share it.
	places  map[string]hyper.Point
	version int
}

func (m *Marks) replace(places map[string]hyper.Point) {
	m.places = places
	m.version++
}

// All returns the marks, which must not be altered.
func (m *Marks) All() map[string]hyper.Point { return m.places }

// Version changes whenever the marks do.
func (m *Marks) Version() int { return m.version }

// Names returns the marks' names, sorted.
func (m *Marks) Names() []string { return slices.Sorted(maps.Keys(m.places)) }

// Merge adds some marks, in place of any with the same names.
func (m *Marks) Merge(others map[string]hyper.Point) {
	places := map[string]hyper.Point{}
	maps.Copy(places, m.places)
	maps.Copy(places, others)
	m.replace(places)
}

// Restore makes the marks those of a save. Home stays if that has none.
func (m *Marks) Restore(saved map[string]hyper.Point) {
	m.replace(map[string]hyper.Point{Home: m.places[Home]})
	m.Merge(saved)
}

// Add names a place.
func (m *Marks) Add(name string, at hyper.Point) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("a mark's name is empty")
	}
	return m.Change(map[string]*hyper.Point{name: &at})
}

// Change adds or moves some marks, and forgets those that have no place. If it fails, all stay as they were.
func (m *Marks) Change(changes map[string]*hyper.Point) error {
	if len(changes) == 0 {
		return nil
	}
	places := map[string]hyper.Point{}
	maps.Copy(places, m.places)
	isControl := func(r rune) bool { return r != '\t' && unicode.IsControl(r) }
	for name, at := range changes {
		switch {
		case at == nil:
			delete(places, name)
		case !utf8.ValidString(name) || strings.ContainsFunc(name, isControl):
			return errors.New("a mark's name must be text in UTF-8")
		case utf8.RuneCountInString(name) > MaxMarkName:
			return fmt.Errorf("a mark's name has at most %d characters", MaxMarkName)
		case !at.InBounds():
			return fmt.Errorf("the world ends %d cells from its origin", int64(hyper.MaxCoord))
		default:
			places[name] = *at
		}
	}
	if len(places) > max(maxMarks, len(m.places)) {
		return fmt.Errorf("a world has at most %d marks", maxMarks)
	}
	m.replace(places)
	return nil
}

// Find returns the mark with a name as it was typed, or failing that in any letter case.
func (m *Marks) Find(typed string) (name string, at hyper.Point, err error) {
	if at, ok := m.places[typed]; ok {
		return typed, at, nil
	}
	for _, name := range m.Names() {
		if strings.EqualFold(name, typed) {
			return name, m.places[name], nil
		}
	}
	return "", at, fmt.Errorf("there is no mark %q; marks lists them", typed)
}

// Remove forgets a mark.
func (m *Marks) Remove(typed string) error {
	name, _, err := m.Find(typed)
	if err != nil {
		return err
	}
	if name == Home {
		return errors.New("home stays; mark home moves it")
	}
	return m.Change(map[string]*hyper.Point{name: nil})
}
