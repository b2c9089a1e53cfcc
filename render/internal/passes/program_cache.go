package passes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// keptPrograms holds every weather at one quality. Each takes megabytes in the driver, and a long session meets many more.
const keptPrograms = 48

// programCache builds each variant of a program on first use, and drops those that have gone longest without.
type programCache struct {
	device gpu.Device
	files  glsl.Files
	built  map[programKey]*program
	uses   uint64
	limit  int
}

type programKey struct {
	glsl.Program
	features glsl.Features
	// capture is set if its vertices are to be read back.
	capture bool
	// probe is set for its debugging build.
	probe bool
}

type program struct {
	gpu.Program
	// samples has the resource of each sampler.
	samples []resource
	// lastUse is by the cache's count of uses.
	lastUse uint64
	// probe is nil unless it is a debugging build.
	probe *glsl.Probe
}

func (c *programCache) get(key programKey) (*program, error) {
	key.features &= key.Optional
	p := c.built[key]
	if p == nil {
		if len(c.built) >= c.limit {
			c.dropOldest()
		}
		var err error
		p, err = c.build(key)
		if err != nil {
			return nil, err
		}
		c.built[key] = p
	}
	c.uses++
	p.lastUse = c.uses
	return p, nil
}

func (c *programCache) dropOldest() {
	byLastUse := func(a, b programKey) int { return cmp.Compare(c.built[a].lastUse, c.built[b].lastUse) }
	oldest := slices.MinFunc(slices.Collect(maps.Keys(c.built)), byLastUse)
	c.built[oldest].Free()
	delete(c.built, oldest)
}

func (c *programCache) specOf(key programKey) (gpu.ProgramSpec, *glsl.Probe, error) {
	dialect := c.device.Info().Dialect
	if !key.probe {
		spec, err := key.Spec(c.files, dialect, key.features)
		return spec, nil, err
	}
	probe, err := key.Probe(c.files, dialect, key.features)
	if err != nil {
		return gpu.ProgramSpec{}, nil, err
	}
	return probe.Spec, probe, nil
}

func (c *programCache) build(key programKey) (*program, error) {
	spec, probe, err := c.specOf(key)
	if err != nil {
		return nil, err
	}
	if key.capture {
		spec.Captures = []string{"vPosition", "vSurface"}
	}
	linked, err := c.device.NewProgram(spec)
	if err != nil {
		return nil, err
	}
	p := &program{Program: linked, probe: probe}
	for _, name := range linked.Samplers() {
		res, ok := resourceNamed(name)
		if !ok {
			linked.Free()
			return nil, fmt.Errorf("%s: nothing sets the uniform %s", key.Fragment, name)
		}
		p.samples = append(p.samples, res)
	}
	return p, nil
}

// rebuild replaces every program with one from other files, or none if any fails.
func (c *programCache) rebuild(files glsl.Files) error {
	next := programCache{device: c.device, files: files, limit: c.limit, built: map[programKey]*program{}}
	for key := range c.built {
		if _, err := next.get(key); err != nil {
			next.free()
			return err
		}
	}
	c.free()
	*c = next
	return nil
}

func (c *programCache) free() {
	for _, p := range c.built {
		p.Free()
	}
	clear(c.built)
}
