package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hypercut/hypercut/internal/base/parse"
)

// asFlags are the places that hold settings as flags.
const asFlags = CommandLine | Pictures | Saves

// Flags are what a list of arguments holds.
type Flags struct {
	Values Values
	// Others are the arguments that are neither a flag nor the value of one.
	Others []string
	// Warning is about a value that is good, but may not be what was meant.
	Warning string
}

// ReadFlags reads the flags that may be given in a place. Of two for one setting, the later counts.
// If it fails, the result holds those read so far.
func ReadFlags(args []string, place Place) (Flags, error) {
	set := pflag.NewFlagSet("hypercut", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	for _, info := range In(asFlags) {
		short := ""
		if info == Help.Info {
			short = "h"
		}
		set.StringP(info.Name, short, "", "")
		if info.IsSwitch() {
			set.Lookup(info.Name).NoOptDefVal = "true"
		}
	}
	var flags Flags
	err := set.ParseAll(args, func(f *pflag.Flag, text string) error { return flags.read(Named(f.Name), text, place) })
	flags.Others = set.Args()

	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return flags, unknownFlag(unknown)
	}
	if required, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return flags, missingValue(Named(required.GetFlag().Name))
	}
	return flags, err
}

func (f *Flags) read(info *Info, text string, place Place) (err error) {
	if next, isFlag := strings.CutPrefix(text, "--"); isFlag && Named(next) != nil {
		return missingValue(info)
	}
	if info.Places&place == 0 {
		return fmt.Errorf("--%s has no place there", info.Name)
	}
	if f.Values, err = info.Read(f.Values, text); err != nil {
		return fmt.Errorf("--%s: %w", info.Name, err)
	}
	if info.warn != nil {
		f.Warning = cmp.Or(f.Warning, info.warn(text))
	}
	return nil
}

func missingValue(info *Info) error {
	return fmt.Errorf("--%s needs a value: %s", info.Name, info.Form)
}

func unknownFlag(e *pflag.NotExistError) error {
	dashes, name := "--", e.GetSpecifiedName()
	if letters := e.GetSpecifiedShortnames(); letters != "" {
		dashes = "-"
		name, _, _ = strings.Cut(letters, "=")
	}
	return fmt.Errorf("unknown flag %q; the nearest is --%s", dashes+name, parse.Nearest(name, Names(CommandLine)))
}

// ReadStored reads the flags that a picture or a save keeps its settings as.
func ReadStored(args []string, place Place) (Values, error) {
	flags, err := ReadFlags(args, place)
	if err == nil && len(flags.Others) > 0 {
		err = fmt.Errorf("%q is not a flag, or the value of one", flags.Others[0])
	}
	return flags.Values, err
}

// Args returns the flags that [ReadFlags] reads as these values. A switch that is off is left out, unless a
// settings file could turn it on.
func (v Values) Args() (args []string) {
	for _, info := range In(asFlags) {
		value := v.at(info.index)
		switch {
		case value == nil:
		case info.IsSwitch():
			if value.String() == "true" {
				args = append(args, "--"+info.Name)
			} else if info.Places&SettingsFile != 0 {
				args = append(args, "--"+info.Name+"=false")
			}
		case info.Places&Saves != 0:
			// A save's list has one element for each setting.
			args = append(args, "--"+info.Name+"="+value.String())
		default:
			args = append(args, "--"+info.Name, value.String())
		}
	}
	return args
}
