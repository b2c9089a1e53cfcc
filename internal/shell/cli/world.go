package cli

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

var worldFlags = []flag{
	{"world", "NAME|FILE", "terrain (default), a built-in shape, or a file: " + catalog.Endings(), setWorld},
	{"resolution", "N", fmt.Sprintf("a shape's longest side in cells, %d to %d (default %d)", catalog.MinResolution, catalog.MaxResolution, catalog.UsualResolution),
		to(whole(catalog.MinResolution, catalog.MaxResolution), func(o *Options, v int) { o.World.Resolution = v })},
	{"exact", "", "outline a convex polytope's exact section, with its counts and volume; an export is then that polyhedron", inSpec(boolean, func(s *shot.Spec, v bool) { s.Exact = v })},
	{"cutaway", "SHARE", "take away a corner of an object, over that share of x, y and z, 0 to 1", to(between(0, 1), func(o *Options, v float64) { o.World.Cutaway = v })},
	{"axes", "ORDER", "which lattice axis each array axis becomes, with no flip or stretch from the file's header (default xyzw for NumPy)", setAxes},
	{"spacing", "a,b,c,d", "cells to a voxel along each array axis, 0.01 to 64", setSpacing},
	{"array", "NAME", "which array of an .npz", named(func(o *Options) *string { return &o.World.Array })},
	{"threshold", "X[:Y]", "a value above X, and at most Y, is solid; auto (default) is 0 for labels, and otherwise by Otsu's method", setThreshold},
	{"values", "KIND", "what an array's numbers are: labels, continuous, blocks or auto (default)",
		to(func(text string) (int, error) { return parse.Choice(text, valueNames...) }, func(o *Options, v int) { o.World.Values = config.ValueKind(v) })},
	{"legend", "", "explain a volume's colours in the picture", inSpec(boolean, func(s *shot.Spec, v bool) { s.Legend = v })},
}

func setWorld(o *Options, name string) error {
	if o.World.Name = name; catalog.KindOf(name) != catalog.Unknown {
		return nil
	}
	var names []string
	for _, b := range catalog.BuiltIns {
		names = append(names, b.Name)
	}
	hint := "--list-worlds names them"
	if nearest := parse.Nearest(name, names); parse.IsNear(name, nearest) {
		hint = "the nearest is " + nearest
	} else if opener := Opener(name); opener != "" {
		hint = opener + " opens it"
	}
	return fmt.Errorf("%q is no built-in world, and does not end in one of %s; %s", name, catalog.Endings(), hint)
}

// Opener returns the flag that opens a world, a save or a picture of that name, or "" if none does.
func Opener(name string) string {
	if catalog.KindOf(name) != catalog.Unknown {
		return "--world"
	}
	return map[string]string{".png": "--from", ".hypercut": "--save"}[strings.ToLower(filepath.Ext(name))]
}

func setAxes(o *Options, text string) error {
	o.World.Axes = strings.ToLower(text)
	letters := slices.Compact(slices.Sorted(slices.Values([]rune(o.World.Axes))))
	if len(letters) != len(text) || len(text) < 3 || strings.Trim(o.World.Axes, "xyzw") != "" {
		return fmt.Errorf("%q is not three or four different letters of xyzw", text)
	}
	return nil
}

func setSpacing(o *Options, text string) (err error) {
	fields := strings.Split(text, ",")
	if len(fields) < 3 || len(fields) > 4 {
		return fmt.Errorf("%q is not three or four numbers", text)
	}
	o.World.Spacing = make([]float64, len(fields))
	for i := 0; err == nil && i < len(fields); i++ {
		o.World.Spacing[i], err = parse.Number(fields[i], 0.01, 64)
	}
	return err
}

var valueNames = []string{"auto", "labels", "continuous", "blocks"}

