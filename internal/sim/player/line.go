package player

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

var (
	// In a name or a path, # starts a comment only after a space.
	commentAfterSpace = regexp.MustCompile(`(^|\s)#.*`)
	spacedComma       = regexp.MustCompile(`\s*,\s*`)
)

// Run carries out one line of a script or of the console.
func (p *Player) Run(line string) ([]Event, error) {
	err := p.run(line)
	return p.TakeEvents(), err
}

func (p *Player) run(line string) error {
	name, rest := splitLine(commentAfterSpace.ReplaceAllString(line, ""))
	if name == "" {
		return nil
	}
	names := action.Names()
	for _, c := range Commands {
		if !strings.EqualFold(c.Name(), name) {
			names = append(names, c.Name())
			continue
		}
		if strings.HasSuffix(c.Usage, "TEXT") {
			// What is said has no comments.
			_, rest = splitLine(line)
		}
		return p.runCommand(c, rest)
	}
	a, ok := action.Named(name)
	if !ok {
		return fmt.Errorf("unknown command %q; the nearest is %s", name, parse.Nearest(name, names))
	}
	return p.runAction(a, rest)
}

// splitLine returns a line's first word and the rest.
func splitLine(line string) (name, rest string) {
	line = strings.TrimSpace(line)
	end := strings.IndexFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '#' })
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimSpace(line[end:])
}

// wordsOf splits arguments at their spaces, but not at those beside a comma.
func wordsOf(text string) []string {
	text, _, _ = strings.Cut(text, "#")
	return strings.Fields(spacedComma.ReplaceAllString(text, ","))
}

func (p *Player) runCommand(c Command, rest string) error {
	if err := p.need(c.needs()); err != nil {
		return fmt.Errorf("%s: %w", c.Name(), err)
	}
	args := &arguments{blocks: p.World.Edits.Blocks(), eye: p.Pose.Eye, words: wordsOf(rest)}
	usage := strings.Fields(c.Usage)
	if last := usage[len(usage)-1]; (strings.HasSuffix(last, "NAME") || last == "FILE" || last == "TEXT") && rest != "" {
		args.words = []string{rest}
	}
	most := len(usage) - 1
	if len(args.words) > most || len(args.words) < most-strings.Count(c.Usage, "[") {
		return fmt.Errorf("%s is written: %s", c.Name(), c.Usage)
	}
	deed := c.prepare(args)
	err := args.err
	if err == nil {
		err = deed(p)
		p.standClear()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.Name(), err)
	}
	return nil
}

func (p *Player) runAction(a action.Action, rest string) error {
	name := action.Actions[a].Name
	if action.Continuous.Has(a) {
		return fmt.Errorf("%[1]s is written: hold %[1]s SECONDS", name)
	}
	if len(wordsOf(rest)) > 0 {
		return fmt.Errorf("%s takes no arguments", name)
	}
	pending := p.motion.turn
	if err := p.do(a); err != nil {
		return err
	}
	// A line makes at once the turn that a key would ease in.
	if turn := p.motion.turn; turn != pending && turn != (hyper.Angles{}) {
		return p.jumpCut(p.turned(turn))
	}
	return nil
}

// arguments reads a command's words one by one, and keeps the first error.
type arguments struct {
	blocks *block.Palette
	// eye is what ~ stands for.
	eye   hyper.Point
	words []string
	err   error
}

func (a *arguments) next() string {
	word := a.words[0]
	a.words = a.words[1:]
	return word
}

func read[T any](a *arguments, parser func(string) (T, error)) T {
	v, err := parser(a.next())
	if a.err == nil {
		a.err = err
	}
	return v
}

// list reads values with commas between, as many as form has.
func list[T any](a *arguments, form string, parser func([]string) (T, error)) T {
	return read(a, func(text string) (v T, err error) {
		fields, err := parse.Fields(text, form)
		if err != nil {
			return v, err
		}
		return parser(fields)
	})
}

func (a *arguments) upTo(high float64) float64 {
	return read(a, func(text string) (float64, error) { return parse.Number(text, 0, high) })
}

func (a *arguments) choice(words ...string) int {
	return read(a, func(text string) (int, error) { return parse.Choice(text, words...) })
}

// absolute writes out the coordinates that are from the eye, as ~ and ~2 are. Those of a cell are from the eye's cell.
func (a *arguments) absolute(fields []string, ofCell bool) ([]string, error) {
	from := a.eye
	if ofCell {
		from = from.Cell().Corner()
	}
	for axis, field := range fields {
		rest, isRelative := strings.CutPrefix(field, "~")
		if !isRelative {
			continue
		}
		offset, err := parse.Length(cmp.Or(rest, "0"))
		if err != nil {
			return nil, err
		}
		fields[axis] = (from[axis] + offset).String()
	}
	return fields, nil
}

// place reads four coordinates, any of which may be from the eye.
func place[T any](a *arguments, form string, ofCell bool, parser func([]string) (T, error)) T {
	return list(a, form, func(fields []string) (v T, err error) {
		if fields, err = a.absolute(fields, ofCell); err != nil {
			return v, err
		}
		return parser(fields)
	})
}

func (a *arguments) point() hyper.Point { return place(a, "x,y,z,w", false, parse.Point) }

func (a *arguments) cell() hyper.Cell { return place(a, "x,y,z,w", true, parse.Cell) }

func (a *arguments) region() hyper.Region {
	low := place(a, "x0,y0,z0,w0", true, func(fields []string) ([]string, error) { return fields, nil })
	return place(a, "x1,y1,z1,w1", true, func(high []string) (hyper.Region, error) {
		if a.err != nil {
			return hyper.Region{}, a.err
		}
		return parse.Region(low, high, edit.MaxCells)
	})
}

func (a *arguments) block() hyper.Block { return read(a, a.blocks.Named) }
