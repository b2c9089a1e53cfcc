package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/places"
)

// to makes a setter from a parser and a place for its value.
func to[T any](read func(string) (T, error), store func(*Options, T)) setter {
	return func(o *Options, text string) error {
		v, err := read(text)
		if err == nil {
			store(o, v)
		}
		return err
	}
}

// inSpec is to, for a value that overrides a part of the named view.
func inSpec[T any](read func(string) (T, error), store func(*shot.Spec, T)) setter {
	return to(read, func(o *Options, v T) { o.edit(func(s *shot.Spec) { store(s, v) }) })
}

func on(field func(*Options) *bool) setter {
	return to(boolean, func(o *Options, v bool) { *field(o) = v })
}

func file(field func(*Options) *string, extensions ...string) setter {
	return func(o *Options, path string) error {
		*field(o) = path
		return parse.FileName(path, extensions...)
	}
}

func named(field func(*Options) *string) setter {
	return func(o *Options, path string) error {
		if *field(o) = path; path == "" {
			return errors.New("the name is empty")
		}
		return nil
	}
}

func boolean(text string) (bool, error) {
	i, err := parse.Choice(text, "false", "true")
	return i == 1, err
}

func whole(low, high int64) func(string) (int, error) {
	return func(text string) (int, error) {
		v, err := parse.Integer(text, low, high)
		return int(v), err
	}
}

func between(low, high float64) func(string) (float64, error) {
	return func(text string) (float64, error) { return parse.Number(text, low, high) }
}

func setSeed(o *Options, text string) error {
	if o.SeedGiven = true; strings.EqualFold(text, "random") {
		o.Seed = rand.Uint32()
		return nil
	}
	v, err := parse.Integer(text, 0, math.MaxUint32)
	o.Seed = uint32(v)
	return err
}

func setAngle(plane int) setter {
	return func(o *Options, text string) error {
		angle, err := parse.Angle(text)
		o.angles[plane] = &angle
		o.doubt(text)
		return err
	}
}

// doubt notes an angle that was probably meant in degrees.
func (o *Options) doubt(angle string) { o.Warning = cmp.Or(o.Warning, parse.MeantDegrees(angle)) }

func setView(o *Options, text string) error {
	i, err := parse.Choice(text, places.Names()...)
	o.View = &places.All[i]
	return err
}

func setQuality(o *Options, text string) error {
	quality, auto, err := shot.ParseQuality(text)
	o.AutoQuality = &auto
	o.edit(func(s *shot.Spec) { s.Quality = quality })
	return err
}

func setClock(o *Options, text string) error {
	ticks, err := parse.Integer(text, 0, 1e12)
	o.edit(func(s *shot.Spec) { s.Clock = ticks })
	return err
}

func effectFlags() (flags []flag) {
	for e, info := range shot.Effects {
		usual := "1"
		if info.From > shot.High {
			usual = "0"
		} else if info.From > shot.Low {
			usual = fmt.Sprintf("1 from %s quality up", shot.QualityNames[info.From])
		}
		flags = append(flags, flag{
			info.Name, "X", fmt.Sprintf("%s, 0 to %v (default %s)", info.Help, info.Most, usual),
			inSpec(between(0, info.Most), func(s *shot.Spec, v float64) { s.Scales[e] = shot.Scale{Given: true, Value: v} }),
		})
	}
	return flags
}

func setSize(o *Options, text string) error {
	width, height, err := wholePair(text, "x", "1280x720", 1, maxSide)
	o.edit(func(s *shot.Spec) { s.Width, s.Height = width, height })
	return err
}

func setDump(o *Options, text string) error {
	fields, err := parse.Fields(text, regionForm)
	if err != nil {
		return err
	}
	r, err := parse.Region(fields[:4], fields[4:], maxDump)
	o.Dump = &r
	return err
}

var logLevels, logFormats = []string{"debug", "info", "warn", "error"}, []string{"text", "json"}

func setLogLevel(o *Options, text string) error {
	i, err := parse.Choice(text, logLevels...)
	o.LogLevel = [...]slog.Level{slog.LevelDebug, slog.LevelInfo, slog.LevelWarn, slog.LevelError}[i]
	return err
}

func parsePose(text, form string) (p *pose, err error) {
	fields, err := parse.Fields(text, form)
	if err != nil {
		return nil, err
	}
	p = new(pose)
	if p.at, err = parse.Point(fields[:len(fields)-2]); err == nil {
		p.yaw, p.pitch, err = parse.Look(fields[len(fields)-2:])
	}
	return p, err
}

func setLook(o *Options, text string) error {
	fields, err := parse.Fields(text, "yaw,pitch")
	if err == nil {
		o.look = new(pose)
		o.look.yaw, o.look.pitch, err = parse.Look(fields)
	}
	return err
}
