package zarr

import (
	"context"
	"io"
	"syscall/js"

	"github.com/hypercut/hypercut/internal/base/promise"
)

// request asks for a span of what is at an address, or for all if that is empty. Go's own client would add a third to the download.
func request(ctx context.Context, address, span string) (reply, error) {
	abort, headers := js.Global().Get("AbortController").New(), js.Global().Get("Headers").New()
	context.AfterFunc(ctx, func() { abort.Call("abort") })
	if span != "" {
		headers.Call("set", "Range", span)
	}
	options := map[string]any{"headers": headers, "signal": abort.Get("signal"), "credentials": "omit"}
	got, err := promise.Await(js.Global().Call("fetch", address, options))
	if err != nil {
		return reply{}, err
	}
	return reply{got.Get("status").Int(), got.Get("statusText").String(), io.NopCloser(&body{stream: got.Get("body")})}, nil
}

type body struct {
	stream, reader js.Value
	rest           []byte
}

func (b *body) Read(into []byte) (int, error) {
	if b.stream.IsNull() {
		return 0, io.EOF
	}
	if b.reader.IsUndefined() {
		b.reader = b.stream.Call("getReader")
	}
	if len(b.rest) == 0 {
		part, err := promise.Await(b.reader.Call("read"))
		if err != nil {
			return 0, err
		}
		if part.Get("done").Bool() {
			return 0, io.EOF
		}
		b.rest = promise.Bytes(part.Get("value"))
	}
	count := copy(into, b.rest)
	b.rest = b.rest[count:]
	return count, nil
}
