package catalog

import (
	"fmt"
	"io"
	"math"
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

func (p *polyhedral) Err() error { return p.polytope.Err() }

func (p *polyhedral) With(settings config.Values) (Source, error) {
	return &polyhedral{p.with(settings), p.polytope}, nil
}

// Specks returns points spread along the edges, so that no cells are made.
func (p *polyhedral) Specks() []hyper.Vec {
	corners, edges := p.polytope.Corners, p.polytope.Edges
	specks := make([]hyper.Vec, mostSpecks)
	for i := range specks {
		edge := edges[i*len(edges)/len(specks)]
		_, share := math.Modf(float64(i) * math.Phi)
		specks[i] = corners[edge[0]].Scale(1 - share).Add(corners[edge[1]].Scale(share))
	}
	return specks
}

func (p *polyhedral) Extent(normal hyper.Vec) (low, high float64) {
	layers := p.polytope.Layers(normal)
	return layers[0], layers[len(layers)-1]
}

func (p *polyhedral) Coarse(level detail.Level) hyper.Source {
	samples := *p.object
	samples.paint = func(columns []hyper.Column) { p.polytope.PaintSamples(columns, level.Side()) }
	return detail.Source(&samples, level)
}

func newPolyhedral(o Origin, p *polytope.Polytope) Source {
	resolution := config.Resolution.Get(o.Settings)
	scale, bounds := p.Fit(resolution, polytope.Style{Fill: config.Fill.Get(o.Settings), Colours: config.ColourBy.Get(o.Settings)})
	o.Settings = config.Resolution.With(o.Settings, resolution)
	o.About = fmt.Sprintf("%s, at %.6g cells to its unit of length", filepath.Base(o.Name()), scale)
	return &polyhedral{newObject(o, form{paint: p.Paint}, subjectOf(bounds, p.Radius()), block.With(p.Own)), p}
}

func regular(facets int) func(Origin) (Source, error) {
	return func(o Origin) (Source, error) { return newPolyhedral(o, polytope.Regular(facets)), nil }
}

func openOFF(o Origin, f io.Reader, size int64) (Source, error) {
	if err := checkSize(size, polytope.MaxOFFBytes); err != nil {
		return nil, err
	}
	p, err := polytope.ReadOFF(f)
	if err != nil {
		return nil, err
	}
	return newPolyhedral(o, p), nil
}
