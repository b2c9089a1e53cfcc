package verify

import (
	"errors"
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// leans are YW angles: slight, usual, steep the other way, and a quarter turn, at which the cut is one height of the world.
var leans = []hyper.Angle{notch, hyper.Radians(0.5), hyper.Radians(-1.2), hyper.Radians(math.Pi / 2)}

// leaning returns a pose on the ground under the eye, so that a cut through it meets the surface at any YW angle.
func (r *rig) leaning(yw hyper.Angle) slice.Pose {
	cells := newCells(r.source)
	eye := r.pose.Eye.Cell()
	eye[hyper.Y] = terrain4d.Height
	for eye[hyper.Y] > 0 && !cells.at(eye.Step(hyper.Y, -1)).Opaque() {
		eye[hyper.Y]--
	}
	pose := r.pose
	pose.Eye = eye.Centre()
	pose.Angles.YW = yw
	return pose
}

// cells reads a source one cell at a time.
type cells struct {
	source hyper.Source
	runs   map[hyper.Cell]*[cellRun]hyper.Block
}

const cellRun = 32

func newCells(source hyper.Source) cells {
	return cells{source, map[hyper.Cell]*[cellRun]hyper.Block{}}
}

func (s cells) at(c hyper.Cell) hyper.Block {
	foot := c
	foot[hyper.Y] &^= cellRun - 1
	if s.runs[foot] == nil {
		s.runs[foot] = new([cellRun]hyper.Block)
		s.source.Fill([]hyper.Column{{Foot: foot, Cells: s.runs[foot][:]}})
	}
	return s.runs[foot][c[hyper.Y]-foot[hyper.Y]]
}

// crossed returns the hyperfaces that face a ray within the radius, nearest first. If sight is set, it ends at an opaque one.
func crossed(p *picture, cells cells, ray slice.Vec, sight bool) (faces []face) {
	before := cells.at(p.pose.Eye.Cell())
	for at := range p.cut.Ray(p.pose.Eye, ray) {
		block := cells.at(at.Cell)
		// Under the world there is no surface.
		if at.Distance > radius || at.Cell[hyper.Y] < 0 {
			break
		}
		if block.Shows(before) {
			faces = append(faces, face{at.Cell.Region().Side(at.Face), at.Face, block})
		}
		if sight && block.Opaque() {
			break
		}
		before = block
	}
	return faces
}

// lookAround returns cameras that see all ways between them.
func lookAround() (all []camera.Camera) {
	for _, angles := range [...][2]float64{{10, -5}, {100, 15}, {190, -25}, {280, 0}, {45, 80}, {45, -80}} {
		var c camera.Camera
		c.Yaw, c.Pitch, c.Fov = angles[0], angles[1], 90
		all = append(all, c)
	}
	return all
}

// lacking follows a camera's rays, and returns how many hyperfaces they cross, or one that a picture lacks.
func lacking(p *picture, shown map[face]bool, cells cells, c camera.Camera, sight bool) (count int, err error) {
	const side = 14
	rays := c.Rays(side, side)
	for pixel := range side * side {
		for _, f := range crossed(p, cells, rays.Through(pixel%side, pixel/side), sight) {
			if !shown[f] {
				return 0, fmt.Errorf("with YW at %.2f, a ray crosses %v, which is not drawn", p.pose.Angles.YW.Radians(), f.region)
			}
			count++
		}
	}
	return count, nil
}

func leaningCutsMissNoHyperface(r *rig) (string, error) {
	cells := newCells(r.source)
	total := 0
	for _, yw := range leans {
		p := r.look(r.leaning(yw))
		shown, _ := p.units()
		for _, c := range lookAround() {
			n, err := lacking(p, shown, cells, c, false)
			if err != nil {
				return "", err
			}
			total += n
		}
	}
	if total == 0 {
		return "", errors.New("there is no surface to compare")
	}
	return fmt.Sprintf("at %d YW angles, all %d hyperfaces that rays cross are drawn", len(leans), total), nil
}

func cullingKeepsWhatIsSeen(r *rig) (string, error) {
	cells := newCells(r.source)
	total := 0
	for _, yw := range [...]hyper.Angle{0, leans[1], leans[2]} {
		sight := r.sightOf(r.world, resident.Request{Pose: r.leaning(yw), Radius: radius})
		for _, c := range lookAround() {
			p := pictureFrom(r.cull(&r.lists, sight.View, drawlist.Request{Camera: c, Aspect: 1, Fog: radius}), sight.View)
			shown, _ := p.units()
			n, err := lacking(p, shown, cells, c, true)
			if err != nil {
				return "", err
			}
			total += n
		}
	}
	return fmt.Sprintf("in a level cut and two that lean, all %d hyperfaces that sight ends on or passes are kept", total), nil
}

func leaningCubesShowTheirCentres(r *rig) (string, error) {
	pose := r.leaning(leans[1])
	// The cubes learn of the terrain's ceiling through the edits, as they do in play.
	w := r.open(edit.New(r.source, nil), r.config)
	defer w.Close()
	p := r.lookIn(w, resident.Request{Pose: pose, Radius: radius, Cubes: true})
	cut := r.cut(pose)
	near := around(p.pose.Eye.Cell(), 12)
	near.Min[hyper.W], near.Max[hyper.W] = 0, 1
	cells := newCells(r.source)
	n, err := missing(p, near, func(c hyper.Cell) hyper.Block {
		return cells.at(r.to4D(&cut, slice.Vec{float64(c[hyper.X]) + 0.5, float64(c[hyper.Y]) + 0.5, float64(c[hyper.Z]) + 0.5}).Cell())
	})
	return fmt.Sprintf("%d faces near the eye are those of the cells at to4D of the cubes' centres", n), err
}
