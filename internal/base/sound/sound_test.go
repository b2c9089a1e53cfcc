package sound

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/slice"
)

// listener is far out, on a compound cut.
var listener = camera.Viewpoint{Yaw: 40, Pose: slice.Pose{
	Eye: hyper.Cell{-3_000_000_000, 70, 2_000_000_000, -5}.Centre(), Angles: hyper.Angles{ZW: hyper.Radians(0.7), XW: hyper.Radians(-2)},
}}

// from returns a place that is some cells ahead of the listener, to their right and ana.
func from(ahead, aside, ana float64) hyper.Point {
	cut := listener.Pose.Cut()
	forward, right, _ := listener.Axes()
	return listener.Pose.Eye.Add(cut.Lift(forward.Scale(ahead).Add(right.Scale(aside))).Add(cut.Frame().N.Scale(ana)))
}

// record writes a WAV of some sixtieths of a second, and returns each ear's samples as ffmpeg reads them from it.
func record(t *testing.T, frames int, each func(m *Mixer, frame int)) (ears [2][]float64) {
	testenv.Need(t, "ffmpeg")
	m, size := NewMixer(), Rate/60*FrameBytes
	data := make([]byte, frames*size)
	for frame := range frames {
		each(m, frame)
		_, _ = m.Read(data[frame*size:][:size])
	}
	const floats, stereo = 3, 2 << 16
	wav := binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(36+len(data)))
	wav, _ = binary.Append(append(wav, "WAVEfmt "...), binary.LittleEndian,
		[]uint32{16, stereo | floats, Rate, Rate * FrameBytes, 32<<16 | FrameBytes})
	wav = binary.LittleEndian.AppendUint32(append(wav, "data"...), uint32(len(data)))
	path := filepath.Join(t.TempDir(), "mix.wav")
	if err := os.WriteFile(path, append(wav, data...), 0o600); err != nil {
		t.Fatal(err)
	}
	decoded, err := exec.Command("ffmpeg", "-loglevel", "error", "-i", path, "-f", "f64le", "-").Output()
	samples := make([][2]float64, len(data)/FrameBytes)
	if err = cmp.Or(err, binary.Read(bytes.NewReader(decoded), binary.LittleEndian, samples)); err != nil {
		t.Fatal(err)
	}
	for _, both := range samples {
		ears[0], ears[1] = append(ears[0], both[0]), append(ears[1], both[1])
	}
	return ears
}

func peakOf[T float32 | float64](samples []T) T {
	return max(slices.Max(samples), -slices.Min(samples))
}

func powerOf(samples []float64) (sum float64) {
	for _, s := range samples {
		sum += s * s
	}
	return sum
}

// changesOf stresses what is high or sudden.
func changesOf(samples []float64) (changes []float64) {
	for i := range len(samples) - 1 {
		changes = append(changes, samples[i+1]-samples[i])
	}
	return changes
}

func effects() (all []Effect) {
	for deed := range Names {
		for material := range materials {
			all = append(all, Effect{Deed(deed), Material(material)})
		}
	}
	return all
}

func TestEverythingAtOnceDoesNotClip(t *testing.T) {
	ears := record(t, 120, func(m *Mixer, frame int) {
		for _, e := range effects()[frame%48:] {
			m.Listen(Scene{Viewpoint: listener, Volume: 1, Wind: 1, Rain: 1, Birds: 1, Turning: 9}, Noise{e, listener.Pose.Eye, 1})
		}
	})
	if peak := max(peakOf(ears[0]), peakOf(ears[1])); !(peak > 0.5 && peak < 0.99) {
		t.Errorf("the peak is %v", peak)
	}
}

func TestEachEffectRisesFromSilenceAndEndsInIt(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, e := range effects() {
		take := track{random: random}
		take.compose(e)
		s := take.samples
		if peak := peakOf(s); peak < 0.1 || peak > 1.5 || peakOf(s[:8]) > 0.02*peak || peakOf(s[len(s)-8:]) > 0.001*peak {
			t.Errorf("%v peaks at %v, starts with %v and ends with %v", e, peak, s[:8], s[len(s)-8:])
		}
	}
}

// A click cannot be told from a hiss, so this has only the sounds that are tones, and then jolts everything that they depend on.
func TestNoJoltMakesAClick(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	ears := record(t, 600, func(m *Mixer, frame int) {
		scene := Scene{Viewpoint: listener, Volume: float64(frame / 20 % 2), Turning: float64(frame / 7 % 2), IsUnderwater: frame/11%3 == 0}
		scene.Yaw = 360 * random.Float64()
		scene.Pose = scene.Pose.Travel(hyper.ToFixed(float64(frame / 13 % 2 * 8)))
		m.Listen(scene)
		if frame%25 == 0 {
			m.Listen(scene, Noise{Effect{Deed: Chime + Deed(frame%2)}, from(1, 2, 0), 1})
		}
	})
	for _, ear := range ears {
		// A fourth difference leaves less than a hundredth of these tones, and triples a step.
		if click := peakOf(changesOf(changesOf(changesOf(changesOf(ear))))); click > 0.001 || peakOf(ear) < 0.1 {
			t.Errorf("there is a click of %v, in a mix that peaks at %v", click, peakOf(ear))
		}
	}
}

func TestASourceGetsQuieterAndDullerAsItLeavesTheCut(t *testing.T) {
	hear := func(at hyper.Point) [2][]float64 {
		return record(t, 40, func(m *Mixer, frame int) {
			scene := Scene{Viewpoint: listener, Volume: 1}
			if m.Listen(scene); frame == 10 {
				m.Listen(scene, Noise{Effect{Break, Stone}, at, 1})
			}
		})
	}
	for _, side := range []float64{-1, 1} {
		power, brightness := math.Inf(1), math.Inf(1)
		// It stays as far from the listener.
		for _, off := range []float64{0, 1, 3, 6} {
			ear := hear(from(math.Sqrt(36-off*off), 0, side*off))[0]
			now, bright := powerOf(ear), powerOf(changesOf(ear))/powerOf(ear)
			if !(now < 0.8*power && bright < brightness) {
				t.Errorf("at %v the power goes from %v to %v, and the brightness from %v to %v", side*off, power, now, brightness, bright)
			}
			power, brightness = now, bright
		}
	}
	if ears := hear(from(0, 5, 0)); powerOf(ears[1]) < 4*powerOf(ears[0]) {
		t.Error("what is to the right is not heard there")
	}
}
