package model

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/surface"
)

func TestEachOBJHasAMaterialFileOfItsOwnNamedInOneWord(t *testing.T) {
	const folder = "my #1 models"
	owners := map[string]string{}
	for _, stem := range []string{"a_b", "a b", "a#b", "a  b", "a\tb", "a\nb", "a\u00a0b", " a", "a ", "a%20b", "a?b", `"a"`, "a\xffb"} {
		library := Files(filepath.Join(folder, stem+".obj"))[1]
		if filepath.Dir(library) != folder || !regexp.MustCompile(`^[\w-]+\.mtl$`).MatchString(filepath.Base(library)) {
			t.Errorf("%q has %q", stem, library)
		}
		if other, taken := owners[library]; taken {
			t.Errorf("%q and %q both have %q", stem, other, library)
		}
		owners[library] = stem
	}
	for _, stem := range []string{"a_b", "a.v2", "tête", "虎(1)"} {
		if library := Files(stem + ".obj")[1]; library != stem+".mtl" {
			t.Errorf("%q has %q", stem, library)
		}
	}
}

func TestEachBlockHasAMaterialOfItsOwnNamedInOneWord(t *testing.T) {
	var (
		s        surface.Surface
		blocks   block.Palette
		obj, mtl bytes.Buffer
	)
	for i, name := range []string{"grey matter", "grey_matter", "grey#matter", "tumour\n2", "", "stone"} {
		blocks[2+i].Name = name
		s.Triangles[2+i] = [][3]uint32{{0, 1, 2}}
	}
	writeOBJ(&obj, &mtl, "a.mtl", &s, &blocks)
	names := func(keyword string, file *bytes.Buffer) string {
		var found []string
		for line := range strings.Lines(file.String()) {
			if name, ok := strings.CutPrefix(line, keyword); ok {
				found = append(found, strings.TrimSpace(name))
			}
		}
		return strings.Join(found, ", ")
	}
	const want = "grey_matter, grey_matter-3, grey_matter-4, tumour_2, block-6, stone"
	if used, defined := names("usemtl", &obj), names("newmtl", &mtl); used != want || defined != want {
		t.Errorf("it uses %s, and defines %s", used, defined)
	}
}
