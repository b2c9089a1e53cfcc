package render

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// origin is where test scenes stand: far out, so that nothing passes by being near zero.
var origin = hyper.Cell{-1e9, 0, 2e9, -512}

// prop is a box of one block, from the origin.
type prop struct {
	low, high hyper.Cell
	block     hyper.Block
}

// stage returns level ground up to y = 8, with some props. Later ones win.
func stage(props ...prop) hyper.Source { return set{props: props} }

// set is a stage, lifted by some cells.
type set struct {
	props []prop
	lift  int64
}

func (s set) Heights() (low, high int64) { return 0, 64 + s.lift }

func (s set) Fill(columns []hyper.Column) {
	for _, col := range columns {
		foot := col.Foot.Sub(origin).Step(hyper.Y, -s.lift)
		paint := func(low, high int64, b hyper.Block) {
			for y := max(low-foot[hyper.Y], 0); y < min(high-foot[hyper.Y], int64(len(col.Cells))); y++ {
				col.Cells[y] = b
			}
		}
		clear(col.Cells)
		paint(-1<<40, 8, terrain4d.Snow)
		for _, p := range s.props {
			if (hyper.Region{Min: p.low, Max: p.high}).Contains(foot.Step(hyper.Y, p.low[hyper.Y]-foot[hyper.Y])) {
				paint(p.low[hyper.Y], p.high[hyper.Y], p.block)
			}
		}
	}
}

// onStage looks from a point of the compound cut through the middle of the origin's cell, at ground level.
func onStage(from slice.Vec, yaw, pitch, hour float64) scene.Shot {
	pose := stagePose.Walk(from)
	shot := small(pose.Eye, compound, yaw, pitch)
	shot.Time.Hour = hour
	return withRadius(shot, 3)
}

var stagePose = slice.Pose{Eye: origin.Corner().Add(hyper.Vec{0.5, 8, 0.5, 0.5}), Angles: compound}

// pixelOf returns where a point of the stage is in a picture.
func pixelOf(shot scene.Shot, p slice.Vec) (x, y int) {
	cut := shot.Camera.Pose.Cut()
	p = p.Sub(cut.Project(shot.Camera.Pose.Eye.Sub(stagePose.Eye)))
	forward, right, up := shot.Camera.Axes()
	sx, sy := shot.Camera.Spread(shot.Output.Aspect())
	depth := p.Dot(forward)
	x = int(float64(shot.Output.Width) * (1 + p.Dot(right)/depth/sx) / 2)
	y = int(float64(shot.Output.Height) * (1 - p.Dot(up)/depth/sy) / 2)
	return x, y
}

// colour is linear light, before exposure.
type colour [3]float64

func (c colour) level() float64 { return 0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2] }

// warmth is above 1 for a red colour, and below for a blue.
func (c colour) warmth() float64 { return c[0] / c[2] }

// mean returns the light within r pixels of one.
func (f frame) mean(x, y, r int) (c colour) {
	for i := range (2*r + 1) * (2*r + 1) {
		at := f.PixOffset(x-r+i%(2*r+1), y-r+i/(2*r+1))
		for k := range c {
			c[k] += float64(f.light[at+k]) / float64((2*r+1)*(2*r+1))
		}
	}
	return c
}

// on returns the light at a point of the stage.
func (f frame) on(shot scene.Shot, p slice.Vec) colour {
	x, y := pixelOf(shot, p)
	return f.mean(x, y, 1)
}

// grey returns a pixel's brightness on screen, from 0 to 255.
func (f frame) grey(x, y int) float64 {
	c := f.RGBAAt(x, y)
	return colour{float64(c.R), float64(c.G), float64(c.B)}.level()
}

// count returns how many pixels pass a test.
func (f frame) count(test func(x, y int) bool) (n int) {
	for i := range f.Rect.Dx() * f.Rect.Dy() {
		if test(i%f.Rect.Dx(), i/f.Rect.Dx()) {
			n++
		}
	}
	return n
}
