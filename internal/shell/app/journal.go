package app

import (
	"errors"
	"time"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/sound"
	"github.com/hypercut/hypercut/internal/format/library"
	"github.com/hypercut/hypercut/internal/shell/hud"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// exploring is a window's search for the terrain's landmarks.
type exploring struct {
	landmarks places.Landmarks
	pointer   hud.Pointer
	// untilLook is the seconds until the next look round.
	untilLook float64
}

// explore looks for landmarks now and then, in the frame that has just been drawn. With retakes, it looks at once, and at those
// that are in the journal too.
func (s *session) explore(seconds float64, retakes bool) {
	generated, hasLandmarks := s.world.Source.(catalog.Generated)
	if s.untilLook -= seconds; !hasLandmarks || s.untilLook > 0 && !retakes || s.screens.IsModal() {
		return
	}
	s.untilLook, s.landmarks.Terrain = 0.5, generated.Terrain()
	seed := s.world.Source.Origin().Seed()
	isNew := func(m *places.Landmark) bool { return !s.library.Progress.Has(seed, m.Centre) }
	// What has yet to be drawn would be missing from the picture.
	if s.player.Screen.Complete >= min(s.drawn.Look.Distance, places.SightReach) {
		isWanted := func(m *places.Landmark) bool { return retakes || isNew(m) }
		if m := s.landmarks.InView(s.world.Edits, s.drawn.Camera.Viewpoint, isWanted); m != nil {
			s.find(library.Find{Seed: seed, Centre: m.Centre, Name: m.Name}, isNew(m))
		}
	}
	s.pointer = hud.Pointer{}
	if !config.Pointer.Get(s.settings) || catalog.Behaves(s.world.Source) {
		return
	}
	if m := s.landmarks.Nearest(s.player.Pose.Eye, isNew); m != nil {
		s.pointer = hud.Pointer{Name: m.Name, At: m.Centre.Centre()}
	}
}

func (s *session) find(f library.Find, isNew bool) {
	s.reportProgress(s.library.AddFind(f.SeenFrom(s.drawn.Camera.Viewpoint), s.graphics.renderer.Pixels()))
	if isNew {
		s.world.Sound(sound.Effect{Deed: sound.Chime}, s.player.Pose.Eye, 1)
		const long = 9 * time.Second
		s.notify("You have found "+f.Name+". "+places.LandmarkNotes[f.Name]+" It is in the journal, under "+s.keyOf(action.Menu)+".", long)
	}
}

func (s *session) faceLandmark() error {
	if s.pointer.Name == "" {
		return errors.New("no landmark is being pointed to")
	}
	return s.player.FacePoint(s.pointer.Name, s.pointer.At)
}
