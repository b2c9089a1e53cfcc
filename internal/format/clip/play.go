package clip

import (
	"errors"
	"fmt"
	"math"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
)

// play gives the sweep a stop at each of a volume's layers, or at those in a range if that is not empty.
func (s *Sweep) play(src catalog.Source, pose slice.Pose, layers string) error {
	source, isVolume := src.(catalog.Sampled)
	if !isVolume {
		return errors.New("only a volume can be played")
	}
	playback, err := source.Volume().Playback(pose)
	if err != nil {
		return err
	}
	first, last := 0.0, float64(playback.Layers-1)
	if layers != "" {
		if first, last, err = ParseRange(config.SweepPlay, layers); err != nil {
			return err
		}
	}
	if int(max(first, last)) >= playback.Layers {
		return fmt.Errorf("the volume's layers are 0 to %d, and --sweep goes past them", playback.Layers-1)
	}
	for i := range int(math.Abs(last-first)) + 1 {
		s.stops = append(s.stops, playback.Offset(int(first+math.Copysign(float64(i), last-first))))
	}
	s.From, s.To, s.played = s.stops[0], s.stops[len(s.stops)-1], source.Volume()
	return nil
}

// Stops returns how many the sweep has, if it has any in place of a range.
func (s *Sweep) Stops() int { return len(s.stops) }

// spread returns no more than some of the stops, evenly from the first to the last.
func spread(stops []float64, most int) (few []float64) {
	if len(stops) <= most {
		return stops
	}
	for i := range most {
		few = append(few, stops[(i*(len(stops)-1)+(most-1)/2)/max(most-1, 1)])
	}
	return few
}
