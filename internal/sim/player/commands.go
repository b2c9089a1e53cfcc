package player

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
)

// Command is a line of a script or of the console that takes arguments or prints. Any other is an action's name.
type Command struct {
	// Usage is its name and arguments. NAME, FILE and TEXT take the rest of the line, and one in brackets may be left out.
	Usage, Help string
	// prepare reads the arguments and returns the deed, which is done only if they were all good.
	prepare func(*arguments) deed
}

// Name returns the command's first word.
func (c Command) Name() string {
	name, _, _ := strings.Cut(c.Usage, " ")
	return name
}

// looksLikePlace matches what is taken for coordinates, and not for the name of a mark.
var looksLikePlace = regexp.MustCompile(`^[-+~.\d][^,]*,`)

type deed func(*Player) error

const (
	maxSeconds = 3600
	maxBall    = 32
	regionForm = "x0,y0,z0,w0 x1,y1,z1,w1"
)

// Commands is the table behind the console, scripts and their help.
var Commands = slices.Concat(ownCommands, editorCommands, toyCommands, companyCommands)

var ownCommands = []Command{
	{"turn zw|xw|yw ANGLE", "turn the cut about the eye, or about an object's centre", func(a *arguments) deed {
		warning := parse.MeantDegrees(a.words[1])
		var by hyper.Angles
		plane := read(a, config.SweepPlane.Parse)
		*plane.Of(&by) = read(a, parse.Angle)
		return func(p *Player) error {
			if warning != "" {
				p.say(warning)
			}
			return p.jumpCut(p.turned(by))
		}
	}},
	{"normal x,y,z,w", "turn the cut to that normal", func(a *arguments) deed {
		angles := list(a, "x,y,z,w", parse.Normal)
		return func(p *Player) error { return p.TurnTo(angles) }
	}},
	{"travel DISTANCE", "carry the eye and the cut along the normal", func(a *arguments) deed {
		distance := read(a, parse.Length)
		return func(p *Player) error { return p.jumpCut(p.Pose.Travel(distance)) }
	}},
	{"goto x,y,z,w|NAME", "put the eye there, at a mark, or by a player", func(a *arguments) deed {
		if words := wordsOf(a.words[0]); len(words) > 0 && looksLikePlace.MatchString(words[0]) {
			if a.words = words; len(words) > 1 {
				a.err = errors.New("a place is written x,y,z,w")
			}
		} else {
			return withText((*Player).GoTo)(a)
		}
		eye := a.point()
		return func(p *Player) error { return p.jump(slice.Pose{Eye: eye, Angles: p.Pose.Angles}) }
	}},
	{"look yaw,pitch", "turn the head to those angles", func(a *arguments) deed {
		look := read(a, config.Look.Parse)
		return sure(func(p *Player) { p.Yaw, p.Pitch = look.Yaw, look.Pitch })
	}},
	{
		"hold ACTION SECONDS", fmt.Sprintf("hold an action such as forward, up or ana, or several joined by +, for up to %d s", maxSeconds),
		func(a *arguments) deed {
			held, seconds := read(a, parseHeld), a.upTo(maxSeconds)
			return sure(func(p *Player) { p.hold(held, seconds) })
		},
	},
	{"wait SECONDS", "let time pass", func(a *arguments) deed {
		seconds := a.upTo(maxSeconds)
		return sure(func(p *Player) { p.hold(0, seconds) })
	}},
	{"mode walk|fly", "walk or fly", func(a *arguments) deed {
		fly := a.choice("walk", "fly") == 1
		return func(p *Player) error {
			p.fliesForSlant = false
			p.SetFlying(fly)
			if fly {
				return p.need(action.Fly)
			}
			return p.checkWalking()
		}
	}},
	{"shape prisms|cubes|smooth", "cross-sections of cells, cubes, or an object's true shape", func(a *arguments) deed {
		shape := a.choice("prisms", "cubes", "smooth")
		return func(p *Player) error { return p.setShape(shape == 1, shape == 2) }
	}},
	{"quality low|medium|high|auto", "set the quality", func(a *arguments) deed {
		return emitting(SetQuality{read(a, config.Quality.Parse)})
	}},
	adjusting(config.Volume, "surface|blend|mip|planes", "how a volume is drawn"),
	adjusting(config.Channel, "N", "show another of its channels"),
	adjusting(config.Range, "LO:HI|auto", "the values at the two ends of its colour map"),
	adjusting(config.Colormap, "MAP", "its colour map"),
	adjusting(config.Threshold, "X[:Y]|auto", "which of its values are solid"),
	adjusting(config.ThresholdAbs, "X", "the same, by their size"),
	adjusting(config.Mask, "true|false", "whether a projection and the slices show only what is solid"),
	adjusting(config.Opacity, "X", "how much a blend or a true section hides, 0 to 1"),
	adjusting(config.Label, "LABEL|all", "pick one label out"),
	adjusting(config.CutawayPlane, "SIDE:SHARE|none", "take away a share of a volume from one side"),
	adjusting(config.Crosshair, "i,j,k,l", "put the slices and the cut through that element"),
	{"weather X|auto", "pin the rain or snow, 0 to 1, or let it come and go", func(a *arguments) deed {
		return asking(SetWeather(read(a, parseWeather)))
	}},
	{"time T", "set the time of day: 0 to 1, or " + strings.Join(HourNames(), ", "), func(a *arguments) deed {
		return asking(SetHour{read(a, parseHour)})
	}},
	{"place BLOCK", fmt.Sprintf("place a block against the one in view, within %d cells", armsLength), func(a *arguments) deed {
		b := a.block()
		return func(p *Player) error { return p.place(b) }
	}},
	{"brush CELLS", fmt.Sprintf("how thick across the cut break and place work, 1 to %d", MaxBrush), func(a *arguments) deed {
		n := read(a, func(text string) (int64, error) { return parse.Integer(text, 1, MaxBrush) })
		return sure(func(p *Player) { p.Tools.Brush = int(n) })
	}},
	{"set x,y,z,w BLOCK", "change one cell", func(a *arguments) deed {
		return editing(edit.Fill{Region: a.cell().Region(), Block: a.block()})
	}},
	{"fill " + regionForm + " BLOCK", "fill a half-open region", func(a *arguments) deed {
		return editing(edit.Fill{Region: a.region(), Block: a.block()})
	}},
	{"box " + regionForm + " BLOCK", "a hollow box: walls on all eight sides, and air inside", func(a *arguments) deed {
		return editing(edit.Box{Region: a.region(), Block: a.block()})
	}},
	{"ball x,y,z,w RADIUS BLOCK", fmt.Sprintf("a 4-ball about that cell's centre, of radius up to %d", maxBall), func(a *arguments) deed {
		return editing(edit.Ball{Centre: a.cell(), Radius: a.upTo(maxBall), Block: a.block()})
	}},
	{"copy " + regionForm, "remember a region's cells", func(a *arguments) deed {
		r := a.region()
		return func(p *Player) error { return p.copy(r) }
	}},
	{"paste x,y,z,w", "write them, air included, with their low corner there", func(a *arguments) deed {
		c := a.cell()
		return func(p *Player) error { return p.paste(c) }
	}},
	{"get x,y,z,w", "print a cell's block", func(a *arguments) deed {
		c := a.cell()
		return func(p *Player) error { return p.printCell(c) }
	}},
	{"where", "print the eye's x y z w zw xw yw yaw pitch", plain(sure((*Player).printWhere))},
	{"lesson", "print solved or unsolved", plain((*Player).printLesson)},
	{"section", "print a polytope's exact section: its faces, edges, corners and volume", plain((*Player).printSection)},
	{"mark NAME", fmt.Sprintf("name the eye's place, in up to %d characters", world.MaxMarkName), withText((*Player).MarkHere)},
	{"unmark NAME", "forget a mark", func(a *arguments) deed { return asking(Unmark{a.next()}) }},
	{"marks", "print each mark's place and name", plain(sure((*Player).printMarks))},
	{"face NAME", "turn the cut to pass through a mark or a player, and look there", withText(func(p *Player, name string) error {
		return p.face(name, p.jumpCut)
	})},
	{"shot FILE", "write a settled frame as a PNG", func(a *arguments) deed {
		return emitting(TakePicture{read(a, config.ShotFile.Parse)})
	}},
	{"open FILE", "in a window, open a world, a save or a picture, as dropping it there does", func(a *arguments) deed {
		return emitting(OpenFile{a.next()})
	}},
	{"link", "print the link that shows this view, in a browser or here", plain(emitting(PrintLink{}))},
	{"quit", "save and stop", plain(emitting(Quit{}))},
}

