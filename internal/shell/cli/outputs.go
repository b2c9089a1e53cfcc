package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/slice"
)

const (
	maxFrames, maxTiles = 100000, 16
	boxForm             = "a0,b0,c0,a1,b1,c1"
)

// sweepOptions are the flags that a clip and a sheet share.
type sweepOptions struct {
	clip, sheet   *clip.Kind
	span          string
	plane         int
	distance      float64
	columns, rows int
}

func setKind(field func(*Options) **clip.Kind) setter {
	return to(func(text string) (int, error) { return parse.Choice(text, clip.Kinds...) }, func(o *Options, i int) { *field(o) = new(clip.Kind(i)) })
}

func pair(text, separator, example string) (string, string, error) {
	a, b, ok := strings.Cut(strings.ToLower(text), separator)
	if !ok {
		return "", "", fmt.Errorf("%q is not like %s", text, example)
	}
	return a, b, nil
}

func wholePair(text, separator, example string, low, high int64) (int, int, error) {
	first, second, err := pair(text, separator, example)
	if err != nil {
		return 0, 0, err
	}
	a, err := whole(low, high)(first)
	if err != nil {
		return 0, 0, err
	}
	b, err := whole(low, high)(second)
	return a, b, err
}

func setFrameRange(o *Options, text string) (err error) {
	if o.FirstFrame, o.EndFrame, err = wholePair(text, ":", "0:60", 0, maxFrames); err == nil && o.FirstFrame >= o.EndFrame {
		err = fmt.Errorf("%s holds no frame", text)
	}
	return err
}

func setGrid(o *Options, text string) (err error) {
	o.columns, o.rows, err = wholePair(text, "x", "4x3", 1, maxTiles)
	return err
}

func setExportBox(o *Options, text string) error {
	fields, err := parse.Fields(text, boxForm)
	o.ExportBox = new([2]slice.Vec)
	for i := 0; err == nil && i < 6; i++ {
		o.ExportBox[i/3][i%3], err = parse.Number(fields[i], -2*hyper.MaxCoord, 2*hyper.MaxCoord)
		if err == nil && i >= 3 && o.ExportBox[1][i-3] < o.ExportBox[0][i-3]+0.001 {
			err = fmt.Errorf("the box is empty: %[1]c1 must be greater than %[1]c0", "abc"[i-3])
		}
	}
	return err
}

// parseSpan reads a range in a kind's own units.
func parseSpan(kind clip.Kind, text string) (span [2]float64, err error) {
	var ends [2]string
	ends[0], ends[1], err = pair(text, ":", "-8:8")
	for i := 0; err == nil && i < 2; i++ {
		switch {
		case kind.IsAngle():
			span[i], err = parse.Turns(ends[i])
		case kind == clip.Cycle:
			span[i], err = parse.Number(ends[i], -100, 100)
		default:
			span[i], err = parse.Number(ends[i], -1e6, 1e6)
		}
	}
	if err == nil && span[0] == span[1] {
		err = errors.New("its two ends are the same")
	}
	return span, err
}

// sweep returns one from a picture.
func (o *Options) sweep(kind clip.Kind, spec *shot.Spec, onSheet bool) clip.Sweep {
	s := clip.Usual(kind, spec, o.columns*o.rows, onSheet)
	// It was checked when the flags were read.
	if span, err := parseSpan(kind, o.span); err == nil {
		s.From, s.To = span[0], span[1]
	}
	if s.Plane = o.plane; o.distance > 0 {
		s.Distance = o.distance
	}
	return s
}

// Clip returns the sweep of the clip that was asked for.
func (o *Options) Clip(spec *shot.Spec) clip.Sweep { return o.sweep(*o.clip, spec, false) }

// ClipOutput returns where it goes.
func (o *Options) ClipOutput(spec *shot.Spec) clip.Output {
	return clip.Output{Path: o.ClipFile, Width: spec.Width, Height: spec.Height, Rate: o.Rate, Transparent: spec.Transparent}
}

