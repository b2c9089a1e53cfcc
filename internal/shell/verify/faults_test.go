package verify

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
)

// altered is a source with one block turned into another wherever the test says.
type altered struct {
	hyper.Source
	change func(hyper.Cell, hyper.Block) hyper.Block
}

func (s altered) Fill(columns []hyper.Column) {
	s.Source.Fill(columns)
	for _, col := range columns {
		for i, b := range col.Cells {
			col.Cells[i] = s.change(col.Foot.Step(hyper.Y, int64(i)), b)
		}
	}
}

func settleAltered(change func(*resident.Request)) func(*parts) {
	return func(p *parts) {
		p.settle = func(w *resident.World, r resident.Request) (*resident.Sight, error) {
			change(&r)
			return w.Settle(r)
		}
	}
}

// openAltered gives the worlds that the test picks other cells than the rest.
func openAltered(pick func(resident.Config) bool) func(*parts) {
	return func(p *parts) {
		p.open = func(src hyper.Source, c resident.Config) *resident.World {
			if pick(c) {
				src = altered{src, func(c hyper.Cell, b hyper.Block) hyper.Block { return b + hyper.Block(c[1]/190*2) }}
			}
			return resident.New(src, c)
		}
	}
}

// lowCeiling is a source that says that it is all air above the bedrock.
type lowCeiling struct{ hyper.Source }

func (lowCeiling) Ceiling(hyper.Region) int64 { return 1 }

func openUnderALowCeiling(p *parts) {
	p.open = func(src hyper.Source, c resident.Config) *resident.World { return resident.New(lowCeiling{src}, c) }
}

func inexactTurn(p *parts) {
	p.turn = func(pose slice.Pose, by hyper.Angles) slice.Pose { return pose.Turn(by.Add(hyper.Angles{ZW: 1})) }
}

// turnAboutACorner pivots on a lattice corner near the eye.
func turnAboutACorner(p *parts) {
	p.turn = func(pose slice.Pose, by hyper.Angles) slice.Pose {
		pivot := slice.Pose{Eye: pose.Eye.Cell().Brick().Min().Step(hyper.X, -40).Corner(), Angles: pose.Angles}
		cut := pivot.Cut()
		return pivot.Turn(by).Walk(cut.Project(pose.Eye.Sub(pivot.Eye)))
	}
}

func withAngles(change func(*hyper.Angles)) func(*parts) {
	return func(p *parts) {
		p.cut = func(pose slice.Pose) slice.Cut {
			change(&pose.Angles)
			return pose.Cut()
		}
	}
}

func shrunkSolids(p *parts) {
	p.solid = func(c *slice.Cut, r hyper.Region, from hyper.Point) slice.Solid {
		s := c.Solid(r, from)
		for i := range s {
			for k := range s[i] {
				s[i][k] = s[i][k].Sub(s[0][0]).Scale(0.999).Add(s[0][0])
			}
		}
		return s
	}
}

