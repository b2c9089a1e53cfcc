// Package link reads and writes the addresses that are views. Their queries have the flags' names.
package link

import (
	"errors"
	"fmt"
	"html"
	"net/url"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// MaxBytes is the most that a link has.
const MaxBytes = 4096

// Read returns the settings of an address, or of its query alone. They are a picture's, with no file, so a link can neither write nor
// run nor fetch anything.
func Read(address string) (config.Values, error) {
	if len(address) > MaxBytes {
		return config.Values{}, fmt.Errorf("a link has at most %d bytes", MaxBytes)
	}
	address, _, _ = strings.Cut(strings.TrimSpace(address), "#")
	site, query, hasQuery := strings.Cut(address, "?")
	if !hasQuery && site != "" && !parse.IsURL(site) {
		return config.Values{}, errors.New("a link starts with http, https or a question mark")
	}
	var values config.Values
	for pair := range strings.SplitSeq(query, "&") {
		var err error
		if values, err = readPair(values, pair); err != nil {
			return values, fmt.Errorf("the link's %w", err)
		}
	}
	if name := config.World.Get(values); catalog.IsFile(name) {
		if catalog.KindOf(name) == catalog.UnknownKind && !strings.ContainsAny(name, "./") {
			var names []string
			for _, b := range catalog.BuiltIns {
				names = append(names, b.Name)
			}
			return values, fmt.Errorf("the link's world %.40q is not built in; the nearest is %s", name, parse.Nearest(name, names))
		}
		const form = "the link's world %q is not built in; a link cannot open a file or another site"
		return values, fmt.Errorf(form, parse.WithoutSecrets(name))
	}
	return values, nil
}

// isTracker reports whether a name is one that other sites add to the links that they pass on.
func isTracker(name string) bool {
	return strings.HasPrefix(name, "utm_") || strings.HasSuffix(name, "clid")
}

func readPair(values config.Values, pair string) (config.Values, error) {
	name, escaped, _ := strings.Cut(pair, "=")
	name = strings.ToLower(name)
	if name == "" || isTracker(name) {
		return values, nil
	}
	// A plus is a sign more often than a space.
	text, err := url.PathUnescape(escaped)
	switch info := config.Named(name); {
	case err != nil:
		return values, fmt.Errorf("%.40q is not properly escaped", pair)
	case info == nil:
		return values, fmt.Errorf("%.40q is no setting; the nearest is %s", name, parse.Nearest(name, config.Names(config.Pictures)))
	case info.Places&config.Pictures == 0 && name != "lesson" && info != config.Embed.Info:
		return values, fmt.Errorf("%q has no place in a link, which only says what to show", name)
	default:
		if info.IsSwitch() && text == "" {
			text = "true"
		}
		if values, err = info.Read(values, text); err != nil {
			return values, fmt.Errorf("%s: %w", name, err)
		}
		return values, nil
	}
}

// plainly leaves alone what may stand in a query, since links are read by people too.
var plainly = strings.NewReplacer("%2C", ",", "%3A", ":", "%2F", "/", "+", "%20")

// Query returns that of a link with some settings, with its question mark. A switch that is off is kept only if it is one of some.
func Query(values config.Values, evenIfOff ...*config.Setting[bool]) string {
	var pairs []string
	for _, info := range config.In(config.CommandLine) {
		switch text := info.Text(values); {
		case !info.Given(values):
		case info == config.World.Info && strings.HasPrefix(text, config.LessonPrefix):
			pairs = append(pairs, "lesson="+strings.TrimPrefix(text, config.LessonPrefix))
		case !info.IsSwitch():
			pairs = append(pairs, info.Name+"="+plainly.Replace(url.QueryEscape(text)))
		case text == "true":
			pairs = append(pairs, info.Name)
		}
	}
	for _, setting := range evenIfOff {
		if on, given := setting.Lookup(values); given && !on {
			pairs = append(pairs, setting.Name+"=false")
		}
	}
	return "?" + strings.Join(pairs, "&")
}

// Frame returns the HTML that puts a link's shape and its sliders in another page.
func Frame(address, title string) string {
	const form = `<iframe src="%s" title="%s" width="800" height="450" loading="lazy" style="max-width: 100%%; border: 0"></iframe>`
	return fmt.Sprintf(form, html.EscapeString(address+"&"+config.Embed.Name), html.EscapeString(title))
}
