// Package settings reads the user's TOML settings file.
package settings

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/parse"
)

// File is what the file says.
type File struct {
	Values   config.Values
	Bindings *action.Bindings
}

// Empty returns what a file with nothing in it says.
func Empty() File { return File{Bindings: action.Defaults()} }

// MaxBytes is the size limit of a file.
const MaxBytes = 1 << 16

// Text returns a file's lines, with plain line endings.
func Text(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the settings %q: %w", path, errors.Unwrap(err))
	}
	defer func() { _ = f.Close() }()
	var text strings.Builder
	limited := &io.LimitedReader{R: f, N: MaxBytes + 1}
	lines := parse.Lines(limited)
	for lines.Scan() {
		text.WriteString(lines.Text() + "\n")
	}
	err = lines.Err()
	if limited.N == 0 || errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("the limits are %d bytes, and %d to a line", MaxBytes, parse.MaxLine)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read the settings %q: %w", path, err)
	}
	return text.String(), nil
}

// entry is one line's name and value.
type entry struct {
	line  int
	name  string
	words []string
	// isKeys is set under [keys], where the name is an action's and the words are buttons.
	isKeys bool
}

// Parse reads the text of the file at path. Names and values may be in any letter case.
func Parse(path, text string) (File, error) {
	// A space copied from a web page may be a no-break one.
	entries, err := entriesOf(strings.ReplaceAll(strings.ToLower(text), "\u00a0", " "))
	if err != nil {
		line := 0
		if cause, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = cause.Position()
		}
		return Empty(), fmt.Errorf("%s, line %d: %s", path, line, strings.TrimPrefix(err.Error(), "toml: "))
	}
	f := Empty()
	for _, e := range entries {
		set := f.set
		if e.isKeys {
			set = f.bind
		}
		if err := set(strings.ReplaceAll(e.name, "_", "-"), e.words); err != nil {
			return Empty(), fmt.Errorf("%s, line %d: %s: %w", path, e.line, e.name, err)
		}
	}
	return f, nil
}

// entriesOf returns a file's entries in the order of their lines.
func entriesOf(text string) (entries []entry, err error) {
	// TOML's values have no one type.
	var file map[string]any
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return nil, err
	}
	for name, value := range file {
		keys, isTable := value.(map[string]any)
		if !isTable || name != "keys" {
			entries = append(entries, entry{lineOf(text, name), name, wordsOf(value), false})
			continue
		}
		for name, buttons := range keys {
			entries = append(entries, entry{lineOf(text, name), name, wordsOf(buttons), true})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return a.line - b.line })
	return entries, nil
}

// lineOf returns the line on which a key is set, or a table begins.
func lineOf(text, key string) int {
	at := regexp.MustCompile(`(?m)^(?:[^#\n]*[^#\w\n-])?` + regexp.QuoteMeta(key) + `["']?[ \t]*[=\].]`).FindStringIndex(text)
	if at == nil {
		return 1
	}
	return strings.Count(text[:at[0]], "\n") + 1
}

func wordsOf(value any) (words []string) {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	for _, v := range list {
		words = append(words, fmt.Sprint(v))
	}
	return words
}

// spelling returns a setting's name as the file has it.
func spelling(info *config.Info) string { return strings.ReplaceAll(info.Name, "-", "_") }

func (f *File) set(name string, words []string) (err error) {
	var names []string
	for _, info := range config.In(config.SettingsFile) {
		if info.Name == name {
			f.Values, err = info.Read(f.Values, strings.Join(words, ","))
			return err
		}
		names = append(names, spelling(info))
	}
	if _, isAction := action.Named(name); isAction {
		return errors.New("an action belongs under [keys]")
	}
	return fmt.Errorf("there is no such setting; the nearest is %s", parse.Nearest(name, append(names, "keys")))
}

// bind gives an action its buttons, and takes them from any action that has them by default.
func (f *File) bind(name string, words []string) error {
	a, ok := action.Named(name)
	if !ok {
		return fmt.Errorf("there is no such action; the nearest is %s", parse.Nearest(name, action.Names()))
	}
	f.Bindings[a] = nil
	for _, word := range words {
		if !slices.Contains(event.Buttons(), word) {
			return fmt.Errorf("there is no button %q; the nearest is %q", word, parse.Nearest(word, event.Buttons()))
		}
		f.Bindings.Bind(a, event.Button(word))
	}
	return nil
}

// DefaultLine returns the line that gives a setting its default.
func DefaultLine(info *config.Info) string {
	return spelling(info) + " = " + valueOf(info, config.Values{})
}

// Template returns a file that changes nothing, and shows all that can be changed.
func Template() string {
	var b strings.Builder
	b.WriteString("# hypercut's settings. Remove the # from a line to change it; it applies as soon as the file is saved.\n\n")
	for _, info := range config.In(config.SettingsFile) {
		fmt.Fprintf(&b, "# %-20s # %s\n", DefaultLine(info), info.Help())
	}
	b.WriteString("\n# Keys are named by their place on a US keyboard.\n[keys]\n")
	for a, buttons := range action.Defaults() {
		fmt.Fprintf(&b, "# %s = %s\n", action.Actions[a].Name, listOf(buttons))
	}
	return b.String()
}