// faults has for each invariant a way to break the pipeline that it must catch.
var faults = map[string]func(*parts){
	"frame-is-orthonormal": func(p *parts) {
		p.frame = func(c *slice.Cut) hyper.Frame {
			f := c.Frame()
			f.N = hyper.Cell(c.Normal()).Vec().Scale(1.0 / slice.NormalScale)
			return f
		}
	},
	"frame-follows-the-angles": withAngles(func(a *hyper.Angles) { a.ZW, a.XW = a.XW, a.ZW }),
	"to4d-is-linear": func(p *parts) {
		p.to4D = func(c *slice.Cut, v slice.Vec) hyper.Point { return c.To4D(v).Cell().Centre() }
	},
	"travel-changes-the-world": func(p *parts) { p.travel = func(pose slice.Pose, _ hyper.Fixed) slice.Pose { return pose } },
	"travel-returns": func(p *parts) {
		p.travel = func(pose slice.Pose, d hyper.Fixed) slice.Pose { return pose.Travel(d &^ 1023) }
	},
	"zw-notch-returns":           inexactTurn,
	"xw-notch-returns":           func(p *parts) { p.turn = func(pose slice.Pose, _ hyper.Angles) slice.Pose { return pose } },
	"zw-quarter-radian-returns":  inexactTurn,
	"xw-quarter-radian-returns":  inexactTurn,
	"yw-quarter-radian-returns":  inexactTurn,
	"notch-after-a-walk-returns": turnAboutACorner,
	"turn-after-a-walk-returns":  turnAboutACorner,
	"turn-keeps-the-eye":         turnAboutACorner,
	"turn-keeps-the-ground":      turnAboutACorner,
	"tilt-survives-travel": func(p *parts) {
		p.travel = func(pose slice.Pose, d hyper.Fixed) slice.Pose { return slice.Pose{Eye: pose.Travel(d).Eye} }
	},
	"walking-changes-no-polygon": func(p *parts) {
		p.walk = func(pose slice.Pose, by slice.Vec) slice.Pose { return pose.Walk(by).Travel(100) }
	},
	"one-plane-gives-four-sides":             withAngles(func(a *hyper.Angles) { a.XW += notch }),
	"two-planes-give-pentagons-and-hexagons": withAngles(func(a *hyper.Angles) { a.XW = 0 }),
	"sections-tile-the-cut":                  shrunkSolids,
	"unit-cube-volumes":                      shrunkSolids,
	"lattice-plane-shows-one-layer":          settleAltered(func(r *resident.Request) { r.Pose = r.Pose.Travel(1000) }),
	"greedy-equals-naive":                    openAltered(func(c resident.Config) bool { return c.Naive }),
	"filter-misses-no-hyperface": func(p *parts) {
		p.build = func(s *drawlist.Builder, sight *resident.Sight) *drawlist.Geometry {
			g := *s.All(sight.View)
			g.Polygons = g.Polygons[1:]
			return &g
		}
	},
	"leaning-cuts-miss-no-hyperface":   openUnderALowCeiling,
	"leaning-cubes-show-their-centres": openUnderALowCeiling,
	"objects-miss-no-hyperface": func(p *parts) {
		p.build = func(s *drawlist.Builder, sight *resident.Sight) *drawlist.Geometry {
			g := *s.All(sight.View)
			if g.Slanted {
				g.Polygons = g.Polygons[1:]
			}
			return &g
		}
	},
	"levels-miss-no-hyperface": func(p *parts) {
		p.cull = func(s *drawlist.Builder, v *cache.View, r drawlist.Request) *drawlist.Geometry {
			g := *s.Build(v, r)
			g.Far[2].Opaque.Walls.Count = 0
			return &g
		}
	},
	"levels-fill-the-view-once": func(p *parts) {
		p.settle = func(w *resident.World, r resident.Request) (*resident.Sight, error) {
			sight, err := w.Settle(r)
			sight.Far.Patches[2][0].To--
			return sight, err
		}
	},
	"culling-keeps-what-is-seen": func(p *parts) {
		p.cull = func(s *drawlist.Builder, v *cache.View, r drawlist.Request) *drawlist.Geometry {
			r.Camera.Fov /= 2
			return s.Build(v, r)
		}
	},
	"boulder-radius": func(p *parts) {
		p.travel = func(pose slice.Pose, d hyper.Fixed) slice.Pose { return pose.Travel(d * 9 / 10) }
	},
	"monolith-rectangle-to-hexagon": settleAltered(func(r *resident.Request) { r.Pose.Angles.XW = 0 }),
	"cubes-show-their-centres":      settleAltered(func(r *resident.Request) { r.Pose = r.Pose.Travel(hyper.Unit / 2) }),
	"streaming-converges": func(p *parts) {
		var last *resident.Request
		p.update = func(w *resident.World, r resident.Request, dt float64) *resident.Sight {
			defer func() { last = &r }()
			if last != nil {
				return w.Update(*last, dt)
			}
			return w.Update(r, dt)
		}
	},
	"free-body-keeps-its-energy":   withDrag,
	"free-body-keeps-its-momentum": withDrag,
	"free-body-keeps-its-pfaffian": withDrag,
	"free-body-keeps-manakovs-sum": withDrag,
	"collision-keeps-ten-momenta":  withDrag,
	"free-body-obeys-euler":        func(p *parts) { p.step = func(*rigid.System) {} },
	"box-inertia":                  withBodies(func(s *rigid.State) { s.Density *= 1.001 }),
	"ball-inertia":                 withBodies(func(s *rigid.State) { s.Density *= 1.001 }),
	"ball-rolls-at-three-quarters": withBodies(func(s *rigid.State) { s.Drag = 0.001 }),
	"bounce-rises-to-e-squared":    withBodies(func(s *rigid.State) { s.Bounce *= 0.97 }),
	"symmetric-scene-stays-3d":     withBodies(func(s *rigid.State) { s.Rotor = rigid.Turned(rigid.Bivector{2: 1e-5}) }),
	"threads-change-nothing":       openAltered(func(c resident.Config) bool { return c.Workers == 4 }),
	"cached-cut-meshes-nothing": func(p *parts) {
		p.open = func(src hyper.Source, c resident.Config) *resident.World {
			c.Budget = 1
			return resident.New(src, c)
		}
	},
	"edit-survives-a-job-travel-and-turns": func(p *parts) { p.invalidate = func(*resident.World, []hyper.Brick) {} },
	"edit-shows-in-the-cuts-that-meet-it": func(p *parts) {
		p.invalidate = func(w *resident.World, bricks []hyper.Brick) {
			bricks[0][hyper.X]++
			w.Invalidate(bricks)
		}
	},
	"undo-restores-the-boxes": func(p *parts) {
		calls := 0
		p.invalidate = func(w *resident.World, bricks []hyper.Brick) {
			calls++
			if calls <= 2 {
				w.Invalidate(bricks)
			}
		}
	},
	farName: func(p *parts) {
		p.cut = func(pose slice.Pose) slice.Cut {
			for a, f := range pose.Eye {
				if f > 1e8*hyper.Unit {
					pose.Eye[a] = hyper.ToFixed(float64(float32(f.Float())))
				}
			}
			return pose.Cut()
		}
	},
}

func TestEveryInvariantCatchesAPlantedFault(t *testing.T) {
	for i, inv := range withFar {
		if testing.Short() && i%4 != 0 {
			continue
		}
		t.Run(inv.name, func(t *testing.T) {
			p := realParts(terrain)
			faults[inv.name](&p)
			r := newRig(p, terrain, pose, setup)
			defer r.close()
			if detail, err := inv.check(r); err == nil {
				t.Errorf("it still holds: %s", detail)
			}
		})
	}
}

func withBodies(alter func(*rigid.State)) func(*parts) {
	return func(p *parts) {
		p.addBody = func(s *rigid.System, id int, state rigid.State) (*rigid.Body, error) {
			alter(&state)
			return s.Add(id, state)
		}
	}
}

// withDrag has the last body that was added lose a little of its spin in each step.
func withDrag(p *parts) {
	var last *rigid.Body
	p.addBody = func(s *rigid.System, id int, state rigid.State) (_ *rigid.Body, err error) {
		last, err = s.Add(id, state)
		return last, err
	}
	p.step = func(s *rigid.System) {
		s.Step()
		spin := last.Spin()
		spin[0] *= 0.9999
		s.Drive(last, last.State().Velocity, spin)
	}
}
