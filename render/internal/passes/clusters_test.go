package passes

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/slice"
)

func TestAClusterListsEveryLightThatReachesItAndFewOthers(t *testing.T) {
	const aspect = 1.6
	random := rand.New(rand.NewPCG(1, 2))
	for _, lens := range []camera.Lens{{Fov: 70}, {Fov: 120}, {Fov: 70, Span: 40}} {
		from := camera.Camera{Viewpoint: camera.Viewpoint{Yaw: 33, Pitch: -21}, Lens: lens}
		lights := make([]scene.PointLight, 300)
		for i := range lights {
			place := slice.Vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Scale(15)
			lights[i] = scene.PointLight{Place: place, Radius: 2 + 8*random.Float64(), Off: 4*random.Float64() - 2}
		}
		words := new(clusterer).list(lights, &from, aspect)
		forward, right, up := from.Axes()
		spreadX, spreadY := from.Spread(aspect)
		listed, reaching := 0, 0
		for range 20_000 {
			x, y, depth := random.Float64(), random.Float64(), 50*math.Pow(random.Float64(), 2)
			aside := right.Scale((2*x - 1) * spreadX).Add(up.Scale((2*y - 1) * spreadY))
			if from.Ortho() {
				depth -= 10
			} else {
				aside = aside.Scale(depth)
			}
			deep := min(int(math.Log2(max(depth, 1))*glsl.SlicesPerDoubling), glsl.ClustersDeep-1)
			cluster := int(x*glsl.ClustersAcross) + glsl.ClustersAcross*(int(y*glsl.ClustersUp)+glsl.ClustersUp*deep)
			list := words[int(words[cluster]):int(words[cluster+1])]
			listed += len(list)
			for i, l := range lights {
				if math.Hypot(l.Place.Sub(aside.Add(forward.Scale(depth))).Len(), l.Off) >= l.Radius {
					continue
				}
				if reaching++; !slices.Contains(list, float32(i)) {
					t.Fatalf("%+v: %+v is not listed at %v, %v, %v", lens, l, x, y, depth)
				}
			}
		}
		if listed > 5*reaching {
			t.Errorf("%+v: %d are listed for %d that reach", lens, listed, reaching)
		}
	}
}
