package app

import "github.com/hypercut/hypercut/internal/shell/cli"

// runProfiled leaves profiles to the browser's own tools.
func (a *app) runProfiled(options cli.Options) error { return a.run(options) }
