package field

import (
	"context"
	"sync"

	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// samples are the texels of a request.
type samples struct {
	scene.Texels
	request
	parts   []part
	encoder *encoder
	// least and greatest are the extremes of the texels, if the volume's survey may have missed them.
	least, greatest float32
	// counts has the texels of each label, if they are of slices of labels.
	counts map[volume.Number]int
	mutex  sync.Mutex
}

// sample reads the volume into some memory, if that is enough.
func (r request) sample(ctx context.Context, v *volume.Volume, e *encoder, room []float32, p *volume.Progress) (*samples, error) {
	s := &samples{request: r, parts: r.parts(v), encoder: e}
	if r.sliced && r.labels.on {
		s.counts = map[volume.Number]int{}
	}
	count := 0
	for i := range s.parts {
		s.parts[i].array.First = count
		count += s.parts[i].Count()
	}
	if count > cap(room) || count < cap(room)/2 {
		// A turning cut's next samples are about as many.
		room = make([]float32, count, min(count+count/8, max(count, mostQuick)))
	}
	s.Values = room[:count]
	fill(s.Values, scene.Nothing)
	for i := range s.parts {
		if err := s.read(ctx, v, &s.parts[i], p); err != nil {
			return s, err
		}
	}
	if v.Survey.Low == v.Survey.High || v.Array.IsChunked() && r.isFine {
		s.findExtremes()
	}
	return s, nil
}

func fill(texels []float32, with float32) {
	const batch = 1 << 18
	parallel.For((len(texels)+batch-1)/batch, func(i int) {
		some := texels[i*batch : min((i+1)*batch, len(texels))]
		some[0] = with
		for done := 1; done < len(some); {
			done += copy(some[done:], some[:min(done, 2048)])
		}
	})
}

func (s *samples) read(ctx context.Context, v *volume.Volume, p *part, progress *volume.Progress) error {
	fine := p.Grid
	for axis, n := range p.each {
		fine.Step[axis] /= float64(n)
		fine.First[axis] -= float64(n-1) / 2 * fine.Step[axis]
		fine.Size[axis] *= n
	}
	sampler := v.Sampler(fine, p.Level)
	sampler.Progress = progress
	// The texels lie in the order in which they are read.
	p.array.Size = p.Size
	stride := 1
	for _, axis := range sampler.Order() {
		p.array.Strides[axis] = stride
		stride *= p.array.Size[axis]
	}
	if p.each != [3]int{1, 1, 1} {
		return sampler.Visit(ctx, s.pooling(p, sampler.Along))
	}
	return sampler.Visit(ctx, func(run volume.Run) {
		s.encoder.encode(s.Values[p.array.At(run.At):], run.Bits)
		if s.counts != nil {
			s.countLabels(v, run.Bits)
		}
	})
}

func (s *samples) countLabels(v *volume.Volume, run []uint64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for first, end := 0, 1; first < len(run); end++ {
		if end < len(run) && run[end] == run[first] {
			continue
		}
		if label := v.Number(run[first]); s.labels.threshold.Holds(label.Value) {
			s.counts[label] += end - first
		}
		first = end
	}
}

// pooling returns a visitor that raises each texel to the greatest of its samples, which may come from several chunks at once.
func (s *samples) pooling(p *part, along int) func(volume.Run) {
	rows := new([256]sync.Mutex)
	return func(run volume.Run) {
		var room [volume.LongestRun]float32
		texels := room[:len(run.Bits)]
		s.encoder.encode(texels, run.Bits)
		var at [3]int
		for axis, n := range p.each {
			at[axis] = run.At[axis] / n
		}
		place, each := p.array.At(at), p.each[along]
		row := &rows[place/p.array.Size[along]%len(rows)]
		row.Lock()
		defer row.Unlock()
		left := each - run.At[along]%each
		for _, texel := range texels {
			if left == 0 {
				place, left = place+1, each
			}
			if texel > s.Values[place] {
				s.Values[place] = texel
			}
			left--
		}
	}
}

func (s *samples) findExtremes() {
	s.least, s.greatest = scene.Farthest, -scene.Farthest
	for _, texel := range s.Values {
		if texel > -scene.Farthest && texel < scene.Farthest && (texel < s.least || texel > s.greatest) {
			s.least, s.greatest = min(s.least, texel), max(s.greatest, texel)
		}
	}
}
