package server

import (
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// A guest moves themselves. A visitor goes at most visitorSpeed cells a second, which is a sprint while travelling, and may save up
// visitorBurst cells for messages that come late.
const visitorSpeed, visitorBurst = 20, 64

// travel is how far a visitor has lately gone, as of a time.
type travel struct {
	used float64
	at   time.Time
}

func (t *travel) allows(distance float64) bool {
	t.used, t.at = max(t.used-visitorSpeed*time.Since(t.at).Seconds(), 0), time.Now()
	if t.used+distance > visitorBurst {
		return false
	}
	t.used += distance
	return true
}

func (s *Server) takeStance(guest *seat, stance *protocol.Stance) {
	if stance.Put != guest.put.Count {
		return
	}
	guest.hasStance = true
	if s.isTooFast(guest, stance) {
		guest.moveTo(guest.person.To)
		guest.told.addLines([]player.Event{player.Warning("A visitor cannot move that fast, so you are put back")})
		return
	}
	guest.stance = *stance
	guest.standIn.Adopt(&stance.Stance)
}

func (s *Server) isTooFast(guest *seat, stance *protocol.Stance) bool {
	// Around an object the eye swings wide with each turn, and there is nowhere to keep anyone from.
	if _, hasGround := s.world.Source.(catalog.Landscape); !hasGround || guest.person.Role != world.Visitor {
		return false
	}
	leader := s.world.Company.Numbered(stance.Follows)
	if leader != nil && leader != guest.person && stance.Eye.Sub(leader.To.Pose.Eye).Len() < 2*player.Leash {
		return false
	}
	way := stance.Eye.Sub(guest.person.To.Pose.Eye)
	// Anyone may fall.
	way[hyper.Y] = max(way[hyper.Y], 0)
	return !guest.travel.allows(way.Len())
}

// moveTo tells a guest where they are.
func (guest *seat) moveTo(v camera.Viewpoint) {
	guest.person.Jump(v)
	guest.put = protocol.Put{Spot: player.SpotOf(v), Count: guest.put.Count + 1}
}

// audience is whom a scene's script has: it speaks to all, and it sees and moves the host, or with no host in the world, the guest
// who has been there longest.
type audience struct{ *Server }

// first returns that guest, or nil for the host.
func (a audience) first() *seat {
	if a.config.HostPlays || len(a.present) == 0 {
		return nil
	}
	return a.present[0]
}

func (a audience) Facing() camera.Viewpoint {
	if guest := a.first(); guest != nil {
		return guest.person.To
	}
	return a.host.Facing()
}

func (a audience) Put(v camera.Viewpoint) error {
	guest := a.first()
	if guest == nil {
		return a.host.Put(v)
	}
	err := new(player.SpotOf(v)).Check()
	if err == nil {
		guest.moveTo(v)
	}
	return err
}

func (a audience) Follow(b *toys.Body) {
	guest := a.first()
	if guest == nil {
		a.host.Follow(b)
		return
	}
	if guest.told.track = new(0); b != nil {
		*guest.told.track = b.ID
	}
}

func (a audience) Tell(text string, isWarning bool) {
	a.host.Tell(text, isWarning)
	// A warning is about the script's file, which is the host's affair.
	for i := 0; i < len(a.present) && !isWarning; i++ {
		a.present[i].told.addLines([]player.Event{player.Announcement(text)})
	}
}
