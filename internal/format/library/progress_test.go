package library

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

func TestTwoWindowsKeepEachOthersProgress(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	one, other, later := Open(folder), Open(folder), Open(folder)
	find := Find{Seed: 7, Centre: hyper.Cell{-3_999_999_000, 70, 5, -9}, Name: "an arch", Angles: [3]hyper.Angle{1, -2, 3}}
	find.Eye, find.Yaw, find.Pitch = find.Centre.Centre(), 5, -6
	for _, err := range []error{
		one.Advance(Progress{Solved: []string{"b"}, Found: []Find{find}}), other.Advance(Progress{Solved: []string{"a", "b"}}),
		one.Advance(Progress{Learnt: []string{"c"}}), later.LoadProgress(),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	p := later.Progress
	if !slices.Equal(p.Solved, []string{"a", "b"}) || !slices.Equal(p.Learnt, []string{"c"}) || !slices.Equal(p.Found, []Find{find}) {
		t.Errorf("the progress is %+v", p)
	}
}

func TestProgressIsCarriedToAnotherMachine(t *testing.T) {
	here, there := Open(t.TempDir()), Open(t.TempDir())
	here.unkept.Solved, there.unkept.Solved = []string{"a"}, []string{"b"}
	path, err := here.ProgressFile()
	if err = errors.Join(err, there.ImportProgress(path)); err != nil || !slices.Equal(there.Progress.Solved, []string{"a", "b"}) {
		t.Errorf("the progress is %+v: %v", there.Progress, err)
	}
	if err := there.ImportProgress(path + ".json"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a file that is not there gives %v", err)
	}
}

func TestProgressThatCannotBeReadIsLeftAsItIs(t *testing.T) {
	for text, cause := range map[string]string{
		"": "damaged", `{"format": 1, "solved": 3}`: "damaged", `{"format": 2, "solved": 3}`: "newer", "null": "damaged",
		`{"format": 1, "found": [{"pitch": 91}]}`: "damaged",
	} {
		folder := t.TempDir()
		path := filepath.Join(folder, progressName)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		l := Open(folder)
		err := l.Advance(Progress{Solved: []string{"a"}})
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), cause) || string(after) != text {
			t.Errorf("%q becomes %q: %v", text, after, err)
		}
		// What was made meanwhile is kept once the file has been mended.
		if err := os.WriteFile(path, []byte("\ufeff{\r\n\"format\": 1}\r\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := l.Advance(Progress{}); err != nil || len(l.Progress.Solved) != 1 {
			t.Errorf("%+v: %v", l.Progress, err)
		}
	}
}
