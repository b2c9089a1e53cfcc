package player

import (
	"cmp"
	"errors"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// mustFly says why the player cannot walk, if they cannot.
func (g *Game) mustFly() error {
	switch {
	case g.Spec.InStudio():
		return errors.New("there is no ground to walk on around an object")
	case g.Spec.Pose.Angles.YW != 0:
		return errors.New("you fly while the YW angle is not 0; R sets it back")
	}
	return nil
}

// SetFlying chooses between flying and walking, where there is a choice.
func (g *Game) SetFlying(on bool) { g.Flying = on || g.mustFly() != nil }

// pace scales flight and travel to the size of an object.
func (g *Game) pace() float64 { return max(1, g.Spec.Subject.Radius/24) }

// Orbit turns the camera about an object by some degrees, and takes it nearer by some share of the way.
func (g *Game) Orbit(yaw, pitch, nearer float64) {
	spec := g.Spec
	spec.Orbit(yaw, pitch)
	to, _ := spec.ToCentre()
	if spec.Pose = spec.Pose.Walk(to.Scale(min(max(nearer, -0.5), 0.5))); to.Len() < 1e4 || nearer >= 0 {
		g.Spec, g.motion.before = spec, spec.Pose
	}
}

// recentre frames an object again. If nothing of it is at its centre, the cut goes on to the nearest that there is.
func (g *Game) recentre() error {
	spec, nearest := g.Spec, math.Inf(1)
	spec.Frame()
	normal := spec.Pose.Angles.Frame().N
	for _, p := range g.World.Specks() {
		if off := p.Dot(normal); math.Abs(off) < math.Abs(nearest) {
			nearest = off
		}
	}
	if math.Abs(nearest) > 1 && !math.IsInf(nearest, 0) && !g.Locked {
		spec.Pose = spec.Pose.Travel(hyper.ToFixed(nearest))
	}
	g.rememberCut()
	return g.jump(spec.Pose)
}

func (g *Game) toggleExact() error {
	if p := g.World.Polytope; p == nil || !p.IsConvex() {
		return errors.New(catalog.NoExactSection)
	}
	g.toggle(&g.Spec.Exact, "The exact section", "Cells alone")
	return nil
}

// Section describes a convex polytope's exact section.
func (g *Game) Section() (string, error) {
	if p := g.World.Polytope; p != nil && p.IsConvex() {
		return p.Section(g.Spec.Pose).String(), nil
	}
	return "", errors.New(catalog.NoExactSection)
}

func (g *Game) nextCutaway() error {
	if !g.Spec.InStudio() {
		return errors.New("only an object has a cutaway")
	}
	share := 0.0
	for _, next := range [...]float64{0.75, 0.625, 0.5} {
		if next > g.World.Cutaway {
			share = next
		}
	}
	g.host.Say(map[bool]string{true: "Cutaway", false: "Whole"}[share > 0])
	return g.change(share, g.World.Threshold)
}

// stepThreshold moves a volume's by a fiftieth of its range, or by one label.
func (g *Game) stepThreshold(steps float64) error {
	v := g.World.Volume
	if v == nil {
		return errors.New("only a volume has a threshold")
	}
	t, width := v.Threshold, v.Survey.High-v.Survey.Low
	if v.Survey.Values == config.Continuous && width > 0 && !math.IsInf(width, 0) {
		t.Low = volume.Round(t.Low+steps*width/50, width)
	} else {
		t.Low += steps
	}
	if t.Low >= t.High {
		return errors.New("the threshold's lower end would pass its upper end")
	}
	g.host.Print("threshold " + catalog.FormatThreshold(&t))
	return g.change(g.World.Cutaway, &t)
}

func (g *Game) change(cutaway float64, t *config.Interval) error {
	w, err := g.World.With(cutaway, t)
	if err == nil {
		g.host.Use(w)
	}
	return err
}

// SetWorld puts another world under the edits. Nothing may be reading them meanwhile.
func (g *Game) SetWorld(w *catalog.World) {
	spec, before := &g.Spec, g.Spec.Subject
	g.World, spec.Subject = w, w.Subject
	g.Edits.Rebase(w.Source)
	switch now := w.Subject; {
	case now.Radius > 0 && before.Radius == 0:
		spec.Present(now)
		spec.Frame()
	case now.Radius == 0 && before.Radius > 0:
		spec.Radius = cmp.Or(spec.Radius, shot.Default().Radius)
		places.Focus(w.Source, *w.Focus, spec)
	case now.Centre.Sub(before.Centre).Len()+math.Abs(now.Radius-before.Radius) > 0.4*before.Radius:
		// A small change leaves the view alone, so that it can be seen.
		spec.Frame()
	}
	g.motion.before = spec.Pose
	g.standClear()
}
