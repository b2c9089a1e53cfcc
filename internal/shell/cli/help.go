package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/format/settings"
	"github.com/hypercut/hypercut/internal/sim/player"
)

// Summary is what the program is, in a line.
const Summary = "stand in a 3D cut of a 4D voxel world, and turn it"

const manualNote = "The manual and the examples are in docs and examples, which an archive installs under share/doc/hypercut."

const angleNote = "An angle A is in radians, or in degrees if it ends in deg. Yaw and pitch are in degrees."

// table is a titled list of terms and their meanings. The help, the manual and the man page show the same ones.
type table struct {
	title string
	rows  [][2]string
}

func flagTables() (tables []table) {
	for _, group := range config.Groups {
		t := table{title: group.Title}
		for _, info := range group.In(config.CommandLine) {
			t.rows = append(t.rows, [2]string{info.Usage(), info.Help()})
		}
		if len(t.rows) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

// keyTables are by topic, since a key may do one thing at an object and another in a landscape.
func keyTables() (tables []table) {
	for _, topic := range action.Topics {
		t := table{title: "Keys: " + strings.ToLower(string(topic))}
		for _, r := range action.Defaults().Help(topic, action.Anywhere, action.AllAbilities, event.Label) {
			t.rows = append(t.rows, [2]string{r.Keys, r.Does})
		}
		tables = append(tables, t)
	}
	return tables
}

func commandRows() (rows [][2]string) {
	for _, c := range player.Commands {
		rows = append(rows, [2]string{c.Usage, c.Help})
	}
	return rows
}

// WriteHelp prints the flags, keys and commands.
func WriteHelp(w io.Writer) {
	const column = 28
	fmt.Fprintf(w, "hypercut: %s.\n\nUsage: hypercut [flags]\n\n%s\n%s\n", Summary, manualNote, angleNote)
	commands := table{"Commands, for the console and --script, besides break, undo, redo, save and load", commandRows()}
	for _, t := range slices.Concat(flagTables(), keyTables(), []table{commands}) {
		fmt.Fprintf(w, "\n%s\n", t.title)
		for _, row := range t.rows {
			term := row[0]
			if len(term) > column {
				term += "\n" + strings.Repeat(" ", column+2)
			}
			fmt.Fprintf(w, "  %-*s  %s\n", column, term, row[1])
		}
	}
}

// Reference returns the manual's tables of flags, settings, keys and commands, in Markdown.
func Reference() string {
	var b strings.Builder
	cell := strings.NewReplacer("|", `\|`).Replace
	write := func(heading, columns, rowFormat string, rows [][2]string) {
		fmt.Fprintf(&b, "## %s\n\n| %s |\n|---|---|\n", heading, columns)
		for _, row := range rows {
			fmt.Fprintf(&b, "| "+rowFormat+" |\n", cell(row[0]), cell(row[1]))
		}
		b.WriteString("\n")
	}
	for _, t := range flagTables() {
		write(t.title, "flag | meaning", "`%s` | %s", t.rows)
	}
	var lines, actions [][2]string
	for _, info := range config.In(config.SettingsFile) {
		lines = append(lines, [2]string{settings.DefaultLine(info), info.Help()})
	}
	for _, a := range action.Actions {
		actions = append(actions, [2]string{a.Name, strings.ReplaceAll(a.Buttons, " ", "`, `")})
	}
	write("The settings file", "line | meaning", "`%s` | %s", lines)
	for _, t := range keyTables() {
		write(t.title, "key | action", "%s | %s", t.rows)
	}
	write("Commands\n\nThe console stays open until Esc, and in it `help` lists these.", "command | meaning", "`%s` | %s", commandRows())
	write("Actions\n\nEach is also a command, or for those that go on while held, an ACTION of `hold`.",
		"name | default buttons", "`%s` | `%s`", actions)
	return strings.TrimSuffix(b.String(), "\n")
}

// ManPage returns the manual page, in roff.
func ManPage(version string) string {
	var b strings.Builder
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`).Replace
	write := func(heading string, rows [][2]string) {
		b.WriteString(heading + "\n")
		for _, row := range rows {
			fmt.Fprintf(&b, ".TP\n\\fB%s\\fR\n\\&%s\n", escape(row[0]), escape(row[1]))
		}
	}
	fmt.Fprintf(&b, ".TH HYPERCUT 1 \"\" \"hypercut %s\"\n.SH NAME\nhypercut \\- %s\n", escape(version), Summary)
	b.WriteString(".SH SYNOPSIS\n.B hypercut\n[\\fIflags\\fR]\n")
	b.WriteString(".SH DESCRIPTION\nWith no file to write and no check to run, it opens a window.\n" + angleNote + "\n.SH OPTIONS\n")
	for _, t := range flagTables() {
		write(".SS "+t.title, t.rows)
	}
	b.WriteString(".SH KEYS\n")
	for _, t := range keyTables() {
		write(".SS "+t.title, t.rows)
	}
	write(".SH COMMANDS\nFor the console and for scripts, besides break, undo, redo, save and load.", commandRows())
	b.WriteString(".SH EXIT STATUS\n0 on success, 2 for a fault in the command line, and 1 for any other failure.\n")
	b.WriteString(".SH SEE ALSO\n" + manualNote + "\n")
	return b.String()
}
