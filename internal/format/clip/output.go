package clip

import (
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/picture"
)

// Output is where a clip goes.
type Output struct {
	Path          string
	Width, Height int
	// Rate is in frames a second.
	Rate        int
	Transparent bool
}

// OutputOf returns where some settings send their clip.
func OutputOf(settings config.Values) Output {
	size := config.Size.Get(settings)
	return Output{
		Path: config.ClipFile.Get(settings), Width: size.X, Height: size.Y,
		Rate: config.FPS.Get(settings), Transparent: config.Transparent.Get(settings),
	}
}

// Frame is one picture of a clip.
type Frame struct {
	Number  int
	Picture *image.RGBA
	Recipe  *picture.Recipe
}

// Writer takes a clip's frames in order. Until Finish, Discard takes back all that is not whole by itself.
type Writer interface {
	Add(Frame) error
	Finish() error
	Discard()
}

// counter is where a frame's number goes in a name.
var counter = regexp.MustCompile(`%(0[1-9])?d`)

// CheckName says why a path is not one that a clip can have, if it is not.
func CheckName(path string) error {
	switch (&Output{Path: path}).extension() {
	case ".gif", ".mp4", ".webm":
		return nil
	case ".png":
		if len(counter.FindAllString(filepath.Base(path), 2)) == 1 {
			return nil
		}
		return fmt.Errorf("%q needs one place for the frame's number, as in frame-%%04d.png", path)
	}
	return fmt.Errorf("%q does not end in .gif, .mp4, .webm or .png", path)
}

func (o *Output) extension() string { return strings.ToLower(filepath.Ext(o.Path)) }

// IsNumbered reports whether each frame is a picture of its own.
func (o *Output) IsNumbered() bool { return o.extension() == ".png" }

// FileOf returns the file that a frame goes to.
func (o *Output) FileOf(frame int) string {
	if !o.IsNumbered() {
		return o.Path
	}
	folder, name := filepath.Split(o.Path)
	return folder + counter.ReplaceAllStringFunc(name, func(place string) string {
		digits, _ := strconv.Atoi(place[1 : len(place)-1])
		return fmt.Sprintf("%0*d", digits, frame)
	})
}

// maxGIFRate is the most frames a second that browsers play a GIF at.
const maxGIFRate = 50

// CheckFormat says what the format cannot hold, if anything.
func (o *Output) CheckFormat() error {
	switch ext := o.extension(); {
	case ext == ".mp4" && o.Transparent:
		return errors.New("--transparent needs .webm, .gif or numbered PNGs: an MP4 has no transparency")
	case ext == ".gif" && o.Rate > maxGIFRate:
		return fmt.Errorf("--fps: a GIF has at most %d frames a second", maxGIFRate)
	}
	return nil
}

// CheckTools says what is missing to write the format, if anything.
func (o *Output) CheckTools() error {
	container, isVideo := containers[o.extension()]
	if !isVideo {
		return nil
	}
	_, err := container.chooseCodec(o.Path)
	return err
}

// Open starts the clip. A GIF asks for samples of the whole of it, to choose its colours from.
func (o Output) Open(samples func() ([]*image.RGBA, error)) (Writer, error) {
	switch o.extension() {
	case ".png":
		return pngWriter{o}, nil
	case ".gif":
		pictures, err := samples()
		if err != nil {
			return nil, err
		}
		return newGIF(o, pictures)
	}
	return newVideo(o)
}

type pngWriter struct{ Output }

func (p pngWriter) Add(f Frame) error {
	return atomicfile.Write(p.FileOf(f.Number), func(w io.Writer) error { return f.Recipe.Encode(w, f.Picture) })
}

func (pngWriter) Finish() error { return nil }

func (pngWriter) Discard() {}
