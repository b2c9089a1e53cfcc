// Command hypercut-web is hypercut in a browser: in the page, and again in each of its workers.
package main

import (
	"os"

	"github.com/hypercut/hypercut/internal/shell/app"
	"github.com/hypercut/hypercut/internal/shell/browser"
)

func main() {
	if browser.IsWorker() {
		browser.Work()
	}
	page := browser.New()
	// Only a page's own script can give it flags, as the checks and the benchmarks do.
	args := os.Args[1:]
	if len(args) == 0 {
		args = page.Arguments()
	}
	page.End(app.Main(args, os.Stdout, page))
	// The page's listeners are still to be answered.
	select {}
}
