package app

import (
	"fmt"
	"maps"
	"os"
	"time"

	"github.com/hypercut/hypercut/render"
	"github.com/hypercut/hypercut/shaders"
)

// shaderFolder is where --shader-dir points.
type shaderFolder struct {
	path   string
	tried  shaders.Files
	readAt time.Time
}

// reload gives the renderer the folder's shaders if they have changed. It reads them all a few times a second,
// which costs little and works however an editor saves.
func (f *shaderFolder) reload(r *render.Renderer) (changed bool, err error) {
	if time.Since(f.readAt) < 300*time.Millisecond {
		return false, nil
	}
	f.readAt = time.Now()
	files, err := shaders.Read(os.DirFS(f.path))
	if f.tried != nil && (err != nil || maps.Equal(files, f.tried)) {
		return false, nil //nolint:nilerr // an editor may take a file away for a moment while it saves
	}
	if len(files) == 0 {
		return false, fmt.Errorf("--shader-dir: there are no shaders in %q", f.path)
	}
	f.tried = files
	return true, r.UseShaders(files)
}
