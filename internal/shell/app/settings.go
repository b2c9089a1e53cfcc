package app

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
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

// change makes the file say something else. If it cannot be written, that holds for this run all the same.
func (f *settingsFile) change(wanted settings.File) error {
	f.File = wanted
	if f.path == "" {
		return nil
	}
	f.offerTemplate()
	text, err := settings.Rewrite(f.path, f.text, wanted)
	if err == nil {
		err = atomicfile.Write(f.path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("the change is not kept in the settings file: %w", err)
	}
	f.text = text
	return nil
}

// followPreferences applies what has changed in the settings file. So a flag holds until the file's own value changes.
func (s *session) followPreferences() {
	before := s.preferences.Values
	reloaded, err := s.preferences.reload()
	s.report(err)
	if reloaded {
		s.applyPreferences(config.Changed(before, s.preferences.Values))
		s.notify("Settings reloaded", briefly)
	}
}

// applyPreferences gives some settings the file's values.
func (s *session) applyPreferences(keys []config.Key) {
	has := func(setting config.Key) bool {
		return slices.ContainsFunc(keys, func(key config.Key) bool { return key.Describe() == setting.Describe() })
	}
	s.lasting = s.lasting.Without(keys...)
	now, streaming := s.preferences.Values.Only(keys...).Over(s.settings.Without(keys...)), s.streaming()
	switch {
	case s.object() != nil:
		now = s.settings.Only(config.Radius, config.Far).Over(now.Without(config.Radius, config.Far))
	case !config.Far.Given(now) && (s.look.Far > 0 || has(config.Far)):
		// A new radius does not end the far view.
		now = now.Pin(config.Far)
	}
	s.configure(now)
	if has(config.Quality) {
		s.governQuality()
	}
	if s.streaming().Budget > streaming.Budget {
		s.dropMeshes()
	}
	s.usePreferences()
}

// Prefer implements [menu.Game].
func (s *session) Prefer(values config.Values, keys ...config.Key) error {
	wanted := s.preferences.File
	wanted.Values = values.Over(wanted.Values.Without(keys...))
	err := s.preferences.change(wanted)
	s.applyPreferences(keys)
	return err
}

// Bind implements [menu.Game].
func (s *session) Bind(bindings *action.Bindings) error {
	err := s.preferences.change(settings.File{Values: s.preferences.Values, Bindings: bindings})
	s.usePreferences()
	return err
}
