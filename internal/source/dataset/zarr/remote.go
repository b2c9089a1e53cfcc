package zarr

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"strings"
	"time"
)

// remote is a store on the web.
type remote struct {
	address  *url.URL
	patience time.Duration
}

const (
	// patience is how long a server may send nothing, and slowest how many times that one reply may take.
	patience, slowest = 10 * time.Second, 30
	// tries is how often a request is made if its failure may pass.
	tries = 3
	// maxUnranged is the most that is read of a shard from a server that cannot send a part of it.
	maxUnranged = 256 << 20
)

// reply is a server's.
type reply struct {
	status int
	// words say what the status means.
	words string
	body  io.ReadCloser
}

// These statuses are told apart.
const (
	statusOK        = 200
	statusPartial   = 206
	statusForbidden = 403
	statusNotFound  = 404
	statusTooMany   = 429
	statusServer    = 500
)

// passing is a failure that another try may not meet.
type passing struct{ error }

func (r *remote) list(string) []string { return nil }

func (r *remote) get(ctx context.Context, key string, p part) (data []byte, err error) {
	for try := range tries {
		data, err = r.fetch(ctx, key, p)
		failure, mayPass := errors.AsType[passing](err)
		if !mayPass {
			break
		}
		err = failure.error
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(r.patience / 50 * time.Duration(tries-1-try)):
		}
	}
	return data, err
}

func (r *remote) fetch(ctx context.Context, key string, p part) ([]byte, error) {
	ctx, giveUp := context.WithTimeoutCause(ctx, slowest*r.patience, fmt.Errorf("the server's reply takes over %v", slowest*r.patience))
	defer giveUp()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	silence := time.AfterFunc(r.patience, func() { stop(fmt.Errorf("the server has sent nothing for %v", r.patience)) })
	defer silence.Stop()
	explain := func(err error) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err
		}
		return passing{err}
	}

	address := *r.address
	address.Path, address.RawPath = strings.TrimSuffix(address.Path, "/")+"/"+key, ""
	var span string
	switch {
	case p.isWhole:
	case p.start < 0:
		span = fmt.Sprintf("bytes=-%d", p.length)
	default:
		span = fmt.Sprintf("bytes=%d-%d", p.start, p.start+p.length-1)
	}
	reply, err := request(ctx, address.String(), span)
	if err != nil {
		return nil, explain(err)
	}
	defer func() { _ = reply.body.Close() }()
	if err := failureOf(reply); err != nil {
		return nil, err
	}
	if reply.status == statusPartial {
		p.start = 0
	}
	most := p.length
	if reply.status == statusOK && !p.isWhole {
		most = maxUnranged
	}
	data, err := io.ReadAll(io.LimitReader(heard{reply.body, func() { silence.Reset(r.patience) }}, most+1))
	if err != nil {
		return nil, explain(err)
	}
	if int64(len(data)) > most {
		return nil, errTooLong
	}
	if p, err = p.within(int64(len(data))); err != nil {
		return nil, err
	}
	return append([]byte(nil), data[p.start:][:p.length]...), nil
}

// errForbidden is also what a bucket that may not be listed says of a key that it does not have.
var errForbidden = errors.New("the server answers 403 Forbidden")

func failureOf(r reply) error {
	code := r.status
	err := fmt.Errorf("the server answers %d %s", code, r.words)
	switch {
	case code == statusOK || code == statusPartial:
		return nil
	case code == statusNotFound:
		return fs.ErrNotExist
	case code == statusForbidden:
		return errForbidden
	case code >= statusServer || code == statusTooMany:
		return passing{err}
	}
	return err
}

// heard is a reader that says when something has come.
type heard struct {
	io.Reader
	say func()
}

func (h heard) Read(into []byte) (int, error) {
	defer h.say()
	return h.Reader.Read(into)
}
