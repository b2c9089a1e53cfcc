//go:build !js

package app

import (
	"cmp"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/boombuler/barcode/qr"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/net/server"
)

// hosting is a visit's server. The main goroutine holds its lock, but for what it does aside.
type hosting struct {
	*server.Server
	lock sync.Mutex
	// secretFile is empty unless the secret is kept.
	secretFile string
	// code is that of an invitation.
	code   image.Image
	codeOf string
}

func (h *hosting) Aside(f func()) {
	h.lock.Unlock()
	defer h.lock.Lock()
	f()
}

func (h *hosting) Renew() error {
	secret, err := newSecret(h.secretFile)
	if err == nil {
		h.Server.Renew(secret)
	}
	return err
}

// newSecret makes one, and writes it to a file if one is named.
func newSecret(path string) (string, error) {
	secret := rand.Text()
	if path == "" {
		return secret, nil
	}
	return secret, named("--secret", os.WriteFile(path, []byte(secret+"\n"), 0o600))
}

var wellMade = regexp.MustCompile(`^[\w-]{20,100}$`)

// openSecret returns the one in a file, or a new one if there is no such file.
func openSecret(path string) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return newSecret(path)
	}
	if err != nil {
		return "", named("--secret", err)
	}
	defer func() { _ = file.Close() }()
	var words []string
	for lines := parse.Lines(io.LimitReader(file, parse.MaxLine)); lines.Scan(); {
		words = append(words, strings.Fields(lines.Text())...)
	}
	if len(words) != 1 || !wellMade.MatchString(words[0]) {
		return "", fmt.Errorf("--secret: %q must hold 20 to 100 letters and digits and nothing else, or not be there yet", path)
	}
	return words[0], nil
}

func (h *hosting) Code() image.Image {
	if invitation := h.Invitation(); invitation != h.codeOf {
		// One that is too long has no code.
		h.code, _ = qr.Encode(invitation, qr.M, qr.Auto)
		h.codeOf = invitation
	}
	return h.code
}

// usualPort is tried first where none is named, since a browser keeps a guest's name and settings for each port.
const usualPort = "8045"

// startHost opens the world to guests. An address that ends in a colon, or an empty one, leaves the port to the program.
func (a *app) startHost(address string) error {
	site, err := openSite(config.Web.Get(a.settings))
	if err != nil {
		return err
	}
	listener, page, err := listen(address, a.settings)
	if err != nil {
		return err
	}
	h, v := &hosting{secretFile: config.Secret.Get(a.settings)}, a.visit
	h.lock.Lock()
	secret, err := openSecret(h.secretFile)
	if err == nil {
		h.Server, err = server.Start(listener, a.player, server.Config{
			Lock: &h.lock, Page: page, Secret: secret, Site: site, HostPlays: a.session != nil,
			Keep: func() func() error { return v.keeper.keepBeside(v.stateToKeep()) },
		})
	}
	if err != nil {
		_ = listener.Close()
		return err
	}
	a.host = h
	// A server's save is made only once it can listen, and it speaks only once it has that.
	if a.session == nil {
		if err := a.start(); err != nil {
			return err
		}
	}
	if config.Public.Given(a.settings) {
		slog.Info(fmt.Sprint("the server listens on ", listener.Addr()))
	}
	if !config.TLSCert.Given(a.settings) && !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		slog.Warn("without --tls-cert, others on the network can read the invitation's secret and the chat")
	}
	if site == nil && a.session == nil {
		a.warn(noSite)
	}
	return nil
}

// listen returns a listener, and the address by which guests reach it.
func listen(address string, settings config.Values) (_ net.Listener, page string, err error) {
	scheme, secure := "http", new(tls.Config)
	if path, given := config.TLSCert.Lookup(settings); given {
		pair, err := tls.LoadX509KeyPair(path, cmp.Or(config.TLSKey.Get(settings), path))
		if err != nil {
			return nil, "", fmt.Errorf("cannot use the certificate %q: %w", path, err)
		}
		scheme, secure.Certificates = "https", []tls.Certificate{pair}
	}
	listener, host, err := bind(address)
	if err != nil {
		return nil, "", err
	}
	bound := listener.Addr().(*net.TCPAddr)
	if bound.IP.IsUnspecified() {
		host = cmp.Or(networkAddress(), parse.Loopback)
	}
	if secure.Certificates != nil {
		listener = tls.NewListener(listener, secure)
	}
	page = scheme + "://" + net.JoinHostPort(host, strconv.Itoa(bound.Port))
	page, err = protocol.ReadPage(cmp.Or(config.Public.Get(settings), page))
	return listener, page, err
}

func bind(address string) (_ net.Listener, host string, err error) {
	if address == "" || strings.HasSuffix(address, ":") {
		if listener, host, err := bind(address + usualPort); err == nil {
			return listener, host, nil
		}
		address += "0"
	}
	host, port, err := parse.Address(address)
	if err != nil {
		return nil, "", err
	}
	address = net.JoinHostPort(host, strconv.FormatInt(port, 10))
	listener, err := net.Listen("tcp", address)
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		err = fmt.Errorf("cannot listen on %s: %w", address, cause.Err)
	}
	return listener, host, err
}

// networkAddress returns this machine's on its network, or nothing. It sends nothing to find that out.
var networkAddress = sync.OnceValue(func() (found string) {
	all, _ := net.InterfaceAddrs()
	for _, one := range all {
		if own, ok := one.(*net.IPNet); ok && own.IP.To4() != nil && own.IP.IsGlobalUnicast() {
			found = cmp.Or(found, own.IP.String())
		}
	}
	return found
})

// openSite returns the browser's build in a folder, or with none named, the one beside the program. That may be nil.
func openSite(folder string) (fs.FS, error) {
	isSite := func(folder string) bool { return save.Exists(filepath.Join(folder, "hypercut.bin")) }
	if folder != "" && !isSite(folder) {
		return nil, fmt.Errorf("--web: %q does not hold the browser's build", folder)
	}
	program, _ := os.Executable()
	// These are beside it, in its archive, and in a checkout.
	for _, beside := range [...]string{"web", "../share/hypercut/web", "../dist/web", "dist/web"} {
		if path := filepath.Join(filepath.Dir(program), beside); folder == "" && isSite(path) {
			folder = path
		}
	}
	if folder == "" {
		return nil, nil
	}
	// No link leads out of a root.
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	return root.FS(), nil
}
