package settings

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/event"
)

func TestARewriteChangesItsOwnLinesAlone(t *testing.T) {
	const before = "# mine\nFOV = 90 # wide\nquality = 'low' # fov = 3\n\n# my keys\n" +
		"[keys]\nkata = [\n  \"q\", # near\n  \"pad-x\",\n] # both\n"
	wanted, err := load(t, before)
	if err != nil {
		t.Fatal(err)
	}
	wanted.Values = config.Radius.With(config.Fov.With(wanted.Values.Without(config.Quality), 60), 5)
	wanted.Bindings[action.Kata] = nil
	const want = "# mine\nFOV = 60 # wide\n# quality = 'low' # fov = 3\nradius = 5\n\n# my keys\n[keys]\n# near\nkata = [\"\\\\\"] # both\n"
	wanted.Bindings.Bind(action.Kata, "\\")
	if got, err := Rewrite("s.toml", before, wanted); !strings.HasPrefix(got, want) {
		t.Errorf("%v:\n%s", err, got)
	}
}

func TestRandomRewritesSayWhatIsWantedAndKeepEveryComment(t *testing.T) {
	random, keys := rand.New(rand.NewPCG(1, 2)), config.KeysIn(config.SettingsFile)
	buttons := []event.Button{"r", "x", "'", "\\", "]", "[", "=", "mouse-left", "pad-a", "f4", "space"}
	for _, first := range []string{"", "# no end", sample, strings.ReplaceAll(sample, "\n", " # so\r\n"), Template()} {
		text := first
		for range 30 {
			wanted, err := Parse("s.toml", text)
			if err != nil {
				t.Fatal(err)
			}
			info := keys[random.IntN(len(keys))].Describe()
			wanted.Values = wanted.Values.Without(info)
			if values, err := info.Read(wanted.Values, []string{"1", "2", "75", "true", "low", "0.5"}[random.IntN(6)]); err == nil {
				wanted.Values = values
			}
			a := action.Action(random.IntN(int(action.ActionCount)))
			wanted.Bindings[a] = wanted.Bindings[a][:random.IntN(len(wanted.Bindings[a])+1)]
			wanted.Bindings.Bind(a, buttons[random.IntN(len(buttons))])
			next, err := Rewrite("s.toml", text, wanted)
			if got, _ := Parse("s.toml", next); err != nil || config.Changed(got.Values, wanted.Values) != nil {
				t.Fatalf("%v, from\n%s", err, text)
			}
			text = next
		}
		for line := range strings.Lines(first) {
			if _, comment, _ := strings.Cut(line, "#"); strings.Count(text, comment) < strings.Count(first, comment) {
				t.Errorf("the comment %q is lost", comment)
			}
		}
	}
}

func TestAFileThatCannotBeRewrittenSaysSo(t *testing.T) {
	const inline = "keys = { ana = \"r\" }\n"
	wanted, _ := Parse("s.toml", inline)
	wanted.Bindings.Bind(action.Ana, "t")
	if _, err := Rewrite("s.toml", inline, wanted); err == nil || !strings.Contains(err.Error(), "in an editor") {
		t.Error(err)
	}
}
