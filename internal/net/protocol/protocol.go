// Package protocol is the messages between a server and its guests, as docs/protocol.md promises them. Each is one JSON object in
// one WebSocket message.
package protocol

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/sim/player"
)

// Version changes only if a message can no longer mean what it did. A key that the other side does not know is passed over.
const Version = 1

// Path is that of the WebSocket, beside the page.
const Path = "play"

// The limits of what a guest sends.
const (
	// MaxHello and MaxMessage are in bytes.
	MaxHello, MaxMessage = 4 << 10, 1 << 20
	// MaxRate is in messages a second, of which there may be MaxBurst at once.
	MaxRate, MaxBurst = 1000, 2000
	// MaxPending is how many requests may be waiting for their answers.
	MaxPending = 256
	// MaxCells and MaxBricks bound the regions of one step of edits, and MaxPasted the cells that it lists.
	MaxCells, MaxBricks, MaxPasted = 4_000_000, 4000, 700_000
	// MinReach and MaxReach bound how far around them, in cells, a guest is told of changes.
	MinReach, MaxReach = 96, 1024
)

// MaxUpdate is the most bytes in a message from a server.
const MaxUpdate = 16 << 20

// Each side says something every Heartbeat, and drops a connection on which it has heard nothing for Silence.
const Heartbeat, Silence = time.Second, 15 * time.Second

// FromGuest is a guest's message. The first has Hello, and each of the rest has one of the others, or none.
type FromGuest struct {
	Hello  *Hello  `json:"hello,omitzero"`
	Stance *Stance `json:"stance,omitzero"`
	Ask    *Ask    `json:"ask,omitzero"`
	// Bye says that they will not come back.
	Bye bool `json:"bye,omitzero"`
}

// Hello asks to be let in, or back in.
type Hello struct {
	Version int    `json:"version"`
	Secret  string `json:"secret"`
	// Token is a secret of the guest's own choice, by which the server knows them again.
	Token string `json:"token"`
	Name  string `json:"name,omitzero"`
	// OrAny is set if they would rather have another name than be refused.
	OrAny bool `json:"or_any,omitzero"`
	// These are the numbers of the last update, answer and line of chat that they have had.
	Updated  int `json:"updated,omitzero"`
	Answered int `json:"answered,omitzero"`
	Heard    int `json:"heard,omitzero"`
}

// Stance is where a guest is, and how far they see.
type Stance struct {
	player.Stance
	Reach float64 `json:"reach,omitzero"`
	// Put is the count of the last [Put] that they have obeyed. An older stance is passed over.
	Put int `json:"put,omitzero"`
}

// Encode returns a guest's message as it is sent.
func Encode(m *FromGuest) ([]byte, error) {
	text, err := json.Marshal(m)
	if len(text) > MaxMessage {
		return nil, fmt.Errorf("that is too large to send: a message has at most %d bytes", MaxMessage)
	}
	return text, err
}

// ErrMalformed is the cause when a message cannot be read.
var ErrMalformed = errors.New("the message is malformed")

// ErrCutShort is the cause when a message ends early. The socket's library can give one such as whole when a connection drops.
var ErrCutShort = fmt.Errorf("%w: it is cut short", ErrMalformed)

func isCutShort(text []byte) bool {
	err := json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage))
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// ReadHello reads a guest's first message.
func ReadHello(text []byte) (*Hello, error) {
	// Another version's other keys may have other types.
	var probe struct {
		Hello *struct{ Version int }
	}
	if json.Unmarshal(text, &probe) != nil || probe.Hello == nil {
		return nil, fmt.Errorf("%w: the first must be a hello", ErrMalformed)
	}
	if v := probe.Hello.Version; v != Version {
		return nil, fmt.Errorf("the server speaks version %d of the protocol, and not %d; use the same hypercut as the host", Version, v)
	}
	var m FromGuest
	if err := json.Unmarshal(text, &m); err != nil || m.Hello == nil {
		return nil, fmt.Errorf("%w: its hello cannot be read", ErrMalformed)
	}
	const shortest, longest = 16, 64
	if n := len(m.Hello.Token); n < shortest || n > longest {
		return nil, fmt.Errorf("%w: a token has %d to %d bytes", ErrMalformed, shortest, longest)
	}
	return m.Hello, nil
}

// ReadFromGuest reads any later one. What a request asks for is checked when it is carried out.
func ReadFromGuest(text []byte) (m FromGuest, err error) {
	switch err = json.Unmarshal(text, &m); {
	case err != nil && isCutShort(text):
		return m, ErrCutShort
	case err != nil:
	case m.Hello != nil:
		err = errors.New("there has been a hello already")
	case m.Stance != nil:
		err = m.Stance.check()
	}
	if err != nil {
		return m, fmt.Errorf("%w: %.120s", ErrMalformed, plainly(err))
	}
	return m, nil
}

// plainly says what is wrong with a message, without the names of Go's types.
func plainly(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return parse.Harmless(fmt.Sprintf("%s cannot be that %s", cmp.Or(wrong.Field, "it"), wrong.Value))
	}
	return parse.Harmless(err.Error())
}

func (s *Stance) check() error {
	if s.Reach != 0 && (s.Reach < MinReach || s.Reach > MaxReach) {
		return fmt.Errorf("the reach is from %d to %d", MinReach, MaxReach)
	}
	return s.Check()
}
