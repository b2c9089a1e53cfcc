package save

import (
	"database/sql"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/world"
)

func someGuests() []world.Guest {
	guests := []world.Guest{{Name: "Zoë O'Neil; --", Flying: true}, {Name: "Ada"}}
	guests[0].Pose.Eye = hyper.Point{-hyper.MaxCoord * hyper.Unit, 1, -2, 3}
	guests[0].Pose.Angles = hyper.Angles{ZW: 5, XW: math.MinInt32, YW: -7}
	guests[0].Yaw, guests[0].Pitch = -170.25, 90
	return guests
}

func TestGuestsAreKeptInTheirOrderAndWithoutTheirRoles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "w")
	check(t, os.WriteFile(path, must(os.ReadFile("testdata/format-3.hypercut")), 0o600))
	f := must(Open(path))
	state := f.State()
	state.World.Guests = someGuests()
	state.World.Guests[1].IsVisitor, state.World.Guests[1].Yaw = true, math.Copysign(0, -1)
	if f.Holds(state) {
		t.Error("it holds guests already")
	}
	check(t, f.Write(state))
	check(t, f.Close())
	for _, path := range []string{path, "testdata/format-4.hypercut"} {
		if got := must(Peek(path)); !slices.Equal(got.World.Guests, someGuests()) || describe(got) != describe(state) {
			t.Errorf("%s has %+v", path, got)
		}
	}
	db := must(sql.Open("sqlite", path))
	must(db.Exec("UPDATE guests SET w = w + 1"))
	check(t, db.Close())
	if _, err := Peek(path); err == nil || !strings.Contains(err.Error(), "check sum") {
		t.Errorf("a moved guest gives %v", err)
	}
}
