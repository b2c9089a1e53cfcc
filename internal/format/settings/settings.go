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
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/shot"
)

// Settings are what the file can say.
type Settings struct {
	Sensitivity float64
	InvertLook  bool
	Fov         float64
	// Quality counts only if AutoQuality is off.
	Quality     shot.Quality
	AutoQuality bool
	Bindings    *action.Bindings
}

// Defaults returns what holds where the file is silent.
func Defaults() Settings {
	return Settings{Sensitivity: 1, Fov: shot.Default().Fov, Quality: shot.High, AutoQuality: true, Bindings: action.Defaults()}
}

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
	if err = lines.Err(); limited.N == 0 || errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("the limits are %d bytes, and %d to a line", MaxBytes, parse.MaxLine)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read the settings %q: %w", path, err)
	}
	return text.String(), nil
}

// Parse reads the text of the file at path. Names and values may be in any letter case.
func Parse(path, text string) (Settings, error) {
	// A space copied from a web page may be a no-break one.
	s, text := Defaults(), strings.ReplaceAll(strings.ToLower(text), "\u00a0", " ")
	// TOML's values have no one type.
	var file map[string]any
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		line := 0
		if cause := (*toml.DecodeError)(nil); errors.As(err, &cause) {
			line, _ = cause.Position()
		}
		return s, fmt.Errorf("%s, line %d: %s", path, line, strings.TrimPrefix(err.Error(), "toml: "))
	}
	type entry struct {
		line  int
		name  string
		words []string
		set   func(string, []string) error
	}
	var entries []entry
	for name, value := range file {
		if keys, isTable := value.(map[string]any); isTable && name == "keys" {
			for act, buttons := range keys {
				entries = append(entries, entry{lineOf(text, act), act, wordsOf(buttons), s.bind})
			}
		} else {
			entries = append(entries, entry{lineOf(text, name), name, wordsOf(value), s.set})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return a.line - b.line })
	for _, e := range entries {
		if err := e.set(strings.ReplaceAll(e.name, "_", "-"), e.words); err != nil {
			return Defaults(), fmt.Errorf("%s, line %d: %s: %w", path, e.line, e.name, err)
		}
	}
	return s, nil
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

func (s *Settings) set(name string, words []string) (err error) {
	value := strings.Join(words, ",")
	switch name {
	case "sensitivity":
		s.Sensitivity, err = parse.Number(value, 0.01, 20)
	case "invert-look":
		var choice int
		choice, err = parse.Choice(value, "false", "true")
		s.InvertLook = choice == 1
	case "fov":
		s.Fov, err = parse.Number(value, 1, 150)
	case "quality":
		s.Quality, s.AutoQuality, err = shot.ParseQuality(value)
	default:
		if _, isAction := action.Named(name); isAction {
			return errors.New("an action belongs under [keys]")
		}
		err = fmt.Errorf("there is no such setting; the nearest is %s", parse.Nearest(name, []string{"sensitivity", "invert_look", "fov", "quality", "keys"}))
	}
	return err
}

// bind gives an action its buttons, and takes them from any action that has them by default.
func (s *Settings) bind(name string, words []string) error {
	act, ok := action.Named(name)
	if !ok {
		return fmt.Errorf("there is no such action; the nearest is %s", parse.Nearest(name, action.Names()))
	}
	s.Bindings[act] = nil
	for _, word := range words {
		if !slices.Contains(event.Buttons(), word) {
			return fmt.Errorf("there is no button %q; the nearest is %q", word, parse.Nearest(word, event.Buttons()))
		}
		for other := range s.Bindings {
			s.Bindings[other] = slices.DeleteFunc(s.Bindings[other], func(b event.Button) bool { return string(b) == word })
		}
		s.Bindings[act] = append(s.Bindings[act], event.Button(word))
	}
	return nil
}

// Template returns a file that changes nothing, and shows all that can be changed.
func Template() string {
	var b strings.Builder
	b.WriteString(`# hypercut's settings. Remove the # from a line to change it; it applies as soon as the file is saved.

# sensitivity = 1.0
# invert_look = false
# fov = 70
# quality = "auto"

# Keys are named by their place on a US keyboard.
[keys]
`)
	for _, info := range action.Actions {
		fmt.Fprintf(&b, "# %s = [\"%s\"]\n", info.Name, strings.Join(strings.Fields(info.Buttons), `", "`))
	}
	return b.String()
}
