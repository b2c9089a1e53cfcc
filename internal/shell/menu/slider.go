package menu

import (
	"math"
	"strconv"

	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/shell/ui"
)

// slider is one for a number.
type slider struct {
	label, hint     string
	low, high, step float64
	// isWide gives most of its length to the lowest numbers.
	isWide bool
	// text writes a value, if it is set.
	text func(float64) string
}

// slide lays a slider out at a value, and sets any other that the user gives it. That may go on from the last, in a drag.
func (s *Screens) slide(r ui.Rect, spec slider, value float64, set func(value float64, goesOn bool) error) {
	power, width, text := 1.0, spec.high-spec.low, parse.Short(tidy(value))
	if spec.isWide {
		power = 2.5
	}
	if spec.text != nil {
		text = spec.text(value)
	}
	done := s.UI.Slider(r, spec.label, text, spec.hint, math.Pow(max(value-spec.low, 0)/width, 1/power))
	wanted := value + float64(done.Step)*spec.step
	if done.IsDragged {
		wanted = spec.low + width*math.Pow(done.Share, power)
	}
	wanted = min(max(tidy(math.Round(wanted/spec.step)*spec.step), spec.low), spec.high)
	s.when((done.IsDragged || done.Step != 0) && wanted != value, func() error { return set(wanted, done.GoesOn) })
}

// tidy rounds a number to five digits.
func tidy(v float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 5, 64), 64)
	return rounded + 0
}

// commanding returns what sets a value by a command.
func (s *Screens) commanding(name string) func(float64, bool) error {
	return func(value float64, _ bool) error { return s.Game.Run(name + " " + parse.Plain(value)) }
}
