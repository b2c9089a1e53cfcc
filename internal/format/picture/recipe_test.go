package picture

import (
	"bufio"
	"bytes"
	"image"
	"image/png"
	"reflect"
	"testing"
)

func encoded(t testing.TB, r *Recipe) []byte {
	var file bytes.Buffer
	if err := r.Encode(&file, image.NewRGBA(image.Rect(0, 0, 3, 2))); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestARecipeComesBackOrIsRefused(t *testing.T) {
	want := New([]string{"--seed", "4", "é \"\x00"})
	file := encoded(t, want)
	got, err := find(bufio.NewReader(bytes.NewReader(file)))
	if _, decodeErr := png.Decode(bytes.NewReader(file)); err != nil || decodeErr != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%+v, %v, %v", got, err, decodeErr)
	}
	for name, bad := range map[string][]byte{
		"changed": bytes.Replace(file, []byte(`"4"`), []byte(`"5"`), 1),
		"short":   file[:60],
		"newer":   encoded(t, &Recipe{Format: Format + 1}),
		"without": bytes.Replace(file, []byte("hypercut"), []byte("Software"), 1),
	} {
		if _, err := find(bufio.NewReader(bytes.NewReader(bad))); err == nil {
			t.Errorf("a file that is %s is taken", name)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add(encoded(f, New([]string{"--cubes"})))
	f.Fuzz(func(t *testing.T, file []byte) {
		if r, err := find(bufio.NewReader(bytes.NewReader(file))); err == nil && r.Format != Format {
			t.Errorf("format %d is taken", r.Format)
		}
	})
}
