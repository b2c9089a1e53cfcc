package render

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/shaders"
)

// fault returns what is wrong with a frame's passes, without running any.
func fault(list []pass, features shaders.Features) error {
	var written, unread [resourceCount]bool
	for _, p := range list {
		if !p.runsWith(features) {
			continue
		}
		needs := slices.Concat(p.reads, p.attachments()[len(p.writes):])
		if p.state.blend != (blend{}) && !p.clear {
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
			if slices.Contains(p.reads, res) || info.size == nil || i > 0 && info.format.layout != gl.DEPTH_COMPONENT {
				return fmt.Errorf("%s cannot draw to resource %d", p.name, res)
			}
			if l := (layout{640, 360, 960, 540, 512, 64}); image.Pt(info.size(l)) != image.Pt(first.size(l)) {
				return fmt.Errorf("%s has targets of two sizes", p.name)
			}
		}
		for _, res := range p.writes {
			written[res], unread[res] = true, res != depth
		}
	}
	if unread[picture] = false; slices.Contains(unread[:], true) || !written[picture] {
		return fmt.Errorf("resource %d is written for nothing, or there is no picture", slices.Index(unread[:], true))
	}
	return nil
}

func TestEveryFrameReadsOnlyWhatItHasWritten(t *testing.T) {
	var choosing shaders.Features
	for _, p := range passes {
		choosing |= p.when | p.unless | p.with
	}
	for features := choosing; features != 0; features = (features - 1) & choosing {
		// With no sky there is no aurora.
		if err := fault(passes, features&^shaders.Auroral.If(features&shaders.Clear != 0)); err != nil {
			t.Fatalf("with features %b: %v", features, err)
		}
	}
	for _, p := range passes {
		if p.program.Vertex != "" && !slices.Contains(shaders.Programs, p.program) {
			t.Errorf("%s is not in the list that is validated", p.program.Fragment)
		}
	}
}

func TestAMisplacedPassIsCaught(t *testing.T) {
	late := slices.Concat(passes[1:], passes[:1])
	if err := fault(late, shaders.Shadows); err == nil || !strings.Contains(err.Error(), "before it is written") {
		t.Errorf("with shadows drawn last: %v", err)
	}
	wasteful := slices.Clone(passes)
	wasteful[0].when = 0
	wasteful = slices.DeleteFunc(wasteful, func(p pass) bool { return p.name == "antialias" })
	if err := fault(wasteful, shaders.Antialiased); err == nil {
		t.Error("a frame with no picture passes")
	}
}
