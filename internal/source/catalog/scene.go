package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/luascene"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/contour"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// maxScene is the most cells along a side of a scene that stands alone.
const maxScene = 1024

func openScene(o Origin, f io.Reader, size int64) (Source, error) {
	if err := checkSize(size, luascene.MaxBytes); err != nil {
		return nil, err
	}
	return sourceOfScript(o, f)
}

func sourceOfScript(o Origin, script io.Reader) (Source, error) {
	scene, err := runScene(script, o.Seed())
	if err != nil {
		return nil, err
	}
	open := newStandalone
	if scene.InTerrain {
		open = newPlaced
	}
	src, err := open(o, scene)
	if err = cmp.Or(scene.Err(), err); err != nil {
		scene.Close()
		return nil, err
	}
	return src, nil
}

func runScene(f io.Reader, seed uint32) (*luascene.Scene, error) {
	var text strings.Builder
	lines := parse.Lines(f)
	lines.Buffer(nil, 2*luascene.MaxBytes)
	for lines.Scan() {
		text.WriteString(lines.Text() + "\n")
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	return luascene.Run(text.String(), seed)
}

// newStandalone makes an object of a scene's shape.
func newStandalone(o Origin, scene *luascene.Scene) (Source, error) {
	shape := scene.Shape
	sides := shape.High.Sub(shape.Low)
	if slices.Min(sides[:]) <= 0 {
		return nil, errors.New("its shape is empty")
	}
	if resolution, given := config.Resolution.Lookup(o.Settings); given {
		scale := float64(resolution) / slices.Max(sides[:])
		shape = shape.Place(solid.Identity, scale, shape.Low.Add(shape.High).Scale(-scale/2))
	}
	bounds := shape.Region()
	longest := slices.Max(new(bounds.Size())[:])
	if longest > maxScene || max(-bounds.Min[hyper.Y], bounds.Max[hyper.Y]) > maxScene {
		return nil, fmt.Errorf("its shape spans %v to %v; the limit is %d cells a side, and as far from y = 0, "+
			"so scale it or give --resolution", bounds.Min, bounds.Max, maxScene)
	}
	o.About = fmt.Sprintf("%s, %d cells across", Identity(o.Name()), longest)
	f := form{paint: shape.Stamp, field: shape, finest: contour.FinestFor(bounds, shape.FinestGrid()), reach: shape.Reach}
	return &standalone{newObject(o, f, subjectOf(bounds, radiusOf(shape.Stamp, bounds)), block.With(scene.Own)), scene}, nil
}

// standalone is an object that keeps the scene that it was made from.
type standalone struct {
	*object
	scene *luascene.Scene
}

func (s *standalone) Err() error { return s.scene.Err() }

func (s *standalone) Close() { s.scene.Close() }

func (s *standalone) Scene() *luascene.Scene { return s.scene }

func (s *standalone) With(settings config.Values) (Source, error) {
	return &standalone{s.with(settings), s.scene}, nil
}

// radiusOf returns the reach of a shape's surface from the middle of its bounds, so that it can fill the picture.
func radiusOf(paint painter, bounds hyper.Region) float64 {
	whole := object{form: form{paint: paint}, subject: camera.SubjectOf(bounds)}
	return min(reachOf(whole.findSpecks()), whole.subject.Radius)
}

// ground is what a scene's shapes may be placed in.
type ground interface {
	Source
	Landscape
	Ceiling(hyper.Region) int64
	Coarse(detail.Level) hyper.Source
}

// scripted is the ground with a scene's script and its blocks.
type scripted struct {
	ground
	scene  *luascene.Scene
	blocks *block.Palette
}

func (s *scripted) Err() error { return s.scene.Err() }

func (s *scripted) Close() { s.scene.Close() }

func (s *scripted) Blocks() *block.Palette { return s.blocks }

func (s *scripted) Scene() *luascene.Scene { return s.scene }

// placed has the scene's shapes in it too.
type placed struct {
	*scripted
	shape *solid.Node
	focus hyper.Region
}

func newPlaced(o Origin, scene *luascene.Scene) (Source, error) {
	terrain := newGenerated(o)
	land := &scripted{terrain, scene, block.With(scene.Own)}
	if scene.Shape == nil {
		return &scriptedTerrain{land, terrain}, nil
	}
	if top := scene.Shape.High[hyper.Y]; top > edit.Ceiling {
		return nil, fmt.Errorf("what it places reaches y = %.0f, and the limit is %d", top, edit.Ceiling)
	}
	shapes := &placed{land, scene.Shape, scene.First.Region()}
	if scene.Lesson == nil {
		return &placedTerrain{shapes, terrain}, nil
	}
	o.About, o.title = scene.Lesson.Title, scene.Lesson.Title
	land.ground = &meadow{outdoors{o}}
	return shapes, nil
}

// These are the two whose ground is the terrain, and not a lesson's lawn.
type (
	scriptedTerrain struct {
		*scripted
		Generated
	}
	placedTerrain struct {
		*placed
		Generated
	}
)

func (p *placed) Focus() hyper.Region { return p.focus }

func (p *placed) Heights() (low, high int64) {
	low, high = p.ground.Heights()
	return low, max(high, p.shape.Region().Max[hyper.Y])
}

// Ceiling implements [traits.Roofed].
func (p *placed) Ceiling(r hyper.Region) int64 {
	ceiling := p.ground.Ceiling(r)
	bounds := p.shape.Region()
	for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
		if r.Max[a] <= bounds.Min[a] || r.Min[a] >= bounds.Max[a] {
			return ceiling
		}
	}
	return max(ceiling, bounds.Max[hyper.Y])
}

func (p *placed) Fill(columns []hyper.Column) {
	p.ground.Fill(columns)
	p.shape.Stamp(p.partsOf(columns, 0))
}

// partsOf returns the parts of a level's columns that the shape may change. The bedrock stays.
func (p *placed) partsOf(columns []hyper.Column, level detail.Level) (parts []hyper.Column) {
	bounds := p.shape.Region()
	bounds.Min[hyper.Y] = max(bounds.Min[hyper.Y], edit.Floor)
	bounds = level.Region(bounds)
	for _, col := range columns {
		if part, ok := within(col, &bounds); ok {
			parts = append(parts, part)
		}
	}
	return parts
}

func (p *placed) Coarse(level detail.Level) hyper.Source {
	return &coarsePlaced{p, level, p.ground.Coarse(level)}
}

// coarsePlaced is a level of the terrain, with samples of a scene's shapes in it.
type coarsePlaced struct {
	whole   *placed
	level   detail.Level
	terrain hyper.Source
}

func (c *coarsePlaced) Heights() (low, high int64) { return c.level.Heights(c.whole) }

func (c *coarsePlaced) Fill(columns []hyper.Column) {
	c.terrain.Fill(columns)
	c.level.Paint(c.whole.partsOf(columns, c.level), c.whole.shape.Stamp)
}
