package verify

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// within reports a measured error, and fails if it is past the limit or is not a number.
func within(worst, limit float64, what string) (string, error) {
	if worst <= limit {
		return fmt.Sprintf("%s is off by at most %.1e", what, worst), nil
	}
	return "", fmt.Errorf("%s is off by %.3g, and the limit is %g", what, worst, limit)
}

// manyCuts returns the rig's pose, and others at its eye with random angles in all three planes.
func (r *rig) manyCuts() []slice.Pose {
	rng := rand.New(rand.NewPCG(4, 4))
	poses := []slice.Pose{r.pose}
	for range 200 {
		angles := hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32()), YW: hyper.Angle(rng.Uint32())}
		poses = append(poses, slice.Pose{Eye: r.pose.Eye, Angles: angles})
	}
	return poses
}

func (r *rig) frameMatrix(pose slice.Pose) *mat.Dense {
	cut := r.cut(pose)
	f := r.frame(&cut)
	return mat.NewDense(4, 4, slices.Concat(f.U[:], f.Up[:], f.V[:], f.N[:]))
}

func frameIsOrthonormal(r *rig) (string, error) {
	worst := 0.0
	for _, pose := range r.manyCuts() {
		var gram mat.Dense
		f := r.frameMatrix(pose)
		gram.Mul(f, f.T())
		gram.Sub(&gram, mat.NewDiagDense(4, []float64{1, 1, 1, 1}))
		worst = max(worst, mat.Norm(&gram, 2), math.Abs(mat.Det(f)-1))
	}
	return within(worst, 1e-13, "F F' = I with det F = 1")
}

// frameFollowsTheAngles builds the frame another way, as a product of three plane rotations.
func frameFollowsTheAngles(r *rig) (string, error) {
	towardsW := func(axis int, a hyper.Angle) *mat.Dense {
		m := mat.DenseCopyOf(mat.NewDiagDense(4, []float64{1, 1, 1, 1}))
		sin, cos := math.Sincos(a.Radians())
		m.Set(axis, axis, cos)
		m.Set(axis, hyper.W, sin)
		m.Set(hyper.W, axis, -sin)
		m.Set(hyper.W, hyper.W, cos)
		return m
	}
	worst := 0.0
	for _, pose := range r.manyCuts() {
		var want mat.Dense
		want.Product(towardsW(hyper.Y, pose.Angles.YW), towardsW(hyper.Z, pose.Angles.ZW), towardsW(hyper.X, pose.Angles.XW))
		want.Sub(&want, r.frameMatrix(pose))
		worst = max(worst, mat.Norm(&want, 2))
	}
	return within(worst, 3e-6, "the frame")
}

func to4DIsLinear(r *rig) (string, error) {
	rng := rand.New(rand.NewPCG(5, 5))
	worst := 0.0
	step := func() slice.Vec { return slice.Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}.Scale(100) }
	for _, pose := range r.manyCuts() {
		cut := r.cut(pose)
		at := cut.To3D(pose.Eye)
		p := step()
		q := step()
		k := rng.NormFloat64()
		moved := func(by slice.Vec) hyper.Vec { return r.to4D(&cut, at.Add(by)).Sub(pose.Eye) }
		nonLinear := moved(p.Scale(k).Add(q)).Sub(moved(p).Scale(k).Add(moved(q))).Len()
		stretch := math.Abs(moved(p).Len() - p.Len())
		worst = max(worst, nonLinear, stretch)
	}
	return within(worst, 2e-5, "to4D(k p + q) = k to4D(p) + to4D(q)")
}
