package menu

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/shell/ui"
)

// sliders has what the configuration does not say of some settings. Any other goes in tenths, under its own name.
var sliders = map[*config.Info]slider{
	config.Radius.Info: {label: "View distance", step: 1, isWide: true, text: func(v float64) string {
		return fmt.Sprint(v*config.RadiusUnit, " cells")
	}},
	config.Far.Info:         {label: "Far land", step: 256, text: func(v float64) string { return fmt.Sprint(v, " cells") }},
	config.Fov.Info:         {label: "Field of view", step: 5, text: func(v float64) string { return fmt.Sprint(v, "°") }},
	config.Sound.Info:       {label: "Volume", step: 0.1, text: func(v float64) string { return fmt.Sprintf("%.0f%%", 100*v) }},
	config.WheelStep.Info:   {label: "Turn of a notch", step: 0.5, text: func(v float64) string { return fmt.Sprint(v, "°") }},
	config.Sensitivity.Info: {label: "Sensitivity", step: 0.1, isWide: true},
}

func (s *Screens) layOutSettings(head *ui.Rect, room ui.Rect) {
	names := []string{"General", "Keys"}
	s.tabs(head, &s.keys.tab, names...)
	s.UI.Scroll(names[s.keys.tab], room, [...]func(*ui.Column){s.layOutValues, s.layOutKeys}[s.keys.tab])
}

// layOutValues has a widget for each setting that the settings file may hold.
func (s *Screens) layOutValues(c *ui.Column) {
	for _, group := range config.Groups {
		settings := group.In(config.SettingsFile)
		if len(settings) == 0 {
			continue
		}
		c.Section(group.Title)
		next := c.Rows(15)
		for _, info := range settings {
			s.control(next(), info, func(values config.Values) error { return s.Game.Prefer(values, info) })
		}
	}
	c.Section("")
	s.when(c.Button(c.Rows(15)(), "Use the usual settings", "The keys stay as they are."), func() error {
		return s.Game.Prefer(config.Values{}, config.KeysIn(config.SettingsFile)...)
	})
}

// control lays out the widget that suits a setting.
func (s *Screens) control(r ui.Rect, info *config.Info, apply func(config.Values) error) {
	settings, u := s.Game.Settings(), &s.UI
	now, hint := info.Text(settings), capitalised(info.Purpose())+"."
	label := capitalised(strings.ReplaceAll(info.Name, "-", " "))
	if info == config.AO.Info {
		label = "Shade in corners"
	}
	set := func(text string) error {
		values, err := info.Read(config.Values{}, text)
		if err != nil {
			return err
		}
		return apply(values)
	}
	switch chosen := slices.Index(info.Choices, now); {
	case info.IsSwitch():
		s.when(u.Toggle(r, label, hint, now == "true"), func() error { return set(strconv.FormatBool(now != "true")) })
	case info.Choices != nil:
		s.when(u.Choice(r, label, hint, info.Choices, &chosen), func() error { return set(info.Choices[chosen]) })
	default:
		spec, isKnown := sliders[info]
		if !isKnown {
			spec = slider{label: label, step: 0.1}
		}
		if !isKnown && !info.Given(settings) && info.Places&config.SettingsFile != 0 {
			spec.text = func(float64) string { return "usual" }
		}
		spec.hint, spec.low, spec.high = hint, info.Low, info.High
		value, _ := strconv.ParseFloat(now, 64)
		s.slide(r, spec, value, func(value float64, _ bool) error { return set(parse.Plain(value)) })
	}
}
