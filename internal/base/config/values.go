package config

import "fmt"

// Values holds a typed value for some of the settings. It never changes once made, so any goroutine may keep one.
// The zero Values leaves every setting to its default.
type Values struct {
	// entries is by a setting's index, and nil where it is not given.
	entries []fmt.Stringer
}

// entry is a setting's value, which knows how it is written.
type entry[T any] struct {
	value  T
	format func(T) string
}

func (e entry[T]) String() string { return e.format(e.value) }

func (v Values) at(index int) fmt.Stringer {
	if index >= len(v.entries) {
		return nil
	}
	return v.entries[index]
}

func (v Values) clone() Values {
	entries := make([]fmt.Stringer, len(all))
	copy(entries, v.entries)
	return Values{entries}
}

func (v Values) with(index int, e fmt.Stringer) Values {
	v = v.clone()
	v.entries[index] = e
	return v
}

// Over returns the values laid over some others, which count only where these are not given.
func (v Values) Over(under Values) Values {
	merged := under.clone()
	for i, e := range v.entries {
		if e != nil {
			merged.entries[i] = e
		}
	}
	return merged
}

// Without returns the values with some settings left to their defaults.
func (v Values) Without(keys ...Key) Values {
	v = v.clone()
	for _, key := range keys {
		v.entries[key.Describe().index] = nil
	}
	return v
}

// Only returns the values of some settings alone.
func (v Values) Only(keys ...Key) Values {
	kept := Values{}.clone()
	for _, key := range keys {
		index := key.Describe().index
		kept.entries[index] = v.at(index)
	}
	return kept
}

// Pin returns the values with some settings given, at their defaults if they were not.
func (v Values) Pin(keys ...Key) Values {
	for _, key := range keys {
		v = key.Describe().pin(v)
	}
	return v
}

// In returns the values of the settings that may be given in a place.
func (v Values) In(place Place) Values { return v.Only(KeysIn(place)...) }

// NotIn returns the values of the settings that may not be given in a place.
func (v Values) NotIn(place Place) Values { return v.Without(KeysIn(place)...) }

// KeysIn returns the settings that may be given in a place.
func KeysIn(place Place) (keys []Key) {
	for _, info := range In(place) {
		keys = append(keys, info)
	}
	return keys
}

// HasAny reports whether any of some settings is given.
func (v Values) HasAny(keys ...Key) bool {
	for _, key := range keys {
		if key.Describe().Given(v) {
			return true
		}
	}
	return false
}

// Changed returns the settings whose values, or defaults, differ between two sets.
func Changed(a, b Values) (keys []Key) {
	for _, info := range all {
		if info.Text(a) != info.Text(b) {
			keys = append(keys, info)
		}
	}
	return keys
}
