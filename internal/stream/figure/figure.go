// Package figure makes what is drawn of an object's true section: the solid, its edges, the whole shape beside it, and the
// words that explain them. It makes no lattice cells.
package figure

import (
	"context"
	"time"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/polytope"
	"github.com/hypercut/hypercut/internal/voxel/contour"
	"github.com/hypercut/hypercut/slice"
)

// Figure is that of one shot.
type Figure struct {
	scene.Figure
	*Section
	// Measures are a polytope's, if the shot has a caption and they are known yet.
	Measures *polytope.Measures
	// Current is false while the solid is that of an earlier cut, or of none.
	Current bool
}

// IsMissed reports whether the cut meets nothing of the object.
func (f *Figure) IsMissed() bool { return f.Current && f.Solid.IsEmpty() }

// Maker makes the figures of one object, and keeps what the next may share. It is used from one goroutine.
type Maker struct {
	object catalog.Object
	// One of these is nil.
	polytope *polytope.Polytope
	curve    *contour.Shape

	// A curved shape has a quick section while the cut moves, and a fine one once that rests.
	quick     parallel.Task[slice.Cut, *Section]
	fine      parallel.Task[grain, *Section]
	measures  parallel.Task[slice.Cut, polytope.Measures]
	latitudes parallel.Task[[4]int64, []latitude]
	// quickSteps follows how long the quick sections take.
	quickSteps float64
	lastCut    slice.Cut
	resting    float64
	exact      *Section
}

// grain is a cut, and how many steps a grid in it has across the shape.
type grain struct {
	cut   slice.Cut
	steps int
}

// fineSteps are those of a settled section, by quality.
var fineSteps = [...]int{config.Low: 96, config.Medium: 144, config.High: 192}

// NewMaker returns one for an object.
func NewMaker(object catalog.Object) *Maker {
	m := &Maker{object: object, curve: object.Curve(), quickSteps: 64}
	if shape, ok := object.(catalog.Polyhedral); ok {
		m.polytope = shape.Polytope()
	}
	return m
}

// Close waits for the work in hand to stop.
func (m *Maker) Close() {
	m.quick.Stop()
	m.fine.Stop()
	m.measures.Stop()
	m.latitudes.Stop()
}

// Settle returns a shot's figure, which depends on the shot alone.
func (m *Maker) Settle(shot *scene.Shot) (*Figure, error) {
	cut := shot.Camera.Pose.Cut()
	f := &Figure{Current: true}
	if m.polytope != nil {
		f.Section = m.exactSection(cut)
	} else {
		f.Section = m.fineSection(cut, shot.Look.Quality, parallel.Forever)
	}
	return f, m.finish(f, shot, parallel.Forever)
}

// Update returns a shot's figure within a frame's time, some seconds after the last call. What is not ready by then is
// that of an earlier cut, or is left out.
func (m *Maker) Update(shot *scene.Shot, seconds float64) *Figure {
	cut := shot.Camera.Pose.Cut()
	m.resting += seconds
	if cut != m.lastCut {
		m.lastCut, m.resting = cut, 0
		m.fine.Cancel()
		m.measures.Cancel()
	}
	f := &Figure{Current: true}
	if m.polytope != nil {
		f.Section = m.exactSection(cut)
	} else {
		f.Section, f.Current = m.quickSection(cut)
	}
	const rest = 0.15
	if m.curve != nil && f.Current && m.resting > rest {
		if fine := m.fineSection(cut, shot.Look.Quality, 0); fine != nil {
			f.Section = fine
		}
	}
	// A caption that cannot be made is left out.
	_ = m.finish(f, shot, patience/4)
	return f
}

// patience is how long a frame waits for a quick section.
const patience = 30 * time.Millisecond

func (m *Maker) quickSection(cut slice.Cut) (_ *Section, current bool) {
	steps := int(m.quickSteps)
	current = m.quick.Seek(cut, patience, func(ctx context.Context) (*Section, error) { return m.curvedSection(ctx, cut, steps) })
	if took, isNew := m.quick.Took(); isNew && took > patience {
		m.quickSteps = max(m.quickSteps*0.85, 32)
	} else if isNew && took < patience/2 {
		m.quickSteps = min(m.quickSteps*1.1, float64(fineSteps[config.Low]))
	}
	if m.quick.Value == nil {
		return &Section{solid: new(scene.Solid)}, false
	}
	return m.quick.Value, current
}

// fineSection returns nil if it is not ready within some time.
func (m *Maker) fineSection(cut slice.Cut, quality config.QualityLevel, wait time.Duration) *Section {
	g := grain{cut, fineSteps[quality]}
	if !m.fine.Seek(g, wait, func(ctx context.Context) (*Section, error) { return m.curvedSection(ctx, cut, g.steps) }) {
		return nil
	}
	return m.fine.Value
}

// Measure returns the measures of a polytope's section.
func (m *Maker) Measure(cut slice.Cut) (polytope.Measures, error) {
	m.measures.Seek(cut, parallel.Forever, m.exactSection(cut).Exact.Measure)
	return m.measures.Value, m.measures.Err
}

// finish gives a figure all but its section, and waits for each part for some time.
func (m *Maker) finish(f *Figure, shot *scene.Shot, wait time.Duration) error {
	cut, look := shot.Camera.Pose.Cut(), &shot.Look.Figure
	f.Solid = f.solid
	centre, _ := m.object.Subject().ToCentre(shot.Camera.Pose)
	f.Panels = []scene.Panel{{Offset: centre, Scale: 1}}
	if look.Projection {
		f.Panels = append(f.Panels, m.projection(shot, wait))
	}
	for i := range f.Panels {
		addEdges(&f.Panels[i], f.Solid, shot)
	}
	if !look.Caption || f.Exact == nil || !m.measures.Seek(cut, wait, f.Exact.Measure) {
		return nil
	}
	if m.measures.Err == nil {
		f.Measures = new(m.measures.Value)
	}
	return m.measures.Err
}
