package clip

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"strings"
)

// codec is one of ffmpeg's encoders, with its arguments.
type codec struct{ name, arguments string }

// container is a kind of video file.
type container struct {
	arguments string
	// codecs come best first. Some builds of ffmpeg leave out libx264, for its licence; every build has mpeg4.
	codecs []codec
}

var containers = map[string]container{
	".mp4": {"-movflags +faststart -f mp4", []codec{
		{"libx264", "-crf 17 -preset medium"},
		{"libopenh264", "-b:v 20M"},
		{"h264_videotoolbox", "-b:v 20M"},
		{"mpeg4", "-q:v 2"},
	}},
	".webm": {"-f webm", []codec{
		{"libvpx-vp9", "-crf 24 -b:v 0 -cpu-used 4 -row-mt 1"},
		{"libvpx", "-crf 8 -b:v 20M -auto-alt-ref 0"},
	}},
}

// chooseCodec returns the best of the container's codecs that this system's ffmpeg can use.
func (c container) chooseCodec(path string) (codec, error) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return codec{}, fmt.Errorf("%q needs ffmpeg, which is not on the PATH; install it, or write a .gif or numbered PNGs", path)
	}
	var tried []string
	for _, candidate := range c.codecs {
		if candidate.works() {
			return candidate, nil
		}
		tried = append(tried, candidate.name)
	}
	return codec{}, fmt.Errorf("%q needs an ffmpeg that can encode with %s; or write a .gif or numbered PNGs",
		path, strings.Join(tried, " or "))
}

// works encodes one frame, because ffmpeg also lists encoders whose library or hardware is missing.
func (c codec) works() bool {
	const side = 128
	args := fmt.Sprintf("-f rawvideo -pixel_format yuv420p -video_size %[1]dx%[1]d -i - -c:v %s %s -f null -", side, c.name, c.arguments)
	trial := exec.CommandContext(context.Background(), "ffmpeg", strings.Fields(args)...)
	trial.Stdin = bytes.NewReader(make([]byte, side*side*3/2))
	return trial.Run() == nil
}
