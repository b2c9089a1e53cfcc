package client

import (
	"context"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/net/protocol"
)

// Connection is one try at being in a server's world. It reads and writes beside its owner, who never waits for the network.
type Connection struct {
	// Inbox has each of the server's messages, and last of all why there are no more.
	Inbox  chan Arrival
	outbox chan []byte
	// Close ends it.
	Close context.CancelFunc
}

// Arrival is an update, with its size in bytes, or the end of a connection.
type Arrival struct {
	*protocol.Update
	Bytes int
	Err   error
}

const inboxSize, dialTime = 512, 10 * time.Second

// unreachable is a failure to connect that another try would hardly mend, and malformed one of the server's messages.
type (
	unreachable struct{ error }
	malformed   struct{ error }
)

// Connect starts to connect, and to say hello.
func Connect(to protocol.Invitation, hello protocol.Hello) *Connection {
	ctx, cancel := context.WithCancel(context.Background())
	c := &Connection{Inbox: make(chan Arrival, inboxSize), outbox: make(chan []byte, 4*protocol.MaxPending), Close: cancel}
	hello.Version, hello.Secret = protocol.Version, to.Secret
	_ = c.Send(&protocol.FromGuest{Hello: &hello})
	go crash.Guarded(func() {
		defer cancel()
		c.deliver(ctx, Arrival{Err: c.run(ctx, to.Socket())})
	})()
	return c
}

// Send queues a message. One for which there is no room is dropped: it can only be a stance, since few requests are ever pending.
func (c *Connection) Send(m *protocol.FromGuest) error {
	text, err := protocol.Encode(m)
	if err == nil && (m.Ask != nil || len(c.outbox) < cap(c.outbox)/2) {
		c.outbox <- text
	}
	return err
}

func (c *Connection) deliver(ctx context.Context, a Arrival) {
	select {
	case c.Inbox <- a:
	case <-ctx.Done():
	}
}

func (c *Connection) run(ctx context.Context, address string) error {
	dialing, cancel := context.WithTimeout(ctx, dialTime)
	s, err := dial(dialing, address)
	cancel()
	if err != nil {
		return err
	}
	defer s.close()
	go crash.Guarded(func() { c.write(ctx, s) })()
	for {
		reading, cancel := context.WithTimeout(ctx, protocol.Silence)
		text, err := s.read(reading)
		cancel()
		if err != nil {
			return errLost
		}
		u, err := protocol.ReadUpdate(text)
		if errors.Is(err, protocol.ErrCutShort) {
			return errLost
		}
		if err != nil {
			return malformed{err}
		}
		c.deliver(ctx, Arrival{Update: u, Bytes: len(text)})
	}
}

var errLost = errors.New("the connection is lost")

// write keeps well within the server's rate, so that a long script is slowed and not refused. If it fails, so does the reading.
func (c *Connection) write(ctx context.Context, s *socket) {
	limiter := rate.NewLimiter(0.8*protocol.MaxRate, protocol.MaxPending)
	for limiter.Wait(ctx) == nil {
		select {
		case text := <-c.outbox:
			if s.write(ctx, text) != nil {
				return
			}
		case <-ctx.Done():
		}
	}
}
