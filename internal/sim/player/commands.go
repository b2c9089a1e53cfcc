package player

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
)

// Command is a line of a script or of the console that takes arguments or prints. Any other is an action's name.
type Command struct {
	// Usage is its name and arguments. NAME and FILE take the rest of the line.
	Usage, Help string
	// prepare reads the arguments and returns the deed, which is done only if they were all good.
	prepare func(*Game, *arguments) func() error
}

const (
	maxSeconds = 3600
	// MaxBrush is the thickest that a brush can be.
	MaxBrush   = 31
	maxBall    = 32
	regionForm = "x0,y0,z0,w0 x1,y1,z1,w1"
)

// Commands is the table behind the console, scripts and their help.
var Commands = []Command{
	{"turn zw|xw|yw ANGLE", "turn the cut about the eye, or about an object's centre", func(g *Game, a *arguments) func() error {
		warning := parse.MeantDegrees(a.words[1])
		plane, angle := a.choice("zw", "xw", "yw"), read(a, parse.Angle)
		return func() error {
			if warning != "" {
				g.host.Say(warning)
			}
			return g.jumpCut(g.Spec.Turned([]hyper.Angles{{ZW: angle}, {XW: angle}, {YW: angle}}[plane]))
		}
	}},
	{"normal x,y,z,w", "turn the cut to that normal", func(g *Game, a *arguments) func() error {
		angles := list(a, "x,y,z,w", parse.Normal)
		return func() error { return g.jumpCut(g.Spec.Turned(angles.Sub(g.Spec.Pose.Angles))) }
	}},
	{"travel DISTANCE", "carry the eye and the cut along the normal", func(g *Game, a *arguments) func() error {
		d := read(a, parse.Length)
		return func() error { return g.jumpCut(g.Spec.Pose.Travel(d)) }
	}},
	{"goto x,y,z,w", "put the eye there", func(g *Game, a *arguments) func() error {
		p := a.point()
		return func() error { return g.jump(slice.Pose{Eye: p, Angles: g.Spec.Pose.Angles}) }
	}},
	{"look yaw,pitch", "turn the head to those angles", func(g *Game, a *arguments) func() error {
		yaw, pitch := a.look()
		return done(func() { g.Spec.Yaw, g.Spec.Pitch = yaw, pitch })
	}},
	{"hold ACTION SECONDS", fmt.Sprintf("hold an action such as forward, up or ana, or several joined by +, for up to %d s", maxSeconds), func(g *Game, a *arguments) func() error {
		held, seconds := read(a, parseHeld), a.upTo(maxSeconds)
		return done(func() { g.hold(held, seconds) })
	}},
	{"wait SECONDS", "let time pass", func(g *Game, a *arguments) func() error {
		seconds := a.upTo(maxSeconds)
		return done(func() { g.hold(0, seconds) })
	}},
	{"mode walk|fly", "walk or fly", func(g *Game, a *arguments) func() error {
		mode := a.choice("walk", "fly")
		return func() error {
			if g.SetFlying(mode == 1); mode == 0 {
				return g.mustFly()
			}
			return nil
		}
	}},
	{"shape prisms|cubes", "true cross-sections or cubes", func(g *Game, a *arguments) func() error {
		shape := a.choice("prisms", "cubes")
		return done(func() { g.Spec.Cubes = shape == 1 })
	}},
	{"quality low|medium|high|auto", "set the quality", func(g *Game, a *arguments) func() error {
		i := a.choice(append(shot.QualityNames[:], "auto")...)
		return done(func() { g.host.SetQuality(min(shot.Quality(i), shot.High), i == len(shot.QualityNames)) })
	}},
	{"weather X|auto", "pin the rain or snow, 0 to 1, or let it come and go", func(g *Game, a *arguments) func() error {
		weather := read(a, func(text string) (shot.Scale, error) {
			if strings.EqualFold(text, "auto") {
				return shot.Scale{}, nil
			}
			fall, err := parse.Number(text, 0, 1)
			return shot.Scale{Given: true, Value: fall}, err
		})
		return done(func() { g.Spec.Weather = weather })
	}},
	{"time T", "set the time of day, 0 to 1", func(g *Game, a *arguments) func() error {
		hour := a.upTo(1)
		return done(func() { g.Spec.Hour = hour })
	}},
	{"place BLOCK", fmt.Sprintf("place a block against the one in view, within %d cells", Reach), func(g *Game, a *arguments) func() error {
		b := a.block()
		return func() error { return g.place(b) }
	}},
	{"brush CELLS", fmt.Sprintf("how thick across the cut break and place work, 1 to %d", MaxBrush), func(g *Game, a *arguments) func() error {
		n := read(a, func(text string) (int64, error) { return parse.Integer(text, 1, MaxBrush) })
		return done(func() { g.Brush = int(n) })
	}},
	{"set x,y,z,w BLOCK", "change one cell", func(g *Game, a *arguments) func() error {
		c, b := a.cell(), a.block()
		return func() error { return g.history.Do(g.Edits, edit.Fill{Region: c.Region(), Block: b}) }
	}},
	{"fill " + regionForm + " BLOCK", "fill a half-open region", func(g *Game, a *arguments) func() error {
		r, b := a.region(), a.block()
		return func() error { return g.history.Do(g.Edits, edit.Fill{Region: r, Block: b}) }
	}},
	{"box " + regionForm + " BLOCK", "a hollow box: walls on all eight sides, and air inside", func(g *Game, a *arguments) func() error {
		r, b := a.region(), a.block()
		return func() error { return g.history.Do(g.Edits, edit.Box{Region: r, Block: b}) }
	}},
	{"ball x,y,z,w RADIUS BLOCK", fmt.Sprintf("a 4-ball about that cell's centre, of radius up to %d", maxBall), func(g *Game, a *arguments) func() error {
		c, radius, b := a.cell(), a.upTo(maxBall), a.block()
		return func() error { return g.history.Do(g.Edits, edit.Ball{Centre: c, Radius: radius, Block: b}) }
	}},
	{"copy " + regionForm, "remember a region's cells", func(g *Game, a *arguments) func() error {
		r := a.region()
		return func() error { return g.copy(r) }
	}},
	{"paste x,y,z,w", "write them, air included, with their low corner there", func(g *Game, a *arguments) func() error {
		c := a.cell()
		return func() error {
			if g.clipboard == nil {
				return errors.New("nothing has been copied")
			}
			return g.history.Do(g.Edits, edit.Paste{Size: g.clipboard.Region.Size(), Cells: g.clipboard.Cells, At: c})
		}
	}},
	{"get x,y,z,w", "print a cell's block", func(g *Game, a *arguments) func() error {
		c := a.cell()
		return done(func() { g.host.Print(g.Edits.Blocks().Name(g.At(c))) })
	}},
	{"where", "print the eye's x y z w zw xw yw yaw pitch", func(g *Game, _ *arguments) func() error { return done(g.where) }},
	{"section", "print a convex polytope's exact section: its faces, edges, corners and volume", func(g *Game, _ *arguments) func() error {
		return func() error {
			line, err := g.Section()
			if err == nil {
				g.host.Print(line)
			}
			return err
		}
	}},
	{"mark NAME", fmt.Sprintf("name the eye's place, in up to %d characters", maxName), withText((*Game).mark)},
	{"unmark NAME", "forget a mark", withText((*Game).unmark)},
	{"marks", "print each mark's place and name", func(g *Game, _ *arguments) func() error {
		return done(func() {
			for _, name := range g.MarkNames() {
				g.host.Print(g.Marks[name].String() + " " + name)
			}
		})
	}},
	{"face NAME", "turn the cut to pass through a mark, and look at it", withText(func(g *Game, name string) error { return g.face(name, false) })},
	{"shot FILE", "write a settled frame as a PNG", withText(func(g *Game, path string) error {
		if err := parse.FileName(path, ".png"); err != nil {
			return err
		}
		return g.host.Shot(path)
	})},
	{"open FILE", "in a window, open a world, a save or a picture, as dropping it there does", withText(func(g *Game, path string) error { return g.host.Open(path) })},
	{"quit", "save and stop", func(g *Game, _ *arguments) func() error { return done(func() { g.Quit = true }) }},
}

