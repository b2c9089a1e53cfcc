package dataset

import "math"

// netCDF and xarray share the climate and forecast conventions.

// Unpack takes what those say of an array's numbers, given the numbers in each of its attributes.
func (d *Dataset) Unpack(attribute func(name string) []float64) {
	if slope := attribute("scale_factor"); len(slope) > 0 {
		d.Slope = slope[0]
	}
	if intercept := attribute("add_offset"); len(intercept) > 0 {
		d.Intercept = intercept[0]
	}
	for _, missing := range append(attribute("_FillValue"), attribute("missing_value")...) {
		if d.Type.Kind == 'f' && d.Type.Size == 4 {
			missing = float64(float32(missing))
		}
		d.Missing = append(d.Missing, missing)
	}
}

// MissFill makes the fill value stand for none, unless it is 0, which is what writers leave there anyway.
func (d *Dataset) MissFill() {
	if fill := d.Type.Numbers(d.Fill); len(fill) > 0 && fill[0] != 0 {
		d.Missing = append(d.Missing, fill[0])
	}
}

// MakeUnsigned takes the array's integers for unsigned ones of the same bits.
func (d *Dataset) MakeUnsigned() {
	if d.Type.Kind != 'i' {
		return
	}
	d.Type.Kind = 'u'
	for i, missing := range d.Missing {
		if missing < 0 {
			d.Missing[i] += math.Ldexp(1, 8*d.Type.Size)
		}
	}
}

// MaxPlaces is the most coordinates of an axis that are read.
const MaxPlaces = 1 << 16

// Locate takes the coordinates of an axis's elements, of which there are at least two.
func (a *Axis) Locate(places []float64, unit string) {
	a.Unit = unit
	step := (places[len(places)-1] - places[0]) / float64(len(places)-1)
	for i, place := range places {
		if !(math.Abs(place-places[0]-step*float64(i)) <= 0.05*math.Abs(step)) {
			a.Places = &places
			return
		}
	}
	a.Step, a.Start = step, places[0]
}
