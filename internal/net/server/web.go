package server

import (
	"cmp"
	"io"
	"io/fs"
	"net"
	"net/http"
	"strings"

	"golang.org/x/net/netutil"

	"github.com/coder/websocket"

	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/net/protocol"
)

// maxConnections leaves room for a class that is loading the page all at once. Any more wait.
const maxConnections = 1000

func limit(listener net.Listener) net.Listener {
	return netutil.LimitListener(listener, maxConnections)
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /"+protocol.Path, s.serveSocket)
	mux.HandleFunc("GET /", s.serveSite)
	return mux
}

const noSite = `This is a hypercut server, but the browser's build is not beside it.
Join from a desktop, with all of this page's address:

    hypercut --join 'ADDRESS' --name NAME
`

func (s *Server) serveSite(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	// The menu of a page in another's frame could be clicked by a trick.
	w.Header().Set("Content-Security-Policy", "frame-ancestors 'self'")
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	if s.config.Site == nil && name == "index.html" {
		_, _ = io.WriteString(w, noSite)
		return
	}
	if s.config.Site != nil && !strings.Contains("/"+name, "/.") {
		if info, err := fs.Stat(s.config.Site, name); err == nil && info.Mode().IsRegular() {
			http.ServeFileFS(w, r, s.config.Site, name)
			return
		}
	}
	http.NotFound(w, r)
}

// serveSocket takes a browser only if it has come from this server's own page, or from the invitation's.
func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	// The library would hide a panic, and leave the world locked.
	defer crash.Guard()
	if !s.locked(func() { s.work.Add(1) }) {
		http.Error(w, errClosed.Error(), http.StatusServiceUnavailable)
		return
	}
	defer s.work.Done()
	options := &websocket.AcceptOptions{OriginPatterns: []string{strings.ReplaceAll(s.origin, "[", `\[`)}}
	// If it fails, it has said why.
	if socket, err := websocket.Accept(w, r, options); err == nil {
		s.attend(socket)
	}
}
