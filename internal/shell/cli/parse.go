package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
)

// UsageError is a fault in the command line. The program exits with 2 for one.
type UsageError struct{ error }

func usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// Parse reads the arguments that follow the program's name. If it fails, the options are those read so far.
func Parse(args []string) (*Options, error) {
	o := defaults()
	return o, o.finish(args)
}

// finish reads the command line, and checks all that has been read.
func (o *Options) finish(args []string) error {
	if err := o.read(args, func(flag, bool) (bool, error) { return true, nil }); err != nil {
		return err
	}
	if o.args = args; o.given["screenshot-after"] && !o.Batch() {
		o.ShotFile = "screenshot.png"
	}
	if o.Frames == 0 {
		o.Frames = map[bool]int{true: 100, false: 30}[o.clip != nil]
	}
	return o.check()
}

// read sets each flag that wanted lets through.
func (o *Options) read(args []string, wanted func(f flag, pictorial bool) (bool, error)) error {
	set := pflag.NewFlagSet("hypercut", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	rows, pictorial := map[string]flag{}, map[string]bool{}
	for _, g := range groups {
		for _, f := range g.flags {
			rows[f.name], pictorial[f.name] = f, g.pictorial
			short := map[string]string{"help": "h"}[f.name]
			if set.StringP(f.name, short, "", ""); f.argument == "" {
				set.Lookup(f.name).NoOptDefVal = "true"
			}
		}
	}
	err := set.ParseAll(args, func(f *pflag.Flag, value string) error {
		if name, isFlag := strings.CutPrefix(value, "--"); isFlag && rows[name].name != "" {
			return missingValue(rows[f.Name])
		}
		if ok, err := wanted(rows[f.Name], pictorial[f.Name]); !ok {
			return err
		}
		o.given[f.Name] = true
		if err := rows[f.Name].set(o, value); err != nil {
			return usagef("--%s: %w", f.Name, err)
		}
		return nil
	})

	var (
		unknown  *pflag.NotExistError
		required *pflag.ValueRequiredError
	)
	switch {
	case errors.As(err, &unknown):
		return unknownFlag(unknown)
	case errors.As(err, &required):
		return missingValue(rows[required.GetFlag().Name])
	case err != nil:
		return UsageError{err}
	case set.NArg() > 0 && Opener(set.Arg(0)) != "":
		return usagef("%q is not a flag, or the value of one; to open it, put %s before it", set.Arg(0), Opener(set.Arg(0)))
	case set.NArg() > 0:
		return usagef("%q is not a flag, or the value of one; see --help", set.Arg(0))
	}
	return nil
}

func missingValue(f flag) error { return usagef("--%s needs a value: %s", f.name, f.argument) }

func unknownFlag(e *pflag.NotExistError) error {
	dashes, name := "--", e.GetSpecifiedName()
	if letters := e.GetSpecifiedShortnames(); letters != "" {
		dashes = "-"
		name, _, _ = strings.Cut(letters, "=")
	}
	return usagef("unknown flag %q; the nearest is --%s", dashes+name, parse.Nearest(name, FlagNames()))
}

// check refuses flags that contradict each other.
func (o *Options) check() error {
	switch {
	case o.Help || o.Version:
	case o.poseAt != nil && o.pose4D != nil:
		return usagef("--pose-at and --pose-4d both place the eye; give one")
	case o.ThreeD && slices.ContainsFunc(o.angles[:], func(a *hyper.Angle) bool { return a != nil && *a != 0 }):
		return usagef("--3d is the flat cut, so --slice-tilt and the other angles must be 0")
	case o.Dump != nil && o.DumpFile == "":
		return usagef("--dump-cells needs --dump-file")
	case o.Dump == nil && o.DumpFile != "":
		return usagef("--dump-file needs --dump-cells")
	case o.DumpFile != "" && o.DumpFile == o.DepthFile || o.SliceFile != "" && (o.SliceFile == o.DumpFile || o.SliceFile == o.DepthFile):
		return usagef("two of --dump-file, --depth-file and --slice-file name the same file")
	case o.PassBreakdown && !o.BenchFrame:
		return usagef("--pass-breakdown needs --bench-frame")
	case o.JSON && o.reports() != 1:
		return usagef("--json prints one object, so it needs exactly one check, benchmark or list")
	default:
		return o.checkOutputs()
	}
	return nil
}