// done makes a deed of something that cannot fail.
func done(f func()) func() error {
	return func() error {
		f()
		return nil
	}
}

func withText(f func(*Game, string) error) func(*Game, *arguments) func() error {
	return func(g *Game, a *arguments) func() error {
		text := a.next()
		return func() error { return f(g, text) }
	}
}

func parseHeld(text string) (held action.Set, err error) {
	for name := range strings.SplitSeq(text, "+") {
		act, ok := action.Named(name)
		if !ok || !action.Continuous.Has(act) {
			return 0, fmt.Errorf("%q cannot be held; what moves or turns can, such as forward, up, ana or turn-zw", name)
		}
		held = held.With(act)
	}
	return held, nil
}

func (g *Game) hold(held action.Set, seconds float64) {
	for range int(math.Round(seconds * shot.TicksPerSecond)) {
		g.Step(held)
	}
}

func (g *Game) copy(r hyper.Region) error {
	if err := edit.CheckSize(r); err != nil {
		return err
	}
	g.clipboard = new(hyper.Grid)
	g.clipboard.Load(g.Edits, r)
	return nil
}

func (g *Game) where() {
	s, angles := &g.Spec, g.Spec.Pose.Angles
	g.host.Print(strings.Join([]string{
		strings.ReplaceAll(s.Pose.Eye.String(), ",", " "),
		parse.FormatAngle(angles.ZW), parse.FormatAngle(angles.XW), parse.FormatAngle(angles.YW), parse.Plain(s.Yaw), parse.Plain(s.Pitch),
	}, " "))
}
