package cli

import (
	"fmt"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// withChooser notes who chose what an array's numbers are, unless that comes from a picture or a save. Whoever gives a range
// or a colour map has chosen that they are continuous.
func (o *Options) withChooser(settings config.Values) config.Values {
	isGuess := config.ValuesAre.Get(settings) == config.Guessed ||
		!config.ValuesAre.Given(o.Typed) && config.ValuesFrom.Given(settings) && config.ValuesFrom.Get(settings) == config.ByGuess
	switch {
	case isGuess && o.Typed.HasAny(config.Range, config.Colormap):
		return config.ValuesFrom.With(config.ValuesAre.With(settings, config.Continuous).Without(config.Label), config.ByUser)
	case config.ValuesAre.Get(settings) == config.Guessed:
		return config.ValuesFrom.With(settings, config.ByGuess)
	case config.ValuesAre.Given(o.Typed):
		return config.ValuesFrom.With(settings, config.ByUser)
	}
	return settings
}

// guessAgain returns a volume as its own numbers say, if its settings hold a guess that was made of other numbers.
func (o *Options) guessAgain(src catalog.Source) (catalog.Source, error) {
	sampled, isVolume := src.(catalog.Sampled)
	origin, stored := src.Origin(), config.ValuesAre.Get(o.Stored)
	_, known := config.ValuesFrom.Lookup(o.Stored)
	if !isVolume || stored == config.Guessed || config.ValuesAre.Given(o.Typed) || config.ValuesFrom.Get(origin.Settings) == config.ByUser {
		return src, nil
	}
	fromPicture := o.PictureWorldSum != ""
	if fromPicture && origin.Sum() == o.PictureWorldSum {
		return src, nil
	}
	survey := sampled.Volume().Array.Survey(config.Guessed)
	if err := catalog.Check(src); err != nil || survey.Values == stored {
		return src, err
	}
	name := catalog.Identity(origin.Name())
	was := config.ValuesAre.Text(o.Stored)
	is := config.ValuesAre.Text(config.ValuesAre.With(config.Values{}, survey.Values))
	if !known && !fromPicture {
		// The user may have typed it, and the save must open as it did.
		o.Notes = append(o.Notes, fmt.Sprintf("the save has --values %s, but %q would be guessed as %s; type one to choose", was, name, is))
		return src, nil
	}
	o.Notes = append(o.Notes, fmt.Sprintf("%q is read as %s, so the stored threshold for %s is dropped; --values %[3]s keeps both",
		name, is, was))
	settings := o.Typed.Only(config.Threshold, config.ThresholdAbs).Over(origin.Settings.Without(config.Threshold, config.ThresholdAbs))
	settings = settings.Without(config.Label)
	return sampled.Resurveyed(survey, config.ValuesFrom.With(settings, config.ByGuess))
}
