package bench

import (
	"math"
	"math/rand/v2"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/terrain4d"
)

// BodyTimes are those of a pile of unit tesseracts.
type BodyTimes struct {
	Bodies   int     `json:"bodies" help:"in a pen, two to four deep"`
	Step     float64 `json:"step_ms" help:"the median step once they have landed, with none allowed to sleep"`
	Growth   float64 `json:"growth" help:"that over the step of a pile with a tenth as many, timed by turns"`
	Falling  float64 `json:"falling_ms" help:"the median step while they fall and tumble"`
	Asleep   float64 `json:"asleep_ms" help:"the median step once they all sleep"`
	Contacts int     `json:"contacts" help:"between two bodies, or a body and the pen"`
	Overlap  float64 `json:"overlap" help:"the deepest, in cells"`
}

// pen returns the sides of a floor along x, z and w that has about a cell for each of some bodies. They are even, so that bodies fit.
func pen(count int) (sides hyper.Cell) {
	left := float64(count)
	for i, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
		sides[a] = 2 * int64(max(math.Round(math.Pow(left, 1/float64(3-i))/2), 1))
		left /= float64(sides[a])
	}
	return sides
}

// Pile returns some unit tesseracts, turned at random, that are about to fall into a pen whose floor is at y = 0.
func Pile(count int, seed uint64) (*rigid.System, []*rigid.Body, error) {
	sides := pen(count)
	system := rigid.NewSystem(hyper.FuncSource{High: hyper.MaxCoord, At: func(c hyper.Cell) hyper.Block {
		if min(c[0], c[1], c[2], c[3]) < 0 || c[hyper.X] >= sides[hyper.X] || c[hyper.Z] >= sides[hyper.Z] || c[hyper.W] >= sides[hyper.W] {
			return terrain4d.Stone
		}
		return hyper.Air
	}})
	shape, err := rigid.NewShape(rigid.Tesseract, 1)
	random := rand.New(rand.NewPCG(seed, 0))
	bodies := make([]*rigid.Body, count)
	for i := 0; i < count && err == nil; i++ {
		// They start two cells apart, a layer at a time.
		var at hyper.Vec
		left := int64(i)
		for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
			at[a] = float64(1 + 2*(left%(sides[a]/2)))
			left /= sides[a] / 2
		}
		at[hyper.Y] = float64(1 + 2*left)
		var turn rigid.Bivector
		for k := range turn {
			turn[k] = random.NormFloat64()
		}
		// Dropped straight, they would stand in towers.
		sideways := hyper.Vec{random.NormFloat64(), 0, random.NormFloat64(), random.NormFloat64()}
		bodies[i], err = system.Add(i+1, rigid.State{
			Shape: shape, Material: rigid.Usual, Position: hyper.Point{}.Add(at), Rotor: rigid.Turned(turn), Velocity: sideways.Scale(2),
		})
	}
	return system, bodies, err
}

// Bodies times the steps of a pile.
func Bodies(count int) (BodyTimes, error) {
	system, _, err := Pile(count, 1)
	if err != nil {
		return BodyTimes{}, err
	}
	tenth, _, err := Pile(max(count/10, 1), 1)
	if err != nil {
		return BodyTimes{}, err
	}
	system.NeverSleeps, tenth.NeverSleeps = true, true
	times := BodyTimes{Bodies: count, Falling: timeSteps(system, 4).median()}
	timeSteps(tenth, 4)
	var steps, growths samples
	for range 16 {
		large, small := timeSteps(system, 0.25), timeSteps(tenth, 0.25)
		steps = append(steps, large...)
		growths = append(growths, large.median()/max(small.median(), 0.001))
	}
	times.Step, times.Growth = steps.median(), growths.median()
	times.Contacts, times.Overlap = system.Contacts()
	times.Overlap = rounded(times.Overlap)
	system.NeverSleeps = false
	for tries := 0; system.Awake() > 0 && tries < 20; tries++ {
		timeSteps(system, 1)
	}
	times.Asleep = timeSteps(system, 1).median()
	return times, nil
}

func timeSteps(system *rigid.System, seconds float64) (took samples) {
	for range int(seconds * scene.TicksPerSecond) {
		took.time(system.Step)
	}
	return took
}
