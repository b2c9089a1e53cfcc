package clip

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"slices"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
)

// gifWriter streams an endless loop with one palette. The standard library's encoder needs all frames at once.
type gifWriter struct {
	Output
	draft       *atomicfile.Draft
	palette     *palette
	shown, next []uint8
	frames      int
}

// clearIndex is the colour that lets the frame before, or the background, show.
const clearIndex = 255

func words(dst []byte, values ...int) []byte {
	for _, v := range values {
		dst = binary.LittleEndian.AppendUint16(dst, uint16(v))
	}
	return dst
}

func newGIF(o Output, samples []*image.RGBA) (Writer, error) {
	draft, err := atomicfile.Begin(o.Path)
	if err != nil {
		return nil, err
	}
	g := &gifWriter{Output: o, draft: draft, palette: newPalette(samples)}
	g.shown, g.next = bytes.Repeat([]byte{clearIndex}, o.Width*o.Height), make([]uint8, o.Width*o.Height)
	// A global table of 256 colours.
	head := append(words([]byte("GIF89a"), o.Width, o.Height), 0xf7, clearIndex, 0)
	for _, c := range append(slices.Clone(g.palette.colours), make([]rgb, 256-len(g.palette.colours))...) {
		head = append(head, byte(c[0]), byte(c[1]), byte(c[2]))
	}
	// A failure sticks to the draft, and shows at the next frame.
	_, _ = draft.Write(append(head, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...))
	return g, nil
}

func (g *gifWriter) Add(f Frame) error {
	for i := range g.next {
		index := uint8(clearIndex)
		if c, shows := colourAt(f.Picture.Pix[4*i:]); shows {
			index = g.palette.index(c, i%g.Width, i/g.Width)
		}
		// A pixel that has not changed compresses best as a clear one.
		g.next[i] = index
		if !g.Transparent && index == g.shown[i] {
			g.next[i] = clearIndex
		}
		g.shown[i] = index
	}
	var packed bytes.Buffer
	compressor := lzw.NewWriter(&packed, lzw.LSB, 8)
	// Writing to memory cannot fail.
	_, _ = compressor.Write(g.next)
	_ = compressor.Close()

	// Delays are in hundredths of a second, and rounded so that they add up right.
	delay, disposal := 100*(g.frames+1)/g.Rate-100*g.frames/g.Rate, byte(1)
	g.frames++
	if g.Transparent {
		disposal = 2
	}
	block := append(words([]byte{0x21, 0xf9, 4, disposal<<2 | 1}, delay), clearIndex, 0, 0x2c)
	block = append(words(block, 0, 0, g.Width, g.Height), 0, 8)
	for part := range slices.Chunk(packed.Bytes(), 255) {
		block = append(append(block, byte(len(part))), part...)
	}
	_, err := g.draft.Write(append(block, 0))
	return atomicfile.Describe(g.Path, err)
}

func (g *gifWriter) Finish() error {
	_ = g.draft.WriteByte(0x3b)
	return atomicfile.Commit(g.draft)
}

func (g *gifWriter) Discard() { g.draft.Discard() }
