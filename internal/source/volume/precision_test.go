package volume

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
)

func TestAThresholdIsComparedInTheArraysPrecision(t *testing.T) {
	upTo := func(high float64) Threshold { return Threshold{Interval: config.Interval{High: high}} }
	// The nearest float32 is above a tenth, and the nearest float16 above 0.3.
	for kind, c := range map[string]struct {
		typed float64
		data  []byte
	}{
		"'<f2'": {0.3, binary.LittleEndian.AppendUint16(nil, 0x34cd)},
		"'<f4'": {0.1, binary.LittleEndian.AppendUint32(nil, math.Float32bits(0.1))},
		"'<f8'": {0.1, binary.LittleEndian.AppendUint64(nil, math.Float64bits(0.1))},
	} {
		a, _ := openBytes(t, "a.npy", npy(kind, "1, 1, 1", c.data))
		survey := a.Survey(config.Continuous)
		for threshold, solid := range map[Threshold]bool{
			Above(c.typed):                  false,
			{Above(c.typed).Interval, true}: false,
			upTo(c.typed):                   true,
			Above(0.999 * c.typed):          true,
			survey.Threshold:                true,
			// Pictures and saves of an array of one value hold this.
			Above(math.Nextafter(a.valueOf(0), 0)): true,
		} {
			v, _ := New(a, Upright, survey, Style{Threshold: threshold})
			if _, n := v.At(hyper.Cell{}); (v.Block(n) != hyper.Air) != solid {
				t.Errorf("with %v, %v of type %s is solid: %v", threshold, n.Value, kind, !solid)
			}
		}
	}
}

func TestTheFirstThresholdPartsValuesThatAreOneStepApart(t *testing.T) {
	// These are 1000.5 and 1001. Half way between them rounds up.
	const lower, higher = 0x63d1, 0x63d2
	data := binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(nil, lower), higher)
	a, _ := openBytes(t, "a.npy", npy("'<f2'", "2, 1, 1", data))
	survey := a.Survey(config.Guessed)
	v, _ := New(a, Upright, survey, survey.Style(survey.Threshold))
	if v.blocks[lower] != hyper.Air || v.blocks[higher] == hyper.Air {
		t.Errorf("%v does not part them", survey.Threshold)
	}
}
