package cli

import (
	"fmt"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/lessons"
)

// choicesOf returns the words that a setting's value may be, with spaces between.
func choicesOf(info *config.Info) string {
	choices := info.Choices
	switch info {
	case config.World.Info:
		choices = catalog.Names()
	case config.Named("lesson"):
		choices = lessons.Names
	case config.View.Info:
		choices = places.Names()
	}
	return strings.Join(choices, " ")
}

// BashCompletion returns a script that completes the flags in bash.
func BashCompletion() string {
	var b strings.Builder
	b.WriteString("_hypercut() {\n\tlocal now=${COMP_WORDS[COMP_CWORD]} words=\n\tcase ${COMP_WORDS[COMP_CWORD - 1]} in\n")
	for _, info := range config.In(config.CommandLine) {
		if info.IsSwitch() {
			continue
		}
		fmt.Fprintf(&b, "\t--%s) words='%s'", info.Name, choicesOf(info))
		if info.IsPath {
			b.WriteString(`; compopt -o filenames 2>/dev/null; mapfile -t COMPREPLY < <(compgen -f -- "$now")`)
		}
		b.WriteString(" ;;\n")
	}
	fmt.Fprintf(&b, "\t*) words='--%s' ;;\n\tesac\n", strings.Join(config.Names(config.CommandLine), " --"))
	b.WriteString("\tmapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen -W \"$words\" -- \"$now\")\n}\n")
	return b.String() + "complete -F _hypercut hypercut\n"
}

// ZshCompletion returns a script that completes the flags in zsh.
func ZshCompletion() string {
	var b strings.Builder
	escape := strings.NewReplacer("'", `'\''`, "[", `\[`, "]", `\]`).Replace
	b.WriteString("#compdef hypercut\n_arguments")
	for _, info := range config.In(config.CommandLine) {
		fmt.Fprintf(&b, " \\\n\t'*--%s[%s]", info.Name, escape(info.Help()))
		switch {
		case info.IsSwitch():
		case info.IsPath:
			fmt.Fprintf(&b, ":file:{compadd -- %s; _files}", choicesOf(info))
		default:
			fmt.Fprintf(&b, ":value:(%s)", choicesOf(info))
		}
		b.WriteString("'")
	}
	return b.String() + "\n"
}

// FishCompletion returns a script that completes the flags in fish.
func FishCompletion() string {
	var b strings.Builder
	for _, info := range config.In(config.CommandLine) {
		fmt.Fprintf(&b, "complete -c hypercut -l %s -d '%s'", info.Name, strings.ReplaceAll(info.Help(), "'", `\'`))
		switch {
		case info.IsSwitch():
			b.WriteString(" -f\n")
		case info.IsPath:
			fmt.Fprintf(&b, " -r -F -a '%s'\n", choicesOf(info))
		default:
			fmt.Fprintf(&b, " -x -a '%s'\n", choicesOf(info))
		}
	}
	return b.String()
}
