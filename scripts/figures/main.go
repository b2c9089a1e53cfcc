// Command figures draws the manual's one picture that is not a screenshot.
//
//	figures OUT.png
package main

import (
	"image/png"
	"io"
	"log"
	"os"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: figures OUT.png")
	}
	err := atomicfile.Write(os.Args[1], func(w io.Writer) error { return png.Encode(w, flatland()) })
	if err != nil {
		log.Fatal(err)
	}
}
