package main

import (
	"testing"
)

func TestGlassIsSeenThroughAndLetsTheDaylightIn(t *testing.T) {
	dir := t.TempDir()
	const view = "--world flat --radius 2 --size 96x54 --pose-4d -40.5,65.62,7.5,-3.5,20,-40 --slice-tilt 0.4 --slice-tilt-xw -0.7"
	light := map[string]int{}
	for _, name := range []string{"air", "glass", "brick"} {
		flags := view + " --shot-file " + name + ".png --depth-file " + name + ".npy --validate"
		room := "box ~-4,~-1,~-4,~-4 ~5,~4,~5,~5 " + name + "\nfill ~-3,~-1,~-3,~-3 ~4,~,~4,~4 air"
		if got := script(t, dir, flags, room); got.code != 0 {
			t.Fatalf("%s: %+v", name, got)
		}
		_, green, _, _ := pixels(t, dir, name+".png").At(48, 50).RGBA()
		light[name] = int(green)
	}
	wantSame(t, dir, "air.npy", "glass.npy")
	wantDifferent(t, dir, "air.png", "glass.png")
	if light["glass"] < light["air"]*8/10 || light["brick"] > light["air"]*6/10 {
		t.Errorf("the floor is as bright as %v", light)
	}
}
