package passes

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

var someLayout = layout{scene: image.Pt(640, 360), picture: image.Pt(960, 540), shadowSize: 512, cascades: 3, deckSize: 64}

// fault returns what is wrong with a frame's passes, without running any.
func fault(list []pass, features glsl.Features) error {
	var written, unread [resourceCount]bool
	for _, p := range list {
		if !p.runsWith(features) {
			continue
		}
		needs := slices.Concat(p.reads, p.attachments()[len(p.writes):])
		if p.state.Blend != gpu.Replace && !p.clear {
			needs = append(needs, p.writes[0])
		}
		for _, res := range needs {
			if info := &resources[res]; info.size != nil && (info.when == 0 || info.when&features != 0) && !written[res] {
				return fmt.Errorf("%s needs resource %d before it is written", p.name, res)
			}
			unread[res] = false
		}
		for i, res := range p.attachments() {
			info, first := &resources[res], &resources[p.writes[0]]
			if slices.Contains(p.reads, res) || info.size == nil || i > 0 && !info.format.IsDepth() {
				return fmt.Errorf("%s cannot draw to resource %d", p.name, res)
			}
			if info.size(someLayout) != first.size(someLayout) {
				return fmt.Errorf("%s has targets of two sizes", p.name)
			}
		}
		for _, res := range p.writes {
			written[res] = true
			// A pass that sorts by depth needs its targets, whoever reads them.
			unread[res] = !slices.Contains([]resource{depth, floorDepths, halfDepth, classes}, res)
		}
	}
	unread[picture] = false
	if slices.Contains(unread[:], true) || !written[picture] {
		return fmt.Errorf("resource %d is written for nothing, or there is no picture", slices.Index(unread[:], true))
	}
	return nil
}

func TestEveryFrameReadsOnlyWhatItHasWritten(t *testing.T) {
	// There are too many frames to try all. A fault turns on a few features, and these have any ten in every way.
	rng := rand.New(rand.NewPCG(1, 1))
	for range 40000 {
		features := glsl.Features(rng.Uint64())
		// A true section is only drawn in a studio, which has no clouds and no far land.
		features &^= (glsl.Clouds | glsl.Horizon).If(features&glsl.Smooth != 0)
		// With no sky there is no aurora.
		if err := fault(passes, features&^glsl.Aurora.If(features&glsl.Transparent != 0)); err != nil {
			t.Fatalf("with features %b: %v", features, err)
		}
	}
}

func TestNoFormatIsFilteredOrBlendedThatCannotBe(t *testing.T) {
	for res, info := range resources {
		if info.smooth && !info.format.Blends() && !info.format.IsDepth() {
			t.Errorf("resource %d is filtered", res)
		}
	}
	for _, p := range passes {
		format := resources[p.writes[0]].format
		if p.state.Blend != gpu.Replace && !format.Blends() {
			t.Errorf("%s blends", p.name)
		}
		if p.program == (glsl.Program{}) && (resources[p.reads[0]].format != format || !format.Blends()) {
			t.Errorf("%s copies between formats that cannot be copied", p.name)
		}
	}
}

func TestAMisplacedPassIsCaught(t *testing.T) {
	others := slices.DeleteFunc(slices.Clone(passes), func(p pass) bool { return p.writes[0] == shadowMap })
	late := slices.Concat(others, shadowPasses)
	if err := fault(late, glsl.Shadows); err == nil || !strings.Contains(err.Error(), "before it is written") {
		t.Errorf("with shadows drawn last: %v", err)
	}
	wasteful := slices.Clone(passes)
	wasteful[0].when = 0
	wasteful = slices.DeleteFunc(wasteful, func(p pass) bool { return p.name == "antialias" })
	if err := fault(wasteful, glsl.Antialias); err == nil {
		t.Error("a frame with no picture passes")
	}
}
