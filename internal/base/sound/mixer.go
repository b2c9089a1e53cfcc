package sound

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/hypercut/hypercut/internal/base/camera"
)

// Scene is where the listener is, and what goes on all about them.
type Scene struct {
	camera.Viewpoint
	// These are from 0 to 1.
	Volume, Wind, Rain, Birds float64
	// Turning is how fast the cut turns, in radians a second.
	Turning float64
	// IsUnderwater muffles everything.
	IsUnderwater bool
}

// Mixer is read by a device as two channels of 32-bit floats. Any goroutine may use it.
type Mixer struct {
	mutex  sync.Mutex
	scene  Scene
	voices []voice
	random *rand.Rand
	// takes has a few of each effect that has been played.
	takes    map[Effect][][]float32
	ambience ambience
	volume   float64
}

// voice is a noise that is being played.
type voice struct {
	Noise
	rest []float32
	// heard follows the listener gently, or their every step would click.
	heard hearing
	// first and second are the states of its two low-pass filters.
	first, second float64
}

// hearing is how a noise reaches the listener: a gain for each ear, and the share of a change that a filter passes in a sample.
type hearing struct{ left, right, clarity float64 }

const (
	// More noises at once than maxVoices are dropped.
	maxVoices, takesOfEach = 32, 4
	// glide is the share of a change of level that is made in a sample, which takes some 30 ms in all.
	glide = 1 / (0.03 * Rate)
	// FrameBytes is the size of a sample of both channels.
	FrameBytes = 8
)

// NewMixer returns a silent one.
func NewMixer() *Mixer {
	return &Mixer{random: rand.New(rand.NewPCG(1, 1)), takes: map[Effect][][]float32{}}
}

// Listen moves the listener, and starts some noises.
func (m *Mixer) Listen(scene Scene, noises ...Noise) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.scene = scene
	for _, noise := range noises {
		m.play(noise)
	}
}

func (m *Mixer) play(noise Noise) {
	const inaudible = 0.002
	heard := m.scene.hear(&noise)
	if len(m.voices) == maxVoices || heard.left+heard.right < inaudible {
		return
	}
	takes := m.takes[noise.Effect]
	take := m.random.IntN(takesOfEach)
	if take >= len(takes) {
		t := track{random: m.random}
		t.compose(noise.Effect)
		take, takes = len(takes), append(takes, t.samples)
		m.takes[noise.Effect] = takes
	}
	m.voices = append(m.voices, voice{Noise: noise, rest: takes[take], heard: heard})
}

// hear goes by the whole distance in 4D, and then muffles what is off the cut as a wall would.
func (s *Scene) hear(noise *Noise) hearing {
	const near, wall, clearest = 6, 2.5, 0.85
	cut, offset := s.Pose.Cut(), noise.At.Sub(s.Pose.Eye)
	_, right, _ := s.Axes()
	off := math.Abs(offset.Dot(cut.Frame().N)) / wall
	gain := noise.Strength / (1 + offset.Len()/near) / (1 + off)
	if s.IsUnderwater {
		off += 2
	}
	// The power of the two ears together is the same from any side.
	side := cut.Project(offset).Dot(right) / (offset.Len() + 1)
	toRight, toLeft := math.Sincos(math.Pi / 4 * (1 + 0.8*side))
	return hearing{gain * toLeft, gain * toRight, max(clearest/(1+5*off*off), 0.04)}
}

// Read implements [io.Reader], and never ends.
func (m *Mixer) Read(out []byte) (int, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var block [256][2]float64
	count := len(out) / FrameBytes
	for done := 0; done < count; done += len(block) {
		frames := block[:min(len(block), count-done)]
		m.mix(frames)
		for i, frame := range frames {
			m.volume += (m.scene.Volume - m.volume) * glide
			for ear, sample := range frame {
				// However much sounds at once, this bends it to within the range.
				limited := 0.98 * math.Tanh(sample) * m.volume * m.volume
				binary.LittleEndian.PutUint32(out[(done+i)*FrameBytes+4*ear:], math.Float32bits(float32(limited)))
			}
		}
	}
	return count * FrameBytes, nil
}

func (m *Mixer) mix(frames [][2]float64) {
	m.ambience.fill(frames, &m.scene, m.random)
	if song, sings := birdsong(&m.scene, float64(len(frames))/Rate, m.random); sings {
		m.play(song)
	}
	for i := range m.voices {
		v := &m.voices[i]
		v.addTo(frames, m.scene.hear(&v.Noise))
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return len(v.rest) == 0 })
}

func (v *voice) addTo(frames [][2]float64, wanted hearing) {
	count, h := min(len(frames), len(v.rest)), &v.heard
	for i, sample := range v.rest[:count] {
		h.left += (wanted.left - h.left) * glide
		h.right += (wanted.right - h.right) * glide
		h.clarity += (wanted.clarity - h.clarity) * glide
		v.first += (float64(sample) - v.first) * h.clarity
		v.second += (v.first - v.second) * h.clarity
		frames[i][0] += v.second * h.left
		frames[i][1] += v.second * h.right
	}
	v.rest = v.rest[count:]
}
