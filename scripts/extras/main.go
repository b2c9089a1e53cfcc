// Command extras writes what goes beside the program in an archive.
//
//	extras VERSION FOLDER
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/hypercut/hypercut/internal/shell/cli"
)

const desktopEntry = `[Desktop Entry]
Type=Application
Name=hypercut
Comment=Stand in a 3D cut of a 4D voxel world, and turn it
Exec=hypercut
Icon=hypercut
Terminal=false
Categories=Education;Science;Math;
Keywords=4D;tesseract;voxel;cross-section;
StartupWMClass=hypercut
`

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: extras VERSION FOLDER")
	}
	for name, text := range map[string]string{
		"man/man1/hypercut.1":                     cli.ManPage(os.Args[1]),
		"bash-completion/completions/hypercut":    cli.BashCompletion(),
		"zsh/site-functions/_hypercut":            cli.ZshCompletion(),
		"fish/vendor_completions.d/hypercut.fish": cli.FishCompletion(),
		"applications/hypercut.desktop":           desktopEntry,
	} {
		path := filepath.Join(os.Args[2], name)
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o666)
		}
		if err != nil {
			log.Fatal(fmt.Errorf("extras: %w", err))
		}
	}
}
