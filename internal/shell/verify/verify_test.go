package verify

import (
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

var (
	terrain = terrain4d.New(11)
	pose    = slice.Pose{Eye: hyper.Cell{-713, 80, 420, -96}.Corner()}
	config  = resident.Config{Workers: 2, Budget: 64 << 20}
)

func TestEveryInvariantHolds(t *testing.T) {
	results := Run(terrain, pose, config)
	if len(results) < 20 {
		t.Errorf("there are only %d", len(results))
	}
	for _, r := range results {
		if !r.OK {
			t.Errorf("%s: %s", r.Name, r.Detail)
		}
	}
}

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
	"threads-change-nothing": openAltered(func(c resident.Config) bool { return c.Workers == 4 }),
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
			if calls++; calls <= 2 {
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
	for _, inv := range slices.Concat(invariants, []invariant{{farName, allHoldsFarOut}}) {
		t.Run(inv.name, func(t *testing.T) {
			p := realParts(terrain)
			faults[inv.name](&p)
			r := newRig(p, terrain, pose, config)
			defer r.close()
			if detail, err := inv.check(r); err == nil {
				t.Errorf("it still holds: %s", detail)
			}
		})
	}
}

func TestTrianglesCatchEachKindOfFault(t *testing.T) {
	w := resident.New(terrain, config)
	defer w.Close()
	sight, err := w.Settle(resident.Request{Pose: pose.Turn(someTurns[3]), Radius: 16})
	if err != nil {
		t.Fatal(err)
	}
	g := new(drawlist.Builder).All(sight.View)
	check := func(sight *resident.Sight, spoil func([]drawlist.Vertex) []drawlist.Vertex) *Triangles {
		result := NewTriangles(sight, g)
		for i, b := range g.Polygons {
			var vertices []drawlist.Vertex
			polygon := sight.View.Cut.Section(b.In(g.BrickOf(b, pose.Eye)), b.Dir(), pose.Eye)
			for k := 2; k < len(polygon); k++ {
				for _, p := range [...]slice.Vec{polygon[0], polygon[k-1], polygon[k]} {
					position := [3]float32{float32(p[0]), float32(p[1]), float32(p[2])}
					vertices = append(vertices, drawlist.Vertex{Position: position, Surface: int32(b.Block()) + 256*int32(b.Dir())})
				}
			}
			result.Visit(i, spoil(vertices))
		}
		return result
	}
	same := func(v []drawlist.Vertex) []drawlist.Vertex { return v }
	if good := check(sight, same); good.Bad != 0 || good.Count == 0 {
		t.Fatalf("good triangles: %+v", good.First)
	}
	for want, spoil := range map[string]func([]drawlist.Vertex) []drawlist.Vertex{
		"outside its box": func(v []drawlist.Vertex) []drawlist.Vertex { v[0].Position[1] += 70; return v },
		"faces inward":    func(v []drawlist.Vertex) []drawlist.Vertex { slices.Reverse(v); return v },
		"has area":        func(v []drawlist.Vertex) []drawlist.Vertex { return v[3:] },
		"another block":   func(v []drawlist.Vertex) []drawlist.Vertex { v[1].Surface++; return v },
	} {
		if got := check(sight, spoil); got.Bad == 0 || !strings.Contains(got.First, want) {
			t.Errorf("want %q, got %d bad: %s", want, got.Bad, got.First)
		}
	}
	other := *sight
	other.Source = terrain4d.New(12)
	if got := check(&other, same); !strings.Contains(got.First, "between blocks") {
		t.Errorf("against another world's cells: %d bad: %s", got.Bad, got.First)
	}
}
