package polytope

import (
	"bytes"
	"encoding/binary"
	"flag"
	"math"
	"math/rand/v2"
	"os/exec"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/slice"
)

var cutCount = flag.Int("cuts", 300, "how many cuts of each regular polytope to check")

var regularFacets = []int{5, 8, 16, 24, 120, 600}

func fitted(p *Polytope, resolution int) *Polytope {
	p.Fit(resolution, Style{})
	return p
}

func measure(t testing.TB, p *Polytope, pose slice.Pose) Measures {
	t.Helper()
	m, err := p.Section(pose.Cut()).Measure(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// randomCut returns a cut that, for an odd number, is through a vertex or within a thousandth of a cell of one. Many
// of those are at or beside a direction of symmetry, so that they are as near to other vertices too.
func randomCut(rng *rand.Rand, p *Polytope, number int) slice.Pose {
	noise := hyper.Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}
	vertex := func() hyper.Vec { return p.Corners[rng.IntN(len(p.Corners))] }
	if number%2 == 0 {
		inside := vertex().Add(vertex()).Scale(rng.Float64() / 2)
		return slice.Pose{Eye: hyper.Point{}.Add(inside), Angles: hyper.Facing(noise)}
	}
	facetNormal := func() hyper.Vec { return p.facets[rng.IntN(len(p.facets))].normal }
	normal := []hyper.Vec{noise, vertex(), vertex().Add(vertex()), facetNormal(), facetNormal().Add(facetNormal())}[rng.IntN(5)]
	if normal.Len() < 0.01 {
		normal = noise
	}
	normal = normal.Unit()
	if rng.IntN(3) == 0 {
		normal = normal.Add(noise.Scale(math.Pow(10, -3-3*rng.Float64())))
	}
	eye := vertex()
	if rng.IntN(2) == 0 {
		eye = eye.Add(normal.Scale(math.Copysign(math.Pow(10, -3-3*rng.Float64()), noise[0])))
	}
	return slice.Pose{Eye: hyper.Point{}.Add(eye), Angles: hyper.Facing(normal)}
}

// checkClosed holds a section's counts to its faces, whose corners must match to the bit, and to Euler's formula.
func checkClosed(t *testing.T, pose slice.Pose, s *Section) {
	t.Helper()
	sides := map[[2]slice.Vec]int{}
	corners := map[slice.Vec]bool{}
	for _, piece := range s.Pieces {
		face := piece.Corners
		for k, corner := range face {
			sides[[2]slice.Vec{corner, face[(k+1)%len(face)]}]++
			corners[corner] = true
		}
	}
	for side, count := range sides {
		if count != 1 || sides[[2]slice.Vec{side[1], side[0]}] != 1 {
			t.Fatalf("at %v the section is open: %v", pose, s)
		}
	}
	if len(sides) != 2*s.Edges || len(corners) != s.Corners || len(s.Pieces) != s.Faces || s.Faces > 0 && len(s.Lines) != s.Edges {
		t.Fatalf("at %v there are %d sides and %d corners in %v", pose, len(sides), len(corners), s)
	}
	if s.Faces > 0 && s.Corners-s.Edges+s.Faces != 2 {
		t.Fatalf("%v breaks Euler's formula: %v", pose, s)
	}
}

// hullScript reads vertices and then cuts, and writes the volume of each section. Qhull finds the edges too: those of
// its triangles are the true ones and some diagonals, which add nothing to a hull.
const hullScript = `
import sys, itertools, numpy as np
from scipy.spatial import ConvexHull, QhullError
data = np.frombuffer(sys.stdin.buffer.read(), "<f8")
end = 1 + 4 * int(data[0])
vertices = data[1:end].reshape(-1, 4)
simplices = ConvexHull(vertices).simplices
edges = np.unique(np.sort(np.vstack([simplices[:, p] for p in itertools.combinations(range(4), 2)])), axis=0)
for cut in data[end:].reshape(-1, 5):
    heights = (vertices @ cut[:4] - cut[4])
    a, b = edges[(heights[edges[:, 0]] > 0) != (heights[edges[:, 1]] > 0)].T
    points = vertices[a] + (vertices[b] - vertices[a]) * (heights[a] / (heights[a] - heights[b]))[:, None]
    volume = 0.0
    if len(points):
        points = (points - points.mean(0)) @ np.linalg.svd(cut[None, :4])[2][1:].T
        try:
            volume = ConvexHull(points).volume
        except QhullError:
            volume = ConvexHull(points, qhull_options="QJ").volume
    sys.stdout.buffer.write(np.array(volume, "<f8").tobytes())
`

func hullVolumes(t *testing.T, vertices []hyper.Vec, poses []slice.Pose) []float64 {
	t.Helper()
	numbers := []float64{float64(len(vertices))}
	for _, v := range vertices {
		numbers = append(numbers, v[:]...)
	}
	for _, pose := range poses {
		cut := pose.Cut()
		for _, n := range cut.Normal() {
			numbers = append(numbers, float64(n))
		}
		numbers = append(numbers, float64(cut.Level(hyper.Cell{}))+0.5)
	}
	input, err := binary.Append(nil, binary.LittleEndian, numbers)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(testenv.Python(t, "scipy"), "-c", hullScript)
	command.Stdin = bytes.NewReader(input)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err, stderr.String())
	}
	volumes := make([]float64, len(poses))
	if _, err := binary.Decode(output, binary.LittleEndian, volumes); err != nil {
		t.Fatal(err)
	}
	return volumes
}

