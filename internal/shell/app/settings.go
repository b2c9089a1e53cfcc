package app

import (
	"os"
	"path/filepath"
	"time"

	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/format/settings"
)

// settingsFile follows the user's settings.
type settingsFile struct {
	settings.File
	path   string
	text   string
	readAt time.Time
}

// openSettings reads the file that was named. In a window, failing that, it reads the user's own, if there is one.
func openSettings(path string, inWindow bool) (*settingsFile, error) {
	f := &settingsFile{File: settings.Empty(), path: path}
	if path == "" {
		folder, err := os.UserConfigDir()
		if !inWindow || err != nil {
			return f, nil //nolint:nilerr // with no folder for them, there are no settings
		}
		f.path = filepath.Join(folder, "hypercut", "settings.toml")
		if !save.Exists(f.path) {
			return f, nil
		}
	}
	var err error
	if f.text, err = settings.Text(f.path); err == nil {
		f.File, err = settings.Parse(f.path, f.text)
	}
	return f, err
}

// offerTemplate writes a file to start from, if there is none. That is only a courtesy, so it may fail.
func (f *settingsFile) offerTemplate() {
	if f.path != "" && !save.Exists(f.path) {
		f.text = settings.Template()
		_ = os.MkdirAll(filepath.Dir(f.path), 0o777)
		_ = os.WriteFile(f.path, []byte(f.text), 0o666)
	}
}

// reload reads the file again twice a second, and reports a change once. A bad file changes nothing.
func (f *settingsFile) reload() (changed bool, err error) {
	if f.path == "" || time.Since(f.readAt) < time.Second/2 {
		return false, nil
	}
	f.readAt = time.Now()
	text, err := settings.Text(f.path)
	if err != nil || text == f.text {
		return false, nil //nolint:nilerr // an editor may take the file away for a moment while it saves
	}
	f.text = text
	next, err := settings.Parse(f.path, text)
	if err == nil {
		f.File = next
	}
	return err == nil, err
}
