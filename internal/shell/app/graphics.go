package app

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/glcontext"
	"github.com/hypercut/hypercut/internal/shell/display"
	"github.com/hypercut/hypercut/render"
)

// graphics is a GL context with its renderer. It outlasts a change of world.
type graphics struct {
	context  glcontext.Context
	renderer *render.Renderer

	// shaderFolder is where --shader-dir points, and shadersReadAt when it was last read.
	shaderFolder  string
	shadersReadAt time.Time
}

// openGraphics makes the renderer in a context, which it takes over.
func (a *app) openGraphics(context glcontext.Context) error {
	renderer, err := render.NewRenderer(context, config.Threads.Get(a.settings))
	if err != nil {
		context.Close()
		return err
	}
	a.graphics = &graphics{context: context, renderer: renderer, shaderFolder: config.ShaderDir.Get(a.settings)}
	_, err = a.graphics.reloadShaders()
	return err
}

// needGraphics opens a context that shows nothing, unless there is one. A batch run that never draws never makes one.
func (a *app) needGraphics() error {
	if a.graphics != nil {
		return nil
	}
	context, err := render.Headless()
	if err != nil {
		hidden, hiddenErr := a.system.Hidden()
		if errors.Is(hiddenErr, display.ErrNoScreen) {
			return err
		}
		if hiddenErr != nil {
			return hiddenErr
		}
		context = hidden
	}
	return a.openGraphics(context)
}

// reloadShaders gives the renderer the folder's shaders if they have changed. It reads them all a few times a second,
// which costs little and works however an editor saves.
func (g *graphics) reloadShaders() (changed bool, err error) {
	if g.shaderFolder == "" || time.Since(g.shadersReadAt) < 300*time.Millisecond {
		return false, nil
	}
	g.shadersReadAt = time.Now()
	changed, err = g.renderer.UseShaders(os.DirFS(g.shaderFolder))
	if err != nil && !changed {
		err = fmt.Errorf("--shader-dir: %w in %q", err, g.shaderFolder)
	}
	return changed, err
}

func (g *graphics) close() {
	g.renderer.Close()
	g.context.Close()
}
