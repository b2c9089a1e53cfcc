package cli

import (
	"fmt"
	"strings"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// Summary is what the program is, in a line.
const Summary = "stand in a 3D cut of a 4D voxel world, and turn it"

// FlagNames returns every flag's, in the order of the help.
func FlagNames() (names []string) {
	for _, g := range groups {
		for _, f := range g.flags {
			names = append(names, f.name)
		}
	}
	return names
}

// ManPage returns the manual page, in roff.
func ManPage(version string) string {
	var b strings.Builder
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`).Replace
	entry := func(term, text string) { fmt.Fprintf(&b, ".TP\n\\fB%s\\fR\n\\&%s\n", escape(term), escape(text)) }
	fmt.Fprintf(&b, ".TH HYPERCUT 1 \"\" \"hypercut %s\"\n.SH NAME\nhypercut \\- %s\n.SH SYNOPSIS\n.B hypercut\n[\\fIflags\\fR]\n", escape(version), Summary)
	b.WriteString(".SH DESCRIPTION\nWith no file to write and no check to run, it opens a window.\n" + angleNote + "\n.SH OPTIONS\n")
	for _, g := range groups {
		fmt.Fprintf(&b, ".SS %s\n", g.title)
		for _, f := range g.flags {
			entry(f.usage(), f.help)
		}
	}
	b.WriteString(".SH KEYS\n")
	for _, r := range action.Defaults().Help(event.Label) {
		entry(r.Keys, r.Does)
	}
	b.WriteString(".SH COMMANDS\nFor the console and for scripts, besides break, undo, redo, save and load.\n")
	for _, c := range player.Commands {
		entry(c.Usage, c.Help)
	}
	b.WriteString(".SH EXIT STATUS\n0 on success, 2 for a fault in the command line, and 1 for any other failure.\n")
	return b.String()
}

// choices returns the words that a flag's value may be, and whether it may be a path.
func (f flag) choices() (words string, path bool) {
	var names []string
	for _, w := range catalog.BuiltIns {
		names = append(names, w.Name)
	}
	return strings.Join(map[string][]string{
		"world": names, "view": places.Names(), "clip": clip.Kinds, "sheet": clip.Kinds, "sweep-plane": clip.Planes, "values": valueNames,
		"quality": append(shot.QualityNames[:], "auto"), "log-level": logLevels, "log-format": logFormats,
	}[f.name], " "), strings.HasPrefix(f.argument, "F.") || f.argument == "F" || f.argument == "DIR" || strings.HasSuffix(f.argument, "FILE")
}

// Completions returns a script for bash, zsh and fish each.
func Completions() (bash, zsh, fish string) {
	bash = "_hypercut() {\n\tlocal now=${COMP_WORDS[COMP_CWORD]} words=\n\tcase ${COMP_WORDS[COMP_CWORD - 1]} in\n"
	zsh = "#compdef hypercut\n_arguments"
	for _, g := range groups {
		for _, f := range g.flags {
			words, path := f.choices()
			zsh += fmt.Sprintf(" \\\n\t'*--%s[%s]", f.name, strings.NewReplacer("'", `'\''`, "[", `\[`, "]", `\]`).Replace(f.help))
			fish += fmt.Sprintf("complete -c hypercut -l %s -d '%s'", f.name, strings.ReplaceAll(f.help, "'", `\'`))
			switch {
			case f.argument == "":
				zsh, fish = zsh+"'", fish+" -f\n"
			case path:
				bash += fmt.Sprintf("\t--%s) words='%s'; compopt -o filenames 2>/dev/null; mapfile -t COMPREPLY < <(compgen -f -- \"$now\") ;;\n", f.name, words)
				zsh, fish = zsh+fmt.Sprintf(":file:{compadd -- %s; _files}'", words), fish+fmt.Sprintf(" -r -F -a '%s'\n", words)
			default:
				bash += fmt.Sprintf("\t--%s) words='%s' ;;\n", f.name, words)
				zsh, fish = zsh+fmt.Sprintf(":value:(%s)'", words), fish+fmt.Sprintf(" -x -a '%s'\n", words)
			}
		}
	}
	bash += fmt.Sprintf("\t*) words='--%s' ;;\n\tesac\n", strings.Join(FlagNames(), " --"))
	return bash + "\tmapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen -W \"$words\" -- \"$now\")\n}\ncomplete -F _hypercut hypercut\n", zsh + "\n", fish
}
