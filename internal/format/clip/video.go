package clip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"
	"log/slog"
	"os/exec"
	"strings"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
)

// videoWriter pipes frames to ffmpeg.
type videoWriter struct {
	Output
	draft     *atomicfile.Draft
	ffmpeg    *exec.Cmd
	pipe      io.WriteCloser
	complaint strings.Builder
}

func newVideo(o Output) (Writer, error) {
	container := containers[o.extension()]
	codec, err := container.chooseCodec(o.Path)
	if err != nil {
		return nil, err
	}
	if best := container.codecs[0]; codec != best {
		slog.Warn(fmt.Sprintf("this ffmpeg cannot use %s, so %q is encoded with %s", best.name, o.Path, codec.name))
	}
	draft, err := atomicfile.Begin(o.Path)
	if err != nil {
		return nil, err
	}
	running, stop := context.WithCancel(context.Background())
	v := &videoWriter{Output: o, draft: draft}
	pixelFormat := "yuv420p"
	if o.Transparent {
		pixelFormat = "yuva420p"
	}
	// Players want an even size, and assume the colours of HDTV.
	args := strings.Fields(fmt.Sprintf("-v error -y -f rawvideo -pixel_format rgba -video_size %dx%d -framerate %d -i - "+
		"-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 "+
		"-color_trc iec61966-2-1 -pix_fmt %s -fflags +bitexact -flags:v +bitexact -c:v %s %s %s",
		o.Width, o.Height, o.Rate, pixelFormat, codec.name, codec.arguments, container.arguments))
	// The prefix keeps a colon or a leading dash from meaning anything.
	v.ffmpeg = exec.CommandContext(running, "ffmpeg", append(args, "file:"+draft.Lend(stop))...)
	v.ffmpeg.Stderr = &v.complaint
	if v.pipe, err = v.ffmpeg.StdinPipe(); err == nil {
		err = v.ffmpeg.Start()
	}
	if err != nil {
		draft.Discard()
		return nil, fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	draft.Lend(func() {
		// It must be gone before the draft is, or it could make the file again.
		_ = v.ffmpeg.Process.Kill()
		_, _ = v.ffmpeg.Process.Wait()
		stop()
	})
	return v, nil
}

func (v *videoWriter) Add(f Frame) error {
	pixels := f.Picture.Pix
	if v.Transparent {
		straight := image.NewNRGBA(f.Picture.Rect)
		draw.Draw(straight, straight.Rect, f.Picture, image.Point{}, draw.Src)
		pixels = straight.Pix
	}
	if _, err := v.pipe.Write(pixels); err != nil {
		return cmp.Or(v.wait(), atomicfile.Describe(v.Path, err))
	}
	return nil
}

// wait lets ffmpeg end. Some of its versions complain of a full disk and still report success.
func (v *videoWriter) wait() error {
	_ = v.pipe.Close()
	err := v.ffmpeg.Wait()
	line, _, _ := strings.Cut(strings.TrimSpace(v.complaint.String()), "\n")
	if line != "" && (err != nil || strings.Contains(line, "rror") || strings.Contains(line, "space")) {
		err = errors.New(strings.TrimSpace(line))
	}
	if err != nil {
		return fmt.Errorf("cannot write %q: ffmpeg: %w", v.Path, err)
	}
	return nil
}

func (v *videoWriter) Finish() error {
	if err := v.wait(); err != nil {
		return err
	}
	return atomicfile.Commit(v.draft)
}

func (v *videoWriter) Discard() { v.draft.Discard() }
