//go:build !js

package client

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"github.com/coder/websocket"

	"github.com/hypercut/hypercut/internal/net/protocol"
)

// socket is a WebSocket. One goroutine may read it while another writes.
type socket struct{ conn *websocket.Conn }

// stayingClient goes only where the invitation says.
var stayingClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func dial(ctx context.Context, address string) (*socket, error) {
	conn, reply, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: stayingClient})
	if err == nil {
		conn.SetReadLimit(protocol.MaxUpdate)
		return &socket{conn}, nil
	}
	if reply != nil {
		status := reply.StatusCode
		return nil, unreachable{fmt.Errorf("no hypercut server is there: it answers %d %s", status, http.StatusText(status))}
	}
	if cause, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return nil, unreachable{fmt.Errorf("its certificate is not trusted: %w", cause.Err)}
	}
	if cause, ok := errors.AsType[*net.OpError](err); ok && cause.Op == "dial" {
		return nil, unreachable{cause.Err}
	}
	if cause, ok := errors.AsType[*url.Error](err); ok {
		return nil, cause.Err
	}
	return nil, err
}

func (s *socket) read(ctx context.Context) ([]byte, error) {
	_, text, err := s.conn.Read(ctx)
	return text, err
}

func (s *socket) write(ctx context.Context, text []byte) error {
	return s.conn.Write(ctx, websocket.MessageText, text)
}

func (s *socket) close() { _ = s.conn.CloseNow() }
