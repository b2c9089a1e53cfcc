package lamps

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// litPages returns the pages near a cut that lamps in open air light, by their lowest cells.
func litPages(lamps []hyper.Cell, cut *slice.Cut) map[hyper.Cell]bool {
	pages := map[hyper.Cell]bool{}
	for _, at := range lamps {
		for p := range around(hyper.Cell{}, 2).Cells() {
			corner := pageOf(at).Add(hyper.Cell{p[0] * PageSide, p[1] * PageSide, p[2] * PageSide, p[3] * PageSide})
			var gap hyper.Vec
			for a := range gap {
				gap[a] = float64(max(corner[a]-at[a], at[a]-corner[a]-PageSide, 0))
			}
			// This is the page's texels, and one cell more on every side.
			padded := around(corner.Add(hyper.Cell{4, 4, 4, 4}), 5)
			if gap.Len() < Reach && cut.Meets(padded) {
				pages[corner] = true
			}
		}
	}
	return pages
}

// inOpenAir returns the light at a cell of lamps that nothing shades.
func inOpenAir(lamps []hyper.Cell, c hyper.Cell) (texel [4]uint8) {
	for _, at := range lamps {
		d := c.Sub(at)
		steps := max(d[0], -d[0]) + max(d[1], -d[1]) + max(d[2], -d[2]) + max(d[3], -d[3])
		texel = brighter(texel, plainTexel(glowPeak, d, int(steps)))
	}
	return texel
}

func TestTheNearestPagesAreKeptWhenMoreAreLitThanFit(t *testing.T) {
	start := slice.Pose{Eye: lamp.Centre(), Angles: compound}
	cut := start.Cut()
	r := newRoom(lamp)
	var lamps []hyper.Cell
	for i := range 32 {
		// They are too far apart to shade each other, or to be flooded together.
		at := start.Walk(slice.Vec{float64(i%4) - 1.5, float64(i/16) - 0.5, float64(i/4%4) - 1.5}.Scale(20)).Eye.Cell()
		r.put(at.Region(), terrain4d.Glow)
		lamps = append(lamps, at)
	}
	lit := litPages(lamps, &cut)
	if len(lit) <= Slots {
		t.Fatalf("only %d pages are lit", len(lit))
	}

	f := open(t, r)
	var (
		pageIn   [Slots]hyper.Cell
		contents [Slots]uint64
	)
	// The second pose makes slots change hands.
	for _, pose := range []slice.Pose{start, start.Walk(slice.Vec{9, 0, 6})} {
		f.look(pose)
		slots := f.slots()
		distance := func(corner hyper.Cell) float64 { return corner.Sub(pageOf(pose.Eye.Cell())).Vec().Len() }
		taken := map[int]bool{}
		farthest := 0.0
		moved := 0
		for corner, slot := range slots {
			isNew := pageIn[slot] != corner
			if !lit[corner] || taken[slot] || isNew == (f.atlas.Contents[slot] == contents[slot]) {
				t.Fatalf("the page at %v is not lit, shares slot %d, or has the wrong Contents", corner, slot)
			}
			taken[slot] = true
			farthest = max(farthest, distance(corner))
			pageIn[slot] = corner
			if isNew {
				moved++
			}
			if isNew && moved <= 4 {
				f.checkPage(corner, slot, func(c hyper.Cell) [4]uint8 { return inOpenAir(lamps, c) })
			}
		}
		contents = f.atlas.Contents
		if len(slots) != Slots || moved == 0 {
			t.Fatalf("%d slots are in use, and %d of them for a new page", len(slots), moved)
		}
		for corner := range lit {
			if _, kept := slots[corner]; !kept && distance(corner) < farthest {
				t.Fatalf("a page %v away was dropped, and one %v away kept", distance(corner), farthest)
			}
		}
	}
}

func TestASlowTurnHasEveryPageWithFewSurveys(t *testing.T) {
	pose := slice.Pose{Eye: lamp.Centre(), Angles: compound}
	r := newRoom(lamp)
	var lamps []hyper.Cell
	for _, offset := range []slice.Vec{{38, 0, 5}, {-9, 3, -37}} {
		at := pose.Walk(offset).Eye.Cell()
		r.put(at.Region(), terrain4d.Glow)
		lamps = append(lamps, at)
	}
	f := open(t, r)
	const frames = 40
	for frame := range frames {
		pose = pose.Turn(hyper.Angles{ZW: hyper.Radians(0.002), XW: hyper.Radians(-0.002)}).Travel(hyper.Unit / 50)
		f.load(pose)
		f.follow()
		slots := f.slots()
		for corner := range litPages(lamps, new(pose.Cut())) {
			if _, kept := slots[corner]; !kept {
				t.Fatalf("frame %d lacks the page at %v", frame, corner)
			}
		}
	}
	if f.lights.surveys > frames/2 {
		t.Errorf("%d frames took %d surveys", frames, f.lights.surveys)
	}
}
