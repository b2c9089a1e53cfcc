// Package speaker plays a mix on the system's sound device. It alone imports oto, which loads the system's library only if it is there.
package speaker

import (
	"io"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/hypercut/hypercut/internal/base/sound"
)

// playing is kept, since the collector would close it.
var playing *oto.Player

// Play opens the device, which may take a while, and has it read a mix until the program ends. It may be called once.
func Play(mix io.Reader) error {
	// A shorter delay would run dry when the processors are busy.
	const delay = 40 * time.Millisecond
	hush()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sound.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: delay, ApplicationName: "hypercut",
	})
	if err != nil {
		return err
	}
	<-ready
	if err := device.Err(); err != nil {
		return err
	}
	playing = device.NewPlayer(mix)
	playing.SetBufferSize(int(2*delay*sound.Rate/time.Second) * sound.FrameBytes)
	playing.Play()
	return nil
}
