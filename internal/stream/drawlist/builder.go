// Package drawlist turns a view's boxes into the lists of polygons that a frame draws. It needs no GL.
package drawlist

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// Builder holds the working memory for building geometry. The zero Builder is ready.
type Builder struct {
	// Threads is how many it may use.
	Threads int
	Cutter  Cutter

	// partner helps while the lists of a new view are made.
	partner  parallel.Partner
	geometry Geometry
	bare     Geometry
	request  Request
	view     *cache.View
	version  uint64
	sight    sightRequest

	far       farLists
	layout    layout
	sightings []sighting
	// flooded is set if the flood has run for this frame.
	flooded             bool
	flood               flood
	crests              crests
	receivers           receivers
	picks               [lists][]pick
	lit                 []litStack
	forCamera, forLight gatherer
}

// Build returns the geometry of a frame. It is good until the next call.
func (s *Builder) Build(v *cache.View, r Request) *Geometry {
	g := &s.geometry
	if v == s.view && v.Version == s.version && r == s.request {
		return g
	}
	// While the camera is still, only the light moves.
	sight := sightRequestOf(v, &r)
	moved := sight != s.sight
	s.view = v
	s.version = v.Version
	s.request = r
	s.sight = sight
	s.Cutter.partner = nil
	if s.hasPartner() {
		s.Cutter.partner = &s.partner
		defer s.partner.Dismiss()
		if moved {
			s.partner.Wake()
		}
	}
	s.startRelief()
	s.Cutter.Begin(&v.Cut)
	if moved {
		s.layout = layoutOf(v)
		s.look(v, &r)
	}
	s.startFar(moved)
	g.Cascades = cascades(v, r.Subject)
	g.Slanted = v.Cut.Normal()[hyper.Y] != 0
	g.NearShadows = r.NearShadows
	s.receivers.reset(v, r.Light, g.Cascades[Cascades-1])
	s.Cutter.runBeside(func() {
		s.pickForCamera(v, &r)
		s.pickForLight()
	})
	if v.Bounded {
		// Geometry.Missed is of all that the cut meets, in the picture or not.
		s.Cutter.NeedAll(v)
	}
	kept := s.Cutter.Run()
	g.Missed = kept == 0 && v.Bounded && v.Complete == v.Radius && r.Fog == v.Radius
	s.far.done.Wait()

	s.forCamera.begin(len(g.Slots))
	s.forLight.begin(len(g.Slots) + len(s.picks[cameraList]) + len(s.picks[nearList]))
	if s.partner.IsAwake() {
		s.partner.Both(s.gatherForLight, s.gatherForCamera)
	} else {
		s.gatherForCamera()
		s.gatherForLight()
	}
	s.putLight()
	g.Version++
	return g
}

// hasPartner reports whether there is a thread for one. It holds that even while it waits, and the far view needs its own.
func (s *Builder) hasPartner() bool { return s.Threads > 2 || s.Threads == 2 && s.request.Far == nil }

// gather sorts one of the view's own lists.
func (s *Builder) gather(t *gatherer, list int) {
	t.gather(&s.picks, list, &s.Cutter, s.view.Pose.Eye.Cell())
}

// None returns geometry with no polygons, for a frame of a subject that is drawn some other way.
func (s *Builder) None(r Request) *Geometry {
	s.bare.Cascades = cascades(nil, r.Subject)
	return &s.bare
}

// All returns every polygon in range, as [Builder.Build] does.
func (s *Builder) All(v *cache.View) *Geometry {
	return s.Build(v, Request{Culling: None, Fog: v.Radius})
}