// Sheet returns the contact sheet that the picture is to be, or nil.
func (o *Options) Sheet(spec *shot.Spec) *clip.Sheet {
	if o.sheet == nil {
		return nil
	}
	return &clip.Sheet{Sweep: o.sweep(*o.sheet, spec, true), Columns: o.columns, Rows: o.rows}
}

// checkOutputs refuses the flags of clips, sheets and exports that contradict each other.
func (o *Options) checkOutputs() error {
	for _, need := range [...]struct {
		flag string
		met  bool
		what string
	}{
		{"clip", o.ClipFile != "", "--clip-file"},
		{"clip-file", o.clip != nil, "--clip"},
		{"frame-range", o.clip != nil, "--clip"},
		{"fps", o.clip != nil, "--clip"},
		{"clip-clock", o.clip != nil, "--clip"},
		{"sheet", o.ShotFile != "", "--shot-file"},
		{"grid", o.sheet != nil, "--sheet"},
		{"sweep", o.clip != nil || o.sheet != nil, "--clip or --sheet"},
		{"sweep-plane", o.clip != nil || o.sheet != nil, "--clip or --sheet"},
		{"export-box", o.Export != "", "--export"},
		{"export-centred", o.Export != "", "--export"},
		{"slice-smooth", o.SliceFile != "", "--slice-file"},
		{"transparent", o.Batch(), "--shot-file or --clip"},
	} {
		// What is needed may be in a picture's settings, which have yet to be read.
		if o.given[need.flag] && !need.met && (o.From == "" || o.stored.read) {
			return usagef("--%s needs %s", need.flag, need.what)
		}
	}
	if (o.clip == nil) != (o.ClipFile == "") {
		return usagef("--clip and --clip-file go together")
	}
	for _, kind := range [...]*clip.Kind{o.clip, o.sheet} {
		if kind == nil {
			continue
		}
		if _, err := parseSpan(*kind, o.span); o.span != "" && err != nil {
			return usagef("--sweep: %w", err)
		}
		if from, to, _ := strings.Cut(o.span, ":"); kind.IsAngle() {
			o.doubt(from)
			o.doubt(to)
		}
		if o.ThreeD && *kind <= clip.Travel {
			return usagef("--3d locks turning and travel, so there is no %s to sweep", clip.Kinds[*kind])
		}
	}
	if o.clip != nil && o.EndFrame > o.Frames {
		return usagef("--frame-range ends at %d, and the clip has %d frames", o.EndFrame, o.Frames)
	}
	return nil
}

// checkPicture refuses what cannot be made of the picture that the flags have led to.
func (o *Options) checkPicture(spec *shot.Spec) error {
	if o.given["ortho-span"] && !spec.Ortho && !o.given["ortho"] {
		return usagef("--ortho-span needs --ortho")
	}
	if spec.Exact && o.Export != "" && (o.ExportBox != nil || o.World.Cutaway > 0) {
		return usagef("--exact exports the whole section, with no --export-box or --cutaway; --exact=false exports the cells")
	}
	if sheet := o.Sheet(spec); sheet != nil {
		if err := sheet.Check(spec); err != nil {
			return usagef("--size: %w", err)
		}
	}
	for _, kind := range [...]*clip.Kind{o.clip, o.sheet} {
		if kind == nil {
			continue
		}
		if s := o.sweep(*kind, spec, kind == o.sheet); !s.At(*spec, s.From).Pose.Eye.InBounds() || !s.At(*spec, s.To).Pose.Eye.InBounds() {
			return usagef("--sweep takes the eye more than %d cells from the origin", int64(hyper.MaxCoord))
		}
	}
	if output := o.ClipOutput(spec); o.clip != nil {
		if err := output.CheckFormat(); err != nil {
			return UsageError{err}
		}
	}
	return nil
}
