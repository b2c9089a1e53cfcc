package passes

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

const clusterCount = glsl.ClustersAcross * glsl.ClustersUp * glsl.ClustersDeep

// clusterer lists the lights that reach each cluster of a view. It keeps its memory from frame to frame.
type clusterer struct {
	// words are as point_lights.glsl reads them.
	words  []float32
	lights [][4]int32
	spans  []clusterSpan
	next   [clusterCount + 1]int32
}

// clusterSpan is a row of clusters that a light reaches.
type clusterSpan struct{ light, first, end int32 }

func (p *Pipeline) uploadPointLights() {
	lights := p.frame.Toys.Lights
	if len(lights) == 0 {
		return
	}
	c := &p.clusterer
	c.lights = c.lights[:0]
	for i := range lights {
		c.lights = append(c.lights, packLight(&lights[i]))
	}
	p.uploadArray(pointLights, len(c.lights), gpu.Bytes(c.lights))
	words := c.list(lights, &p.frame.Camera, p.frame.aspect())
	p.uploadArray(clusters, len(words), gpu.Bytes(words))
}

// packLight fits a light in one texel, since fetching is most of its cost. Each coordinate of its place is over a byte with the root of
// one of its colours, and its radius is over how far it is off the cut.
func packLight(l *scene.PointLight) (texel [4]int32) {
	steps := func(cells float64) int32 { return int32(math.Round(cells * glsl.LightSteps)) }
	for a, x := range l.Place {
		texel[a] = steps(x)<<8 | int32(math.Round(255*math.Sqrt(l.Colour[a])))
	}
	texel[3] = steps(l.Radius)<<15 | steps(math.Abs(l.Off))
	return texel
}

func (c *clusterer) list(lights []scene.PointLight, from *camera.Camera, aspect float64) []float32 {
	c.spans = c.spans[:0]
	forward, right, up := from.Axes()
	spreadX, spreadY := from.Spread(aspect)
	for i, l := range lights {
		place := [3]float64{l.Place.Dot(right), l.Place.Dot(up), l.Place.Dot(forward)}
		c.addSpans(int32(i), place, math.Sqrt(l.Radius*l.Radius-l.Off*l.Off), [2]float64{spreadX, spreadY}, from.Ortho())
	}
	clear(c.next[:])
	for _, s := range c.spans {
		for cluster := s.first; cluster < s.end; cluster++ {
			c.next[cluster]++
		}
	}
	c.words = c.words[:0]
	start := int32(len(c.next))
	for cluster, count := range &c.next {
		c.words = append(c.words, float32(start))
		c.next[cluster] = start
		start += count
	}
	c.words = slices.Grow(c.words, int(start))[:start]
	for _, s := range c.spans {
		for cluster := s.first; cluster < s.end; cluster++ {
			c.words[c.next[cluster]] = float32(s.light)
			c.next[cluster]++
		}
	}
	return c.words
}

// addSpans adds the clusters that a ball may reach. Its place is to the right, up and ahead.
func (c *clusterer) addSpans(light int32, place [3]float64, radius float64, spread [2]float64, ortho bool) {
	counts := [2]float64{glsl.ClustersAcross, glsl.ClustersUp}
	for slice := range int32(glsl.ClustersDeep) {
		// The first slice and the last have no end.
		near, far := place[2]-radius, place[2]+radius
		if slice > 0 {
			near = max(near, sliceDepths[slice])
		}
		if slice < glsl.ClustersDeep-1 {
			far = min(far, sliceDepths[slice+1])
		}
		if near > far || far <= 0 && !ortho {
			continue
		}
		beside := place[2] - min(max(place[2], near), far)
		disc := math.Sqrt(max(radius*radius-beside*beside, 0))
		near = max(near, 1e-3)
		if ortho {
			near, far = 1, 1
		}
		var first, end [2]int32
		for a, count := range counts {
			tile := func(across float64) float64 { return min(max((0.5+0.5*across/spread[a])*count, -1), count) }
			low, high := place[a]-disc, place[a]+disc
			first[a] = int32(max(tile(min(low/near, low/far)), 0))
			end[a] = int32(min(tile(max(high/near, high/far))+1, count))
		}
		for row := first[1]; row < end[1] && first[0] < end[0]; row++ {
			start := (slice*glsl.ClustersUp + row) * glsl.ClustersAcross
			c.spans = append(c.spans, clusterSpan{light, start + first[0], start + end[0]})
		}
	}
}

// sliceDepths are where the slices begin.
var sliceDepths = func() (depths [glsl.ClustersDeep]float64) {
	for i := range depths {
		depths[i] = math.Exp2(float64(i) / glsl.SlicesPerDoubling)
	}
	return depths
}()