// touches reports whether a cut goes no deeper into a polytope than its own rounding.
func touches(p *Polytope, pose slice.Pose) bool {
	cut := pose.Cut()
	var above, below float64
	for _, v := range p.Corners {
		height := cut.Distance(hyper.Point{}.Add(v))
		above = max(above, height)
		below = max(below, -height)
	}
	return min(above, below) < 3.1e-6*p.Radius()
}

func TestSectionsCloseAndHaveTheVolumeThatQhullFinds(t *testing.T) {
	count := *cutCount
	if testing.Short() {
		count = 40
	}
	for _, facets := range regularFacets {
		rng := rand.New(rand.NewPCG(14, uint64(facets)))
		p := fitted(Regular(facets), 96)
		var poses []slice.Pose
		var volumes []float64
		for i := range count {
			pose := randomCut(rng, p, i)
			s := p.Section(pose.Cut())
			checkClosed(t, pose, s)
			poses = append(poses, pose)
			volumes = append(volumes, measure(t, p, pose).Volume)
		}
		if testing.Short() {
			continue
		}
		worst, touching := 0.0, 0
		for i, want := range hullVolumes(t, p.Corners, poses) {
			got := volumes[i]
			off := math.Abs(got - want)
			switch {
			case off <= 1e-6*want:
				worst = max(worst, off/max(want, math.SmallestNonzeroFloat64))
			case touches(p, poses[i]) && (got == 0 && want < 1e-4*96*96*96 || math.Abs(got/facetVolume(p)-1) < 1e-6):
				touching++
			default:
				t.Errorf("with %d facets, the section at %v holds %v and not %v", facets, poses[i], got, want)
			}
		}
		t.Logf("%d facets: %d cuts are off by %.1e at most, and %d only touch", facets, count-touching, worst, touching)
	}
}

// facetVolume returns the volume of a regular polytope's cell, as that of pyramids on its faces.
func facetVolume(p *Polytope) float64 {
	middle := meanOf(p.appendPoints(nil, 0))
	var points []hyper.Vec
	for _, vertex := range p.faces[p.cells[0][0]] {
		points = append(points, p.Corners[vertex])
	}
	centre := meanOf(points)
	apothem := points[0].Add(points[1]).Scale(0.5).Sub(centre).Len()
	area := float64(len(points)) * points[0].Sub(points[1]).Len() * apothem / 2
	return float64(len(p.cells[0])) * area * centre.Sub(middle).Len() / 3
}
