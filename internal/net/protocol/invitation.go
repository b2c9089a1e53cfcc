package protocol

import (
	"errors"
	"net/url"
	"strings"
)

// Invitation is a server's page with the secret after its #, which a browser keeps out of requests and so out of logs.
type Invitation struct {
	// Page ends in a slash.
	Page   string
	Secret string
	// Name is empty unless the invitation is for one guest.
	Name string
}

const secretKey = "join"

func (i Invitation) String() string { return i.Page + "#" + secretKey + "=" + i.Secret }

// Socket returns the address of the server's WebSocket.
func (i Invitation) Socket() string { return "ws" + strings.TrimPrefix(i.Page, "http") + Path }

// Host returns the server's name and port, for messages.
func (i Invitation) Host() string {
	_, rest, _ := strings.Cut(i.Page, "//")
	host, _, _ := strings.Cut(rest, "/")
	return host
}

// IsInvitation reports whether an address is meant for one.
func IsInvitation(address string) bool { return strings.Contains(address, "#"+secretKey+"=") }

// ReadPage returns an address as an invitation has it.
func ReadPage(address string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return "", errors.New("it is no address that starts with http:// or https://")
	}
	folder := strings.TrimSuffix(strings.TrimSuffix(u.EscapedPath(), "index.html"), "/")
	return u.Scheme + "://" + u.Host + folder + "/", nil
}

// ReadInvitation reads one. Its errors never quote it.
func ReadInvitation(address string) (i Invitation, err error) {
	address, fragment, _ := strings.Cut(strings.TrimSpace(address), "#")
	if i.Page, err = ReadPage(address); err != nil {
		return i, err
	}
	values, err := url.ParseQuery(fragment)
	if i.Secret, i.Name = values.Get(secretKey), values.Get("name"); err != nil || i.Secret == "" {
		return i, errors.New("it has no secret; give all of the invitation, with its #" + secretKey + "= part")
	}
	return i, nil
}