func setThreshold(o *Options, text string) (err error) {
	if o.World.Threshold = nil; strings.EqualFold(text, "auto") {
		return nil
	}
	t := &config.Interval{Low: 0, High: math.Inf(1)}
	for i, end := range strings.SplitN(text, ":", 2) {
		if *[]*float64{&t.Low, &t.High}[i], err = parse.Number(end, -math.MaxFloat64, math.MaxFloat64); err != nil {
			return err
		}
	}
	if o.World.Threshold = t; t.High <= t.Low {
		return fmt.Errorf("no value is above %v and at most %v", t.Low, t.High)
	}
	return nil
}

func setNormal(o *Options, text string) error {
	fields, err := parse.Fields(text, "x,y,z,w")
	if err != nil {
		return err
	}
	angles, err := parse.Normal(fields)
	o.angles = [3]*hyper.Angle{&angles.ZW, &angles.XW, &angles.YW}
	return err
}

// WorldGiven reports whether a world was named.
func (o *Options) WorldGiven() bool { return o.given["world"] }

// CheckWorld refuses flags that mean nothing for the kind of world.
func (o *Options) CheckWorld() error {
	kind := catalog.KindOf(o.World.Name)
	for _, rule := range [...]struct {
		flags, needs string
		met          bool
	}{
		{"resolution", "a shape or a scene", kind == catalog.Shape || kind == catalog.Scene},
		{"axes spacing threshold values legend slice-file", "a volume", kind == catalog.Volume},
		{"array", "an .npz file", strings.HasSuffix(strings.ToLower(o.World.Name), ".npz")},
		{"cutaway", "a shape, a volume or a scene", kind != catalog.Landscape},
		{"exact", "a convex polytope", kind == catalog.Shape},
	} {
		for name := range strings.FieldsSeq(rule.flags) {
			if o.given[name] && !rule.met {
				return usagef("--%s needs %s as --world", name, rule.needs)
			}
		}
	}
	// What was stored for another kind of world is dropped.
	switch w := &o.World; kind {
	case catalog.Volume:
		if w.Resolution = 0; !strings.HasSuffix(strings.ToLower(w.Name), ".npz") {
			w.Array = ""
		}
	case catalog.Landscape:
		*w = catalog.Options{Name: w.Name}
	default:
		*w = catalog.Options{Name: w.Name, Resolution: w.Resolution, Cutaway: w.Cutaway}
	}
	return nil
}

// CheckOpened is the part of CheckWorld that needs the world itself.
func (o *Options) CheckOpened(w *catalog.World) error {
	switch {
	case o.View != nil && w.Terrain == nil:
		return usagef("--view finds a place in the terrain, and this world has none")
	case w.Subject.Radius == 0 && (o.given["resolution"] || o.given["cutaway"]):
		return usagef("--resolution and --cutaway need an object, and this scene is placed in the terrain")
	case o.given["exact"] && (w.Polytope == nil || !w.Polytope.IsConvex()):
		return UsageError{errors.New("--exact: " + catalog.NoExactSection)}
	}
	o.edit(func(s *shot.Spec) {
		s.Exact, s.Legend = s.Exact && w.Polytope != nil && w.Polytope.IsConvex(), s.Legend && w.Volume != nil
	})
	return nil
}

// WorldFlags returns the arguments that open the same world, without its name if that is a file's.
func (o *Options) WorldFlags() (args []string) {
	w := &o.World
	add := func(name, value string, needed bool) {
		if needed {
			args = append(args, "--"+name+"="+value)
		}
	}
	var spacing []string
	for _, v := range w.Spacing {
		spacing = append(spacing, parse.Plain(v))
	}
	add("world", w.Name, w.Name != catalog.Terrain && !catalog.IsFile(w.Name))
	add("resolution", fmt.Sprint(w.Resolution), w.Resolution > 0)
	add("axes", w.Axes, w.Axes != "")
	add("spacing", strings.Join(spacing, ","), spacing != nil)
	add("array", w.Array, w.Array != "")
	add("values", valueNames[w.Values], w.Values != config.Guessed)
	add("cutaway", parse.Plain(w.Cutaway), w.Cutaway > 0)
	if w.Threshold != nil {
		add("threshold", catalog.FormatThreshold(w.Threshold), true)
	}
	return args
}
