//go:build !js

package zarr

import (
	"context"
	"net/http"
)

var client = &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: 16, ForceAttemptHTTP2: true}}

// request asks for a span of what is at an address, or for all if that is empty.
func request(ctx context.Context, address, span string) (reply, error) {
	asked, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return reply{}, err
	}
	if span != "" {
		asked.Header.Set("Range", span)
	}
	got, err := client.Do(asked)
	if err != nil {
		return reply{}, err
	}
	return reply{got.StatusCode, http.StatusText(got.StatusCode), got.Body}, nil
}
