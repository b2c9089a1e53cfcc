package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/net/protocol"
)

// connection is a guest's socket. One goroutine reads it and one writes it, and neither holds the world's lock while it waits.
type connection struct {
	socket *websocket.Conn
	// outbox holds few, since what a slow guest has missed is worked out afresh once they can take it.
	outbox chan *protocol.Update
	// live ends with the connection. Its cause is what the guest is told, unless that is errLost.
	live context.Context
	end  context.CancelCauseFunc
}

var (
	errLost  = errors.New("the connection is lost")
	errFlood = fmt.Errorf("too many messages: the limit is %d a second, and %d requests unanswered", protocol.MaxRate, protocol.MaxPending)
)

// helloTime is how long a stranger has to show the secret.
const helloTime = 5 * time.Second

// attend serves a socket until it ends.
func (s *Server) attend(socket *websocket.Conn) {
	c := &connection{socket: socket, outbox: make(chan *protocol.Update, 4)}
	c.live, c.end = context.WithCancelCause(context.Background())
	// A message that is too long is refused here, with a reason.
	socket.SetReadLimit(-1)
	defer context.AfterFunc(s.ending, func() { c.end(errClosed) })()
	written := make(chan struct{})
	go crash.Guarded(func() {
		defer close(written)
		c.write(s.ended)
	})()
	guest, err := s.greet(c)
	if err == nil {
		err = s.listen(c, guest)
		s.locked(func() { s.disconnect(guest, c, err) })
	} else if !errors.Is(err, errLost) {
		slog.Debug("a stranger is refused: " + err.Error())
	}
	c.end(err)
	<-written
}

// read returns the next message, which must come within some time and have at most some bytes.
func (c *connection) read(until context.Context, within time.Duration, most int) ([]byte, error) {
	ctx, cancel := context.WithTimeout(until, within)
	defer cancel()
	_, reader, err := c.socket.Reader(ctx)
	if err != nil {
		return nil, errLost
	}
	text, err := io.ReadAll(io.LimitReader(reader, int64(most)+1))
	switch {
	case err != nil:
		return nil, errLost
	case len(text) > most:
		return nil, fmt.Errorf("the message is too large: the limit is %d bytes", most)
	}
	return text, nil
}

// write sends updates until the connection ends, and then its last word.
func (c *connection) write(until context.Context) {
	defer func() { _ = c.socket.CloseNow() }()
	send := func(u *protocol.Update) error {
		ctx, cancel := context.WithTimeout(until, protocol.Silence)
		defer cancel()
		text, err := json.Marshal(u)
		if err != nil {
			// All that is in a world has been checked.
			panic(err)
		}
		return c.socket.Write(ctx, websocket.MessageText, text)
	}
	for c.live.Err() == nil || len(c.outbox) > 0 {
		select {
		case u := <-c.outbox:
			if send(u) != nil {
				c.end(errLost)
				return
			}
		case <-c.live.Done():
		}
	}
	reason := context.Cause(c.live)
	if errors.Is(reason, errLost) || send(&protocol.Update{Refusal: reason.Error()}) != nil {
		return
	}
	// The guest's answer is waited for, so that the refusal is not lost in a reset.
	defer context.AfterFunc(until, func() { _ = c.socket.CloseNow() })()
	_ = c.socket.Close(websocket.StatusPolicyViolation, fmt.Sprintf("%.30s", reason))
}

func (s *Server) greet(c *connection) (guest *seat, err error) {
	text, err := c.read(s.ended, helloTime, protocol.MaxHello)
	if err != nil {
		return nil, err
	}
	hello, err := protocol.ReadHello(text)
	if err != nil {
		return nil, err
	}
	if !s.locked(func() { guest, err = s.admit(c, hello) }) {
		return nil, errClosed
	}
	return guest, err
}

// listen takes a guest's messages, and returns why there are no more.
func (s *Server) listen(c *connection, guest *seat) error {
	messages := rate.NewLimiter(protocol.MaxRate, protocol.MaxBurst)
	for c.live.Err() == nil {
		text, err := c.read(s.ended, protocol.Silence, protocol.MaxMessage)
		if err != nil {
			return err
		}
		if !messages.Allow() {
			return errFlood
		}
		start := time.Now()
		m, err := protocol.ReadFromGuest(text)
		if err != nil || m.Bye {
			return cmp.Or(err, errBye)
		}
		work := time.Since(start)
		s.locked(func() {
			if start = time.Now(); guest.connection == c {
				err = s.take(guest, &m)
			}
		})
		if err != nil {
			return err
		}
		// Heavy work is not refused, but this guest alone then waits. If that is cut short, the connection has ended.
		work += time.Since(start)
		_ = guest.work.WaitN(c.live, int(min(work.Microseconds(), workBurst)))
	}
	return context.Cause(c.live)
}

var errBye = fmt.Errorf("%w: the guest has left", errLost)

// A guest's messages may take the server workRate microseconds in a second, and workBurst at once.
const workRate, workBurst = 200_000, 1_000_000
