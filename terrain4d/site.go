package terrain4d

import "github.com/hypercut/hypercut/hyper"

// site is what a feature needs to know of the ground that it may stand on.
type site struct {
	ground  int64
	biome   Biome
	fertile bool
	sound   bool // no cave mouth is near
}

// survey returns the site at a column.
func (s *sampler) survey(at spot) site {
	p := &s.probe
	s.loadPatch(p, spot{at[0] >> 2, at[1] >> 2, at[2] >> 2})
	var here sample
	p.sample(&here, p.weights(&at))
	found := here.climate().siteAt(here.solid.top(), hash(s.seed, at[0], at[1], at[2]))
	found.sound = !p.mouths
	return found
}

// siteAt returns the site on some ground, as if there were no caves.
func (c climate) siteAt(ground int64, dice uint64) site {
	biome := c.biomeAt(ground, dice)
	cover, _ := c.surface(ground, dice)
	fertile := cover == biomes[biome].cover && ground > beachTop && ground < 110
	return site{ground: ground, biome: biome, fertile: fertile, sound: true}
}

// siteCache remembers what came of trying a feature, since every brick that it reaches asks.
type siteCache [1 << 12]struct {
	tried  bool
	stands bool
	feature
}

// place returns the feature as the ground there shapes it, or nil if none stands there. It is good until the next call.
func (s *sampler) place(f Feature, dice uint64) *feature {
	e := &s.sites[mix(dice)%uint64(len(s.sites))]
	if !e.tried || e.Kind != f.Kind || spotOf(&e.Centre) != spotOf(&f.Centre) {
		at := s.survey(spotOf(&f.Centre))
		e.tried = true
		e.feature = feature{Feature: f, dice: mix(dice + 1)}
		e.Centre[hyper.Y] = at.ground
		e.stands = at.sound && kinds[f.Kind].place(&e.feature, at)
	}
	if !e.stands {
		return nil
	}
	return &e.feature
}
