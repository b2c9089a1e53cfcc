package render

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hypercut/hypercut/internal/base/config"
)

// The fault is a race in the driver that takes hours to show, so the test runs again with that slowed down.
func TestLlvmpipeFreesNoFenceThatItIsSignalling(t *testing.T) {
	const slowed = "HYPERCUT_TEST_SLOW_SIGNALS"
	needGL(t)
	if !renderer.device.Info().Llvmpipe {
		t.Skip("the driver is another")
	}
	if os.Getenv(slowed) != "" {
		sight, asked := open(t, terrain).settle(t, atQuality(withRadius(views[0].lifeless(), 4), config.Low), true)
		for range 80 {
			onGL(t, func() error { return renderer.Draw(sight, asked) })
		}
		return
	}
	library := filepath.Join(t.TempDir(), "slow_signals.so")
	if out, err := exec.Command("cc", "-shared", "-fPIC", "-o", library, "testdata/slow_signals.c", "-ldl").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	again := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), slowed+"=1", "LD_PRELOAD="+library)
	if out, err := again.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
