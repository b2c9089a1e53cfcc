// Command figures draws the manual's pictures that are not screenshots.
//
//	figures flatland OUT.png
//	figures row OUT.png IN.png...
package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"log"
	"os"

	"github.com/hypercut/hypercut/internal/capture"
)

func main() {
	log.SetFlags(0)
	var img image.Image
	switch args := os.Args[1:]; {
	case len(args) == 2 && args[0] == "flatland":
		img = flatland()
	case len(args) > 2 && args[0] == "row":
		img = row(args[2:])
	default:
		log.Fatal("usage: figures flatland OUT.png | figures row OUT.png IN.png...")
	}
	if err := capture.PNG(os.Args[2], img); err != nil {
		log.Fatal(err)
	}
}

// row puts pictures of one size side by side.
func row(paths []string) image.Image {
	const gap = 6
	var all *image.RGBA
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			log.Fatal(err)
		}
		part, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			log.Fatal(err)
		}
		step := part.Bounds().Dx() + gap
		if all == nil {
			all = image.NewRGBA(image.Rect(0, 0, step*len(paths)-gap, part.Bounds().Dy()))
		}
		draw.Draw(all, part.Bounds().Add(image.Pt(i*step, 0)), part, image.Point{}, draw.Src)
	}
	return all
}
