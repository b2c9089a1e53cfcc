package client

import (
	"context"
	"errors"
	"syscall/js"

	"github.com/hypercut/hypercut/internal/base/promise"
	"github.com/hypercut/hypercut/internal/net/protocol"
)

// socket is the browser's WebSocket. A library's would bring Go's HTTP client, which adds a third to the download.
type socket struct {
	value     js.Value
	listeners map[string]js.Func
	messages  chan string
	closed    chan struct{}
	isClosed  bool
}

var errClosed = errors.New("the server does not answer")

func dial(ctx context.Context, address string) (*socket, error) {
	s := &socket{listeners: map[string]js.Func{}, messages: make(chan string, inboxSize), closed: make(chan struct{})}
	if err := promise.Try(func() { s.value = js.Global().Get("WebSocket").New(address) }); err != nil {
		return nil, unreachable{err}
	}
	opened := make(chan struct{})
	s.on("onopen", func(js.Value) { close(opened) })
	s.on("onclose", func(js.Value) { s.close() })
	s.on("onmessage", func(e js.Value) {
		// A browser cannot be told to wait, so a page that falls behind starts afresh.
		if text := e.Get("data").String(); len(text) <= protocol.MaxUpdate && len(s.messages) < cap(s.messages) {
			s.messages <- text
		} else {
			s.close()
		}
	})
	select {
	case <-opened:
		return s, nil
	case <-s.closed:
	case <-ctx.Done():
		s.close()
	}
	return nil, errClosed
}

func (s *socket) on(event string, f func(js.Value)) {
	s.listeners[event] = js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(args[0])
		return nil
	})
	s.value.Set(event, s.listeners[event])
}

func (s *socket) read(ctx context.Context) ([]byte, error) {
	select {
	case text := <-s.messages:
		return []byte(text), nil
	case <-s.closed:
	case <-ctx.Done():
	}
	// The last word may have come with the end.
	if len(s.messages) > 0 {
		return []byte(<-s.messages), nil
	}
	return nil, errClosed
}

func (s *socket) write(_ context.Context, text []byte) error {
	if s.isClosed {
		return errClosed
	}
	return promise.Try(func() { s.value.Call("send", string(text)) })
}

func (s *socket) close() {
	if s.isClosed {
		return
	}
	s.isClosed = true
	close(s.closed)
	for event, listener := range s.listeners {
		s.value.Set(event, js.Null())
		listener.Release()
	}
	s.value.Call("close")
}
