package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/sim/player"
)

func (f flag) usage() string { return strings.TrimSpace("--" + f.name + " " + f.argument) }

const angleNote = "An angle A is in radians, or in degrees if it ends in deg. Yaw and pitch are in degrees."

// WriteHelp prints the flags, keys and commands.
func WriteHelp(w io.Writer) {
	const column = 28
	row := func(left, right string) {
		if len(left) > column {
			left += "\n" + strings.Repeat(" ", column+2)
		}
		fmt.Fprintf(w, "  %-*s  %s\n", column, left, right)
	}
	fmt.Fprintf(w, "hypercut: %s.\n\nUsage: hypercut [flags]\n\n%s\n", Summary, angleNote)
	for _, g := range groups {
		fmt.Fprintf(w, "\n%s\n", g.title)
		for _, f := range g.flags {
			row(f.usage(), f.help)
		}
	}
	fmt.Fprint(w, "\nKeys\n")
	for _, r := range action.Defaults().Help(event.Label) {
		row(r.Keys, r.Does)
	}
	fmt.Fprint(w, "\nCommands, for the console and --script, besides break, undo, redo, save and load\n")
	for _, c := range player.Commands {
		row(c.Usage, c.Help)
	}
}

// Reference returns the manual's tables of flags, keys and commands, in Markdown.
func Reference() string {
	var b strings.Builder
	cell := strings.NewReplacer("|", `\|`).Replace
	for _, g := range groups {
		fmt.Fprintf(&b, "## %s\n\n| flag | meaning |\n|---|---|\n", g.title)
		for _, f := range g.flags {
			fmt.Fprintf(&b, "| `%s` | %s |\n", cell(f.usage()), cell(f.help))
		}
		b.WriteString("\n")
	}
	b.WriteString("## Keys\n\n| key | action |\n|---|---|\n")
	for _, r := range action.Defaults().Help(event.Label) {
		fmt.Fprintf(&b, "| %s | %s |\n", cell(r.Keys), cell(r.Does))
	}
	b.WriteString("\n## Commands\n\nThe console stays open until Esc, and in it `help` lists these.\n\n| command | meaning |\n|---|---|\n")
	for _, c := range player.Commands {
		fmt.Fprintf(&b, "| `%s` | %s |\n", cell(c.Usage), cell(c.Help))
	}
	b.WriteString("\n## Actions\n\nEach is also a command, or for those that go on while held, an ACTION of `hold`.\n\n| name | default buttons |\n|---|---|\n")
	for _, a := range action.Actions {
		fmt.Fprintf(&b, "| `%s` | `%s` |\n", a.Name, strings.ReplaceAll(a.Buttons, " ", "`, `"))
	}
	return b.String()
}
