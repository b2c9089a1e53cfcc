package picture

import (
	"bufio"
	"bytes"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/base/config"
)

func encoded(t testing.TB, r *Recipe) []byte {
	var file bytes.Buffer
	if err := r.Encode(&file, image.NewRGBA(image.Rect(0, 0, 3, 2))); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestARecipeComesBackOrIsRefused(t *testing.T) {
	want := &Recipe{Settings: config.Array.With(config.Seed.With(config.Values{}, 4), "é \"\x00"), Unsaved: true}
	file := encoded(t, want)
	got, err := find(bufio.NewReader(bytes.NewReader(file)))
	_, decodeErr := png.Decode(bytes.NewReader(file))
	if err != nil || decodeErr != nil || !got.Unsaved || !slices.Equal(got.Settings.Args(), want.Settings.Args()) {
		t.Fatalf("%+v, %v, %v", got, err, decodeErr)
	}
	for name, bad := range map[string][]byte{
		"changed": bytes.Replace(file, []byte(`"4"`), []byte(`"5"`), 1),
		"short":   file[:60],
		"without": bytes.Replace(file, []byte("hypercut"), []byte("Software"), 1),
	} {
		if _, err := find(bufio.NewReader(bytes.NewReader(bad))); err == nil {
			t.Errorf("a file that is %s is taken", name)
		}
	}
}

func TestOnlyWhatSaysWhatAPictureShowsIsTakenFromOne(t *testing.T) {
	for text, want := range map[string]string{
		`{"format":2,"generator":1}`:                               "newer hypercut",
		`{"format":1,"generator":2}`:                               "generator 2",
		`{"format":1,"generator":1,"flags":["--shot-file=b.png"]}`: "no place",
		`{"format":1,"generator":1,"flags":["--script=s"]}`:        "no place",
		`{"format":1,"generator":1,"flags":["--save=w"]}`:          "no place",
		`{"format":1,"generator":1,"flags":["--from=c.png"]}`:      "no place",
		`{"format":1,"generator":1,"flags":["--shader-dir=d"]}`:    "no place",
		`{"format":1,"generator":1,"flags":["--fov=0"]}`:           "not between",
		`{"format":1,"generator":1,"flags":["a.npy"]}`:             "not a flag",
	} {
		if _, err := decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add(encoded(f, &Recipe{Settings: config.Cubes.With(config.Values{}, true)}))
	f.Fuzz(func(t *testing.T, file []byte) {
		if r, err := find(bufio.NewReader(bytes.NewReader(file))); err == nil && r.Settings.NotIn(config.Pictures).Args() != nil {
			t.Errorf("%v is taken", r.Settings.Args())
		}
	})
}
