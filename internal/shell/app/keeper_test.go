package app

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/sim/world"
)

func TestTwoWindowsThatEditOneObjectBothKeepTheirWork(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ball.hypercut")
	first, second := keeper{path: path, editsOnly: true}, keeper{path: path, editsOnly: true}
	if err := first.keep(save.State{World: world.State{Hour: 0.25}}); err != nil {
		t.Fatal(err)
	}
	first.close()
	err := second.keep(save.State{World: world.State{Hour: 0.5}})
	second.close()
	if err == nil || !strings.Contains(err.Error(), "ball-2.hypercut") {
		t.Errorf("the second was told %v", err)
	}
	for path, hour := range map[string]float64{first.path: 0.25, second.path: 0.5} {
		if got, err := save.Peek(path); err != nil || got.World.Hour != hour {
			t.Errorf("%s has the hour %v: %v", path, got.World.Hour, err)
		}
	}
}