// adjusting returns the command that changes a setting, and has its name.
func adjusting(setting config.Key, form, help string) Command {
	info := setting.Describe()
	return Command{info.Name + " " + form, help, func(a *arguments) deed {
		return emitting(Adjust{read(a, func(text string) (config.Values, error) { return info.Read(config.Values{}, text) })})
	}}
}

// sure makes a deed of something that cannot fail.
func sure(f func(*Player)) deed {
	return func(p *Player) error {
		f(p)
		return nil
	}
}

func emitting(e Event) deed { return sure(func(p *Player) { p.emit(e) }) }

func editing(e edit.Edit) deed { return func(p *Player) error { return p.apply(e) } }

// plain prepares a command that has no arguments.
func plain(d deed) func(*arguments) deed { return func(*arguments) deed { return d } }

// withText prepares a command that takes the rest of its line.
func withText(f func(*Player, string) error) func(*arguments) deed {
	return func(a *arguments) deed {
		text := a.next()
		return func(p *Player) error { return f(p, text) }
	}
}

func parseHeld(text string) (held action.Set, err error) {
	for name := range strings.SplitSeq(text, "+") {
		a, ok := action.Named(name)
		if !ok || !action.Continuous.Has(a) {
			return 0, fmt.Errorf("%q cannot be held; what moves or turns can, such as forward, up, ana or turn-zw", name)
		}
		held = held.With(a)
	}
	return held, nil
}

