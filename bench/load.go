package bench

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/net/client"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
)

// LoadFigures are a server's, with guests who are all in sight of each other.
type LoadFigures struct {
	Guests     int     `json:"guests" help:"each walks, looks round, turns its cut, and builds twice a second"`
	Edits      int     `json:"edits" help:"made in all"`
	Unseen     int     `json:"unseen" help:"edits that some guest never got"`
	Cores      float64 `json:"server_cores" help:"the server's processor time, with its start and its saves, over the time of play"`
	PeakMB     int     `json:"server_mb" help:"its memory at its peak; 0 where the system does not say"`
	MedianMS   float64 `json:"seen_median_ms" help:"from an edit until the last guest has it"`
	Worst1MS   float64 `json:"seen_99_ms" help:"the same, for 99 in 100"`
	ReceivedKB float64 `json:"received_kb_s" help:"the most that a guest receives, in 1000 bytes a second"`
}

const (
	loadSeconds = 20
	// A guest sends a stance in each tick, and an edit in every fifth.
	loadTick, ticksToEdit = 100 * time.Millisecond, 5
	loadTicks             = int(loadSeconds * time.Second / loadTick)
)

// Load starts this program as a server of its own on the loopback address, and has some guests play there.
func Load(count int, source config.Values) (f LoadFigures, err error) {
	folder, err := os.MkdirTemp("", "hypercut")
	if err != nil {
		return f, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	source = config.Save.With(config.Host.With(source, "0"), filepath.Join(folder, "load.hypercut"))
	server, console, invitation, err := startServer(config.LogLevel.With(source, config.Errors))
	if err != nil {
		return f, err
	}
	f, err = playOn(invitation, count)
	_, f.PeakMB = residentMBOf(fmt.Sprint(server.Process.Pid))
	_, _ = io.WriteString(console, "quit\n")
	if err = cmp.Or(err, server.Wait()); err == nil {
		f.Cores = rounded((server.ProcessState.UserTime() + server.ProcessState.SystemTime()).Seconds() / loadSeconds)
	}
	return f, err
}

func startServer(settings config.Values) (server *exec.Cmd, console io.Writer, invitation protocol.Invitation, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, nil, invitation, err
	}
	server = exec.Command(program, settings.In(config.CommandLine).Args()...)
	server.Stderr = os.Stderr
	console, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err = cmp.Or(inErr, outErr, server.Start()); err != nil {
		return nil, nil, invitation, err
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	if invitation, err = protocol.ReadInvitation(line); err != nil {
		return nil, nil, invitation, cmp.Or(server.Wait(), errors.New("the server has given no invitation"))
	}
	return server, console, invitation, nil
}

// crowd is the guests of a benchmark. They speak the protocol and keep no world, so that they leave the processors to the server.
type crowd struct {
	mu sync.Mutex
	// edits are by their cells, each of which is built once.
	edits map[hyper.Cell]*timedEdit
}

type timedEdit struct {
	madeAt, seenAt time.Time
	seenBy         int
}

type bot struct {
	*client.Connection
	number int
	bytes  int
}

func playOn(invitation protocol.Invitation, count int) (f LoadFigures, err error) {
	c := crowd{edits: map[hyper.Cell]*timedEdit{}}
	var (
		bots  []*bot
		start player.Spot
	)
	for n := range count {
		b := &bot{Connection: client.Connect(invitation, protocol.Hello{Token: rand.Text(), Name: fmt.Sprint("Bot ", n)}), number: n}
		defer b.Close()
		first := <-b.Inbox
		if first.Err != nil || first.Welcome == nil {
			return f, fmt.Errorf("guest %d cannot join: %w", n+1, cmp.Or(first.Err, errors.New("it is refused")))
		}
		bots, start = append(bots, b), cmp.Or(start, first.Welcome.Start.Spot)
	}
	var playing sync.WaitGroup
	failures := make([]error, count)
	for n, b := range bots {
		playing.Go(func() { failures[n] = c.play(b, start, count) })
	}
	playing.Wait()
	f = LoadFigures{Guests: count, Edits: len(c.edits)}
	var delays []float64
	for _, e := range c.edits {
		if delays = append(delays, e.seenAt.Sub(e.madeAt).Seconds()*1000); e.seenBy < count {
			delays[len(delays)-1], f.Unseen = loadSeconds*1000, f.Unseen+1
		}
	}
	if err := cmp.Or(failures...); err != nil {
		return f, err
	}
	slices.Sort(delays)
	f.MedianMS, f.Worst1MS = rounded(delays[len(delays)/2]), rounded(delays[len(delays)*99/100])
	for _, b := range bots {
		f.ReceivedKB = max(f.ReceivedKB, rounded(float64(b.bytes)/1000/loadSeconds))
	}
	return f, nil
}

// play is one guest's, who goes round a circle of their own near the start.
func (c *crowd) play(b *bot, start player.Spot, count int) error {
	// They do not all act in the same millisecond.
	time.Sleep(loadTick * ticksToEdit * time.Duration(b.number) / time.Duration(count))
	ticker := time.NewTicker(loadTick)
	defer ticker.Stop()
	// The last edits have a second more to arrive.
	for tick := 0; tick < loadTicks+2*ticksToEdit+10; {
		select {
		case a := <-b.Inbox:
			if err := c.hear(b, a, tick < loadTicks); err != nil {
				return err
			}
		case <-ticker.C:
			if tick++; tick <= loadTicks {
				c.act(b, start, tick)
			}
		}
	}
	return nil
}

func (c *crowd) act(b *bot, start player.Spot, tick int) {
	const radius, turnsASecond = 6, 0.12
	v := start.Viewpoint()
	angle := 2*math.Pi*turnsASecond*float64(tick)*loadTick.Seconds() + float64(b.number)
	v.Pose.Angles.ZW += hyper.Radians(0.3 * math.Sin(angle/2))
	middle := slice.Vec{float64(b.number % 10), 0, float64(b.number / 10)}
	v.Pose = v.Pose.Walk(middle.Add(slice.Vec{radius * math.Cos(angle), 0.3 * math.Sin(5*angle), radius * math.Sin(angle)}))
	v.Yaw, v.Pitch = math.Remainder(angle*180/math.Pi+90, 360), 15*math.Sin(2*angle)
	// These are all small and in range.
	_ = b.Send(&protocol.FromGuest{Stance: &protocol.Stance{Stance: player.Stance{Spot: player.SpotOf(v)}}})
	if tick%ticksToEdit != 0 {
		return
	}
	n, number := int64(b.number), int64(tick/ticksToEdit)
	cell := start.Eye.Cell().Add(hyper.Cell{n%15*2 - 15, 3 + number/16, n/15*2 - 15, number%16 - 8})
	c.mu.Lock()
	c.edits[cell] = &timedEdit{madeAt: time.Now()}
	c.mu.Unlock()
	build := player.Build{Edits: edit.List{edit.Set{Cells: []hyper.Cell{cell}, Block: block.Planks}}}
	_ = b.Send(&protocol.FromGuest{Ask: &protocol.Ask{Number: int(number), Request: build}})
}

func (c *crowd) hear(b *bot, a client.Arrival, isCounted bool) error {
	switch {
	case a.Err != nil:
		return a.Err
	case a.Refusal != "":
		return errors.New(a.Refusal)
	case len(a.Answers) > 0 && a.Answers[0].Error != "":
		return errors.New(a.Answers[0].Error)
	case isCounted:
		// A WebSocket message has a head of up to four bytes.
		b.bytes += a.Bytes + 4
	}
	now := time.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, patch := range a.Cells {
		for cell := range patch.Cells() {
			if e := c.edits[cell]; e != nil {
				e.seenAt, e.seenBy = now, e.seenBy+1
			}
		}
	}
	return nil
}
