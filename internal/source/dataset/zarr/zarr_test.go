package zarr

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hypercut/hypercut/internal/source/dataset/datasettest"
)

const (
	version2 = `{"zarr_format": 2, "node_type": "array", "shape": [2, 2, 4], "chunks": [1, 2, 4], "dtype": "|u1", "fill_value": 7,
		"order": "F", "compressor": null, "filters": [{"id": "delta", "dtype": "|u1"}]}`
	sharded = `{"zarr_format": 3, "node_type": "array", "shape": [2, 2, 4], "data_type": "uint8", "fill_value": 7,
		"chunk_grid": {"name": "regular", "configuration": {"chunk_shape": [2, 2, 4]}}, "chunk_key_encoding": {"name": "default"},
		"codecs": [{"name": "sharding_indexed", "configuration": {"chunk_shape": [1, 2, 4], "index_codecs": ["bytes"],
			"codecs": [{"name": "transpose", "configuration": {"order": [0, 1, 2]}}, "bytes"]}}], "dimension_names": ["z", "y", null]}`
	pyramid = `{"zarr_format": 3, "node_type": "group", "attributes": {"ome": {"multiscales": [{
		"axes": ["t", "y", {"name": "x", "unit": "um"}],
		"datasets": [{"path": "0", "coordinateTransformations": [{"scale": [1, 2, 2]}]}, {"path": "0"}]}]}}}`
	// shard has its first chunk, and not its second.
	shard = "12345678" + "\x00\x00\x00\x00\x00\x00\x00\x00\x08\x00\x00\x00\x00\x00\x00\x00" +
		"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"
)

func folderOf(metadata, chunk string) fstest.MapFS {
	return fstest.MapFS{
		"zarr.json": {Data: []byte(metadata)}, "0/zarr.json": {Data: []byte(sharded)},
		"0.0.0": {Data: []byte(chunk)}, "c/0/0/0": {Data: []byte(chunk)}, "0/c/0/0/0": {Data: []byte(chunk)},
	}
}

func FuzzStores(f *testing.F) {
	f.Add(version2, "12345678")
	f.Add(sharded, shard)
	f.Add(pyramid, shard)
	f.Fuzz(func(t *testing.T, metadata, chunk string) {
		if d, err := Open(t.Context(), Folder{folderOf(metadata, chunk)}, ""); err == nil {
			_ = datasettest.ReadEnds(t, d)
		}
	})
}

func TestBadMetadataIsRefusedForItsCause(t *testing.T) {
	for _, c := range []struct{ from, old, with, want string }{
		{version2, `"zarr_format": 2`, `"zarr_format": 4`, "version 4"},
		{version2, `"|u1", "fill`, `"<c8", "fill`, "<c8"},
		{version2, `[1, 2, 4]`, `[1, 0, 4]`, "chunks is damaged"},
		{version2, `[1, 2, 4]`, `[4096, 4096, 4096]`, "the limit is 256"},
		{version2, `"fill_value": 7`, `"fill_value": "x"`, "fill value"},
		{version2, `}]}`, `}]`, "is damaged"},
		{sharded, `[1, 2, 4]`, `[1, 2, 3]`, "whole chunks"},
		{sharded, `[0, 1, 2]`, `[0, 1, 1]`, "transpose"},
		{pyramid, `"0", "coord`, `"../0", "coord`, "leads out"},
		{pyramid, `"0", "coord`, `"5", "coord`, "is missing"},
	} {
		_, err := Open(t.Context(), Folder{folderOf(strings.Replace(c.from, c.old, c.with, 1), "")}, "")
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s it gives %v", c.with, err)
		}
	}
}

// served returns the first chunk of an array on a server, where chunk answers for that unless it returns false.
func served(t *testing.T, chunk func(http.ResponseWriter, *http.Request) bool) ([]byte, error) {
	files := http.FileServerFS(folderOf(sharded, shard))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery != "key=a" {
			w.WriteHeader(http.StatusForbidden)
		} else if !strings.HasPrefix(r.URL.Path, "/c/") || !chunk(w, r) {
			files.ServeHTTP(w, r)
		}
	}))
	defer server.Close()
	store, _ := StoreAt(server.URL + "/")
	if _, err := Open(t.Context(), store, ""); !errors.Is(err, errForbidden) {
		t.Errorf("with no key it gives %v", err)
	}
	store, _ = StoreAt(server.URL + "?key=a")
	d, err := Open(t.Context(), store, "")
	if err != nil || !d.IsRemote || d.Fill[0] != 7 {
		t.Fatalf("it opens as %v: %v", d, err)
	}
	store.(*remote).patience = time.Second / 2
	return d.Levels[0].Read(t.Context(), []int{0, 0, 0})
}

func TestWhateverAServerDoesGivesAChunkOrACause(t *testing.T) {
	type answer = func(http.ResponseWriter, *http.Request) bool
	failing := func(code int, times int32) answer {
		var count atomic.Int32
		return func(w http.ResponseWriter, _ *http.Request) bool {
			if count.Add(1) > times {
				return false
			}
			w.WriteHeader(code)
			return true
		}
	}
	sending := func(length int, body string) answer {
		return func(w http.ResponseWriter, _ *http.Request) bool {
			w.Header().Set("Content-Length", strconv.Itoa(length))
			_, _ = io.WriteString(w, body)
			return true
		}
	}
	silent := func(_ http.ResponseWriter, r *http.Request) bool {
		<-r.Context().Done()
		return true
	}
	slow := func(w http.ResponseWriter, _ *http.Request) bool {
		for i := range len(shard) {
			time.Sleep(15 * time.Millisecond)
			_, _ = io.WriteString(w, shard[i:i+1])
			_ = http.NewResponseController(w).Flush()
		}
		return true
	}
	for name, c := range map[string]struct {
		answer       answer
		chunk, cause string
	}{
		"ranges":        {failing(0, 0), "12345678", ""},
		"no ranges":     {sending(len(shard), shard), "12345678", ""},
		"slow":          {slow, "12345678", ""},
		"busy at first": {failing(http.StatusServiceUnavailable, 2), "12345678", ""},
		"missing":       {failing(http.StatusNotFound, 9), "", ""},
		"broken":        {failing(http.StatusInternalServerError, 9), "", `"c/0/0/0": the server answers 500`},
		"forbidden":     {failing(http.StatusForbidden, 9), "", "403"},
		"cut off":       {sending(len(shard), "1234"), "", "unexpected EOF"},
		"a page":        {sending(40, strings.Repeat("<html>  ", 5)), "", "index is damaged"},
		"silent":        {silent, "", "sent nothing"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			chunk, err := served(t, c.answer)
			if string(chunk) != c.chunk || (err == nil) != (c.cause == "") || !strings.Contains(fmt.Sprint(err), c.cause) {
				t.Errorf("it gives %q and %v", chunk, err)
			}
		})
	}
}
