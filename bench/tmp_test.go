package bench

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/views"
	"github.com/hypercut/hypercut/internal/world"
	"github.com/hypercut/hypercut/terrain4d"
	"runtime/debug"
	"testing"
)

func sub() Subject {
	debug.SetGCPercent(15)
	s := shot.Default()
	views.Spawn(terrain4d.New(1), &s)
	return Subject{func() hyper.Source { return terrain4d.New(1) }, s, world.Config{Workers: 2, Budget: 1 << 30}}
}
func TestRecut(t *testing.T) { var c CutTimes; c.recut(sub()); t.Log(c.Recut, c.RecutScalar) }
func TestCold(t *testing.T) {
	s := sub()
	s.Config.Workers = 1
	var a, b samples
	r := s.Spec.Request()
	for range 5 {
		r.Cubes = false
		coldView(&a, s.Source(), s.Config, r)
		r.Cubes = true
		coldView(&b, s.Source(), s.Config, r)
	}
	t.Log(a, b)
}
func TestCube(t *testing.T) {
	s := sub()
	s.Config.Workers = 1
	var b samples
	r := s.Spec.Request()
	for range 20 {
		r.Cubes = true
		coldView(&b, s.Source(), s.Config, r)
	}
	t.Log(b)
}
