package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
)

func load(t *testing.T, text string) (File, error) {
	path := filepath.Join(t.TempDir(), "s.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	text, err := Text(path)
	if err != nil {
		return File{}, err
	}
	return Parse(path, text)
}

func same(a, b File) bool {
	return config.Changed(a.Values, b.Values) == nil && reflect.DeepEqual(a.Bindings, b.Bindings)
}

const sample = "sensitivity = 2.5\ninvert_look = true\nfov = 90 # wide\n\nquality = \"low\"\n" +
	"[keys]\nana = \"r\"\nkata = [\"q\", \"pad-x\"]\nundo = []\n"

func TestSettingsReadAlikeHoweverTheyWereSaved(t *testing.T) {
	want, err := load(t, sample)
	b, v := want.Bindings, want.Values
	if err != nil || config.Sensitivity.Get(v) != 2.5 || !config.InvertLook.Get(v) || config.Fov.Get(v) != 90 ||
		config.Quality.Get(v) != config.Low || !slices.Equal(b[action.Ana], []event.Button{"r"}) ||
		slices.Contains(b[action.Align], "r") || len(b[action.Kata]) != 2 || len(b[action.Undo]) != 0 {
		t.Fatalf("got %+v, %v", want, err)
	}
	wide := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(sample)) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	for _, text := range []string{
		"\ufeff" + sample, strings.ReplaceAll(sample, "\n", "\r\n"), strings.ReplaceAll(sample, "\n", "\r"),
		strings.ReplaceAll(sample, " ", "\t"), strings.ToUpper(sample),
		strings.ReplaceAll(sample, " ", "\u00a0"), strings.TrimSpace(sample), wide,
	} {
		if got, err := load(t, text); err != nil || !same(got, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestTheTemplateIsTheDefaults(t *testing.T) {
	_, body, _ := strings.Cut(Template(), "\n")
	for _, text := range []string{Template(), strings.ReplaceAll(strings.Replace(body, "# Keys", "## Keys", 1), "\n# ", "\n")} {
		if got, err := load(t, text); err != nil || !same(got, Empty()) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestABadLineIsNamedByNumber(t *testing.T) {
	for text, want := range map[string]string{
		"\r\n\r\nfov = ":                        "line 3",
		"# fov = 1\nfov = 200":                  "line 2: fov: 200 is not between",
		"fov = nan":                             "line 1: fov",
		"fov = 80\nsensitiv = 1":                "line 2: sensitiv: there is no such setting; the nearest is sensitivity",
		"fov = 80\nFOV = 81":                    "line 2",
		"quality = 'best'":                      "low, medium, high, auto",
		"forward = 'i'":                         "under [keys]",
		"[keys]\nturn-zw = 'i'\nzw = 'k'":       "line 3: zw: there is no such action",
		"[keys]\n\nforward = ['i', 'spacebar']": `line 3: forward: there is no button "spacebar"; the nearest is "space"`,
		"\n[key]\nforward = 'i'":                "line 2: key",
		strings.Repeat("#\n", MaxBytes):         "65536 bytes",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}
