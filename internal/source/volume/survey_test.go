package volume

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/internal/base/config"
)

func TestLabelsAreToldFromMeasurements(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for name, c := range map[string]struct {
		at        func(i int) int
		want      config.ValueKind
		low, high float64
	}{
		"a mask":    {func(int) int { return rng.IntN(2) }, config.Labels, 0, 0},
		"an atlas":  {func(i int) int { return i / 40 * 37 % 211 }, config.Labels, 0, 0},
		"a ramp":    {func(i int) int { return i / 700 }, config.Continuous, 90, 140},
		"two humps": {func(i int) int { return 30 + i%5/4*150 + rng.IntN(50) }, config.Continuous, 79, 180},
	} {
		data := make([]byte, 20*20*20*20)
		for i := range data {
			data[i] = byte(c.at(i))
		}
		a, _ := openBytes(t, "a.npy", npy("'|u1'", "20, 20, 20, 20", data))
		s := a.Survey(config.Guessed)
		if s.Values != c.want || s.Threshold.Low < c.low || s.Threshold.Low > c.high {
			t.Errorf("%s is of kind %d, from %v", name, s.Values, s.Threshold.Low)
		}
	}
}

func TestASpeckInAnEmptyVolumeIsFound(t *testing.T) {
	data := make([]byte, 4*50*50*50*50)
	for i := range 70 {
		binary.LittleEndian.PutUint32(data[4*(3_000_300+i):], math.Float32bits(1+float32(i)/70))
	}
	a, _ := openBytes(t, "a.npy", npy("'<f4'", "50, 50, 50, 50", data))
	s := a.Survey(config.Guessed)
	if s.Values != config.Continuous || s.High < 1.9 || s.Threshold.Low <= 0 || s.Threshold.Low >= 1 {
		t.Errorf("%+v", s)
	}
}
