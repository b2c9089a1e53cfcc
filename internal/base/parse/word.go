package parse

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Fields splits a list at its commas. form shows what is expected, such as "x,y,z,w".
func Fields(text, form string) ([]string, error) {
	fields := strings.Split(text, ",")
	want := strings.Count(form, ",") + 1
	if len(fields) != want {
		return nil, fmt.Errorf("%q is not %s, which takes %d values with commas between", text, form, want)
	}
	return fields, nil
}

// Pair splits text at a separator, in any letter case. example shows what is expected, such as "1280x720".
func Pair(text, separator, example string) (first, second string, err error) {
	first, second, ok := strings.Cut(strings.ToLower(text), separator)
	if !ok {
		return "", "", fmt.Errorf("%q is not like %s", text, example)
	}
	return first, second, nil
}

// FileName checks that a path ends in one of some extensions, in any letter case.
func FileName(path string, extensions ...string) error {
	if !slices.ContainsFunc(extensions, func(extension string) bool { return strings.HasSuffix(strings.ToLower(path), extension) }) {
		return fmt.Errorf("%q does not end in %s", path, strings.Join(extensions, " or "))
	}
	return nil
}

// IsURL reports whether a name is an address on the web, and not a file's.
func IsURL(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "http://") || strings.HasPrefix(name, "https://")
}

// WithoutSecrets returns a URL without its user, password and query, which may be a key. Any other name is left as it is.
func WithoutSecrets(name string) string {
	address, err := url.Parse(name)
	if !IsURL(name) || err != nil {
		return name
	}
	address.User, address.RawQuery, address.Fragment = nil, "", ""
	return address.String()
}

// Choice returns the index of the word that the text is, in any letter case.
func Choice(text string, words ...string) (int, error) {
	for i, word := range words {
		if strings.EqualFold(strings.TrimSpace(text), word) {
			return i, nil
		}
	}
	return 0, fmt.Errorf("%q is not one of %s", text, strings.Join(words, ", "))
}

// IsNear reports whether a word may be a name that was mistyped.
func IsNear(typed, name string) bool {
	typed = strings.ToLower(typed)
	return levenshtein.ComputeDistance(typed, name) <= max(1, len(name)/3) || len(typed) > 2 && strings.Contains(name, typed)
}

// Nearest returns the name that a mistyped one most likely meant.
func Nearest(typed string, names []string) (nearest string) {
	typed = strings.ToLower(typed)
	least := 0
	for _, name := range names {
		distance := 2 * levenshtein.ComputeDistance(typed, name)
		if len(typed) > 2 && strings.Contains(name, typed) {
			distance = min(distance, 3)
		}
		if nearest == "" || distance < least {
			nearest, least = name, distance
		}
	}
	return nearest
}

// Loopback is the address that only this machine can reach.
const Loopback = "127.0.0.1"

// Address reads ADDRESS:PORT. With no address it is the loopback one, so that nothing is opened to a network by a slip.
func Address(text string) (host string, port int64, err error) {
	colon := strings.LastIndex(text, ":")
	host = text[:max(colon, 0)]
	bare := strings.TrimSuffix(strings.TrimPrefix(host, "["), "]")
	port, err = Integer(text[colon+1:], 0, 65535)
	if err != nil || strings.ContainsAny(bare, "/@ []") || strings.Contains(host, ":") && bare == host {
		return "", 0, fmt.Errorf("%q is not a port from 0 to 65535, or like 192.168.1.5:8045 or [::1]:8045", text)
	}
	return cmp.Or(bare, Loopback), port, nil
}
