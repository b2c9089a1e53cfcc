package settings

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
)

// Rewrite returns the text of a file that says what another does, made from the old text by changing as few lines as it can. A line
// that is no longer wanted becomes a comment, and every comment stays.
func Rewrite(path, text string, wanted File) (string, error) {
	now, err := Parse(path, text)
	if err != nil {
		return "", err
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	for _, key := range config.Changed(now.Values, wanted.Values) {
		value := ""
		if info := key.Describe(); info.Given(wanted.Values) {
			value = valueOf(info, wanted.Values)
		}
		text = setLine(text, spelling(key.Describe()), value, false)
	}
	text = setBindings(text, now.Bindings, wanted.Bindings)
	// An action that had lost a key to one of those lines has it back now, so it needs a line of its own.
	if now, err = Parse(path, text); err == nil {
		text = setBindings(text, now.Bindings, wanted.Bindings)
	}
	got, err := Parse(path, text)
	if err != nil || len(config.Changed(got.Values, wanted.Values)) > 0 ||
		!slices.EqualFunc(got.Bindings[:], wanted.Bindings[:], slices.Equal) {
		return "", errors.New("it does not have a line for each setting, with the keys under [keys], so change it in an editor")
	}
	return text, nil
}

func setBindings(text string, now, wanted *action.Bindings) string {
	usual := action.Defaults()
	for a, buttons := range wanted {
		switch name := action.Actions[a].Name; {
		case slices.Equal(buttons, now[a]):
		case slices.Equal(buttons, usual[a]):
			text = setLine(text, name, "", true)
		default:
			text = setLine(text, name, listOf(buttons), true)
		}
	}
	return text
}

func valueOf(info *config.Info, values config.Values) string {
	value := info.Text(values)
	if _, err := strconv.ParseFloat(value, 64); err != nil && !info.IsSwitch() {
		return strconv.Quote(value)
	}
	return value
}

func listOf(buttons []event.Button) string {
	var words []string
	for _, b := range buttons {
		words = append(words, strconv.Quote(string(b)))
	}
	return "[" + strings.Join(words, ", ") + "]"
}

const (
	space  = `[ \t\x{a0}]*`
	quoted = `"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`
)

var (
	keysHeader = regexp.MustCompile(`(?im)^` + space + `\[` + space + `["']?keys["']?` + space + `\].*\n`)
	// headerComments are the lines before that, which belong to it.
	headerComments = regexp.MustCompile(`(?m)\n+(?:^#[^=\n]*\n)*\z`)
	// inList finds the comments within a list of several lines.
	inList = regexp.MustCompile(quoted + `|#.*\n`)
)

// setLine gives a setting or an action a value, or with none makes its line a comment.
func setLine(text, name, value string, isKeys bool) string {
	header := keysHeader.FindStringIndex(text)
	if header == nil && isKeys {
		return setLine(text+"\n[keys]\n", name, value, isKeys)
	}
	start, end := 0, len(text)
	if header != nil && isKeys {
		start = header[1]
	} else if header != nil {
		end = header[0]
	}
	return text[:start] + setIn(text[start:end], name, value) + text[end:]
}

// setIn is setLine within one table's lines.
func setIn(lines, name, value string) string {
	key := `["']?` + strings.NewReplacer("-", "[-_]", "_", "[-_]").Replace(name) + `["']?` + space + `=` + space
	find := func(start, list string) []int {
		return regexp.MustCompile(`(?im)^(` + start + `)(` + key + `)(` + quoted + `|\[(?:` + quoted + list + `)*\]|[^\s\x{a0}#]+)`).
			FindStringSubmatchIndex(lines)
	}
	at := find(space, `|#.*\n|[^\]"'#]`)
	switch {
	case at != nil && value == "":
		return lines[:at[0]] + "# " + strings.ReplaceAll(lines[at[0]:at[1]], "\n", "\n# ") + lines[at[1]:]
	case at != nil:
		var comments strings.Builder
		for _, found := range inList.FindAllString(lines[at[6]:at[7]], -1) {
			if strings.HasPrefix(found, "#") {
				comments.WriteString(found)
			}
		}
		return lines[:at[0]] + comments.String() + lines[at[0]:at[6]] + value + lines[at[7]:]
	case value == "":
		return lines
	}
	// The new line goes under a comment that shows the setting, or else last.
	end := len(lines)
	if at = find(space+`#`+space, `|[^\]"'\n]`); at != nil {
		end = at[1] + strings.IndexByte(lines[at[1]:], '\n') + 1
	} else if before := headerComments.FindStringIndex(lines); before != nil {
		end = before[0] + 1
	}
	return lines[:end] + name + " = " + value + "\n" + lines[end:]
}
