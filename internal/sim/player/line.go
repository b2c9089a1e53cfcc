package player

import (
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
func (g *Game) Run(line string) error {
	name, rest := strings.TrimSpace(commentAfterSpace.ReplaceAllString(line, "")), ""
	if end := strings.IndexFunc(name, func(r rune) bool { return unicode.IsSpace(r) || r == '#' }); end >= 0 {
		name, rest = name[:end], strings.TrimSpace(name[end:])
	}
	if name == "" {
		return nil
	}
	bare, _, _ := strings.Cut(rest, "#")
	args, names := &arguments{blocks: g.Edits.Blocks(), words: strings.Fields(spacedComma.ReplaceAllString(bare, ","))}, action.Names()
	for _, c := range Commands {
		usage := strings.Fields(c.Usage)
		if names = append(names, usage[0]); !strings.EqualFold(usage[0], name) {
			continue
		}
		if last := usage[len(usage)-1]; (last == "NAME" || last == "FILE") && rest != "" {
			args.words = []string{rest}
		}
		if len(args.words) != len(usage)-1 {
			return fmt.Errorf("%s is written: %s", usage[0], c.Usage)
		}
		deed := c.prepare(g, args)
		if args.err == nil {
			args.err = deed()
			g.standClear()
		}
		if args.err != nil {
			return fmt.Errorf("%s: %w", usage[0], args.err)
		}
		return nil
	}

	switch act, ok := action.Named(name); {
	case !ok:
		return fmt.Errorf("unknown command %q; the nearest is %s", name, parse.Nearest(name, names))
	case action.Continuous.Has(act):
		return fmt.Errorf("%[1]s is written: hold %[1]s SECONDS", action.Actions[act].Name)
	case len(args.words) > 0:
		return fmt.Errorf("%s takes no arguments", action.Actions[act].Name)
	default:
		// A line does at once the turn that a key would ease in.
		pending := g.motion.turn
		if err := g.Do(act); err != nil || g.motion.turn == pending || g.motion.turn == (hyper.Angles{}) {
			return err
		}
		return g.jumpCut(g.Spec.Turned(g.motion.turn))
	}
}

// arguments reads a command's words one by one, and keeps the first error.
type arguments struct {
	blocks *block.Palette
	words  []string
	err    error
}

func (a *arguments) next() (word string) {
	word, a.words = a.words[0], a.words[1:]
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

func (a *arguments) point() hyper.Point { return list(a, "x,y,z,w", parse.Point) }

func (a *arguments) cell() hyper.Cell { return list(a, "x,y,z,w", parse.Cell) }

func (a *arguments) look() (yaw, pitch float64) {
	angles := list(a, "yaw,pitch", func(fields []string) (v [2]float64, err error) {
		v[0], v[1], err = parse.Look(fields)
		return v, err
	})
	return angles[0], angles[1]
}

func (a *arguments) region() hyper.Region {
	low := list(a, "x0,y0,z0,w0", func(fields []string) ([]string, error) { return fields, nil })
	return list(a, "x1,y1,z1,w1", func(high []string) (hyper.Region, error) {
		if a.err != nil {
			return hyper.Region{}, a.err
		}
		return parse.Region(low, high, edit.MaxCells)
	})
}

func (a *arguments) block() hyper.Block { return read(a, a.blocks.Named) }
