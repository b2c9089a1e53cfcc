package config

import "slices"

// Lasting returns the values that say how to draw and to run, and not what to show or from where. They hold for
// every world that a window opens.
func (v Values) Lasting() Values {
	keys := []Key{Radius, Far, Fov, Cubes, Wireframe, NaiveMesh, CPUProfile, Trace, Sound, Pointer, Site}
	keys = append(keys, Name, Secret, Public, TLSCert, TLSKey, Web)
	for _, info := range slices.Concat(light.Settings, engine.Settings) {
		keys = append(keys, info)
	}
	return v.Only(keys...).Without(TimeOfDay, Weather)
}
