// Command zip packs a folder's contents, where the system may have no program that does.
//
//	zip FOLDER OUT.zip
package main

import (
	"archive/zip"
	"cmp"
	"io"
	"log"
	"os"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: zip FOLDER OUT.zip")
	}
	err := atomicfile.Write(os.Args[2], func(w io.Writer) error {
		archive := zip.NewWriter(w)
		return cmp.Or(archive.AddFS(os.DirFS(os.Args[1])), archive.Close())
	})
	if err != nil {
		log.Fatal(err)
	}
}
