package server

import (
	"bytes"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hypercut/hypercut/internal/net/protocol"
)

// cutOnce returns an invitation by way of a relay, which ends one connection when keep says how much of a chunk is its last.
func (r *rig) cutOnce(keep func(chunk []byte, isFromGuest bool) int) (protocol.Invitation, *atomic.Bool) {
	listener, isCut := must(net.Listen("tcp", "127.0.0.1:0")), new(atomic.Bool)
	r.t.Cleanup(func() { _ = listener.Close() })
	pass := func(from, to net.Conn, isFromGuest bool) {
		defer func() { _, _ = from.Close(), to.Close() }()
		for chunk := make([]byte, 1<<16); ; {
			n, err := from.Read(chunk)
			if err != nil {
				return
			}
			if kept := keep(chunk[:n], isFromGuest); kept < n && isCut.CompareAndSwap(false, true) {
				_, _ = to.Write(chunk[:kept])
				return
			}
			_, _ = to.Write(chunk[:n])
		}
	}
	go func() {
		for {
			guest, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial("tcp", r.invitation.Host()); err == nil {
				go pass(guest, server, true)
				go pass(server, guest, false)
			}
		}
	}()
	return protocol.Invitation{Page: "http://" + listener.Addr().String() + "/", Secret: r.invitation.Secret}, isCut
}

// A connection that ends between a frame's header and its text gives a message that looks whole.
func TestAMessageThatIsCutShortIsALostConnection(t *testing.T) {
	for _, cutsGuest := range []bool{true, false} {
		t.Run(fmt.Sprint("from the guest: ", cutsGuest), func(t *testing.T) {
			r := newRig(t)
			var isArmed atomic.Bool
			invitation, isCut := r.cutOnce(func(chunk []byte, isFromGuest bool) int {
				const textFrame, longer = 0x81, 126
				if !isArmed.Load() || isFromGuest != cutsGuest || !bytes.HasPrefix(chunk, []byte{textFrame}) {
					return len(chunk)
				}
				header := 2
				if chunk[1]&0x7f == longer {
					header += 2
				}
				if isFromGuest {
					// A guest's frames have a mask.
					header += 4
				}
				return header
			})
			ada := must(r.joinBy(invitation, "Ada"))
			isArmed.Store(true)
			ada.run("set " + at(0, 0, 0, 0) + " gold")
			want(t, ada.sync().sum(), r.sum())
			want(t, r.run("get "+at(0, 0, 0, 0)), "gold")
			if !isCut.Load() {
				t.Error("nothing was cut")
			}
		})
	}
}

func TestWhoeverSendsHalfAMessageIsToldSo(t *testing.T) {
	eve := newRig(t).enterRaw("Eve")
	eve.send(`{"stance":{"reach":`)
	if got := eve.refusal(); !strings.Contains(got, "malformed") {
		t.Errorf("it is refused with %q", got)
	}
}
