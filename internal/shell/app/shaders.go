package app

import (
	"fmt"
	"os"
	"time"

	"github.com/hypercut/hypercut/render"
)

// shaderFolder is where --shader-dir points.
type shaderFolder struct {
	path   string
	readAt time.Time
}

// reload gives the renderer the folder's shaders if they have changed. It reads them all a few times a second,
// which costs little and works however an editor saves.
func (f *shaderFolder) reload(r *render.Renderer) (changed bool, err error) {
	if time.Since(f.readAt) < 300*time.Millisecond {
		return false, nil
	}
	f.readAt = time.Now()
	changed, err = r.UseShaders(os.DirFS(f.path))
	if err != nil && !changed {
		err = fmt.Errorf("--shader-dir: %w in %q", err, f.path)
	}
	return changed, err
}