var hours = []struct {
	name string
	hour float64
}{
	{"dawn", 0.24}, {"sunrise", 0.26}, {"morning", 0.36}, {"noon", 0.5}, {"afternoon", 0.62}, {"sunset", 0.735}, {"dusk", 0.765},
	{"night", 0.9}, {"midnight", 0},
}

// HourNames returns those that the command time takes.
func HourNames() (names []string) {
	for _, h := range hours {
		names = append(names, h.name)
	}
	return names
}

func parseHour(text string) (float64, error) {
	if first, _ := utf8.DecodeRuneInString(text); !unicode.IsLetter(first) {
		return config.TimeOfDay.Parse(text)
	}
	i, err := parse.Choice(text, HourNames()...)
	return hours[i].hour, err
}

func parseWeather(text string) (scene.Weather, error) {
	if strings.EqualFold(text, "auto") {
		return scene.Weather{}, nil
	}
	fall, err := config.Weather.Parse(text)
	return scene.Weather{Pinned: true, Fall: fall}, err
}

// hold lets time pass in the world too.
func (p *Player) hold(held action.Set, seconds float64) {
	for range int(math.Round(seconds * scene.TicksPerSecond)) {
		if p.Interrupted != nil && p.Interrupted() {
			return
		}
		p.Pace()
		p.step(held.Fully())
	}
}

func (p *Player) printCell(c hyper.Cell) error {
	err := p.Know(c.Region())
	if err == nil {
		p.print(p.World.Edits.Blocks().Name(p.At(c)))
	}
	return err
}

func (p *Player) printWhere() {
	angles := p.Pose.Angles
	p.print(strings.Join([]string{
		strings.ReplaceAll(p.Pose.Eye.String(), ",", " "),
		parse.FormatAngle(angles.ZW), parse.FormatAngle(angles.XW), parse.FormatAngle(angles.YW),
		parse.Plain(p.Yaw), parse.Plain(p.Pitch),
	}, " "))
}

func (p *Player) printSection() error {
	polytope, err := catalog.Exact(p.World.Source)
	if err != nil {
		return err
	}
	measures, err := polytope.Section(p.Pose.Cut()).Measure(context.Background())
	if err == nil {
		p.print(measures.String())
	}
	return err
}

func (p *Player) printMarks() {
	marks := &p.World.Marks
	for _, name := range marks.Names() {
		p.print(marks.All()[name].String() + " " + name)
	}
}
