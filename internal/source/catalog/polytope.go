package catalog

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/polytope"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/detail"
)

// polyhedral is an object that keeps the polytope that it was made from.
type polyhedral struct {
	*object
	polytope *polytope.Polytope
}

func (p *polyhedral) Polytope() *polytope.Polytope { return p.polytope }

func (p *polyhedral) With(settings config.Values) (Source, error) {
	return &polyhedral{p.with(settings), p.polytope}, nil
}

func (p *polyhedral) Coarse(level detail.Level) hyper.Source {
	samples := *p.object
	samples.paint = func(columns []hyper.Column) { p.polytope.PaintSamples(columns, level.Side()) }
	return detail.Source(&samples, level)
}

func newPolyhedral(o Origin, p *polytope.Polytope) (Source, error) {
	resolution := config.Resolution.Get(o.Settings)
	scale, bounds, err := p.Fit(resolution)
	if err != nil {
		return nil, err
	}
	o.Settings = config.Resolution.With(o.Settings, resolution)
	o.About = fmt.Sprintf("%s, at %.6g cells to its unit of length", filepath.Base(o.Name()), scale)
	return &polyhedral{newObject(o, p.Paint, subjectOf(bounds, p.Radius()), block.With(p.Own)), p}, nil
}

func regular(facets int) func(Origin) (Source, error) {
	return func(o Origin) (Source, error) { return newPolyhedral(o, polytope.Regular(facets)) }
}

func openOFF(o Origin, f *os.File, size int64) (Source, error) {
	if err := checkSize(size, polytope.MaxOFFBytes); err != nil {
		return nil, err
	}
	p, err := polytope.ReadOFF(f)
	if err != nil {
		return nil, err
	}
	return newPolyhedral(o, p)
}
