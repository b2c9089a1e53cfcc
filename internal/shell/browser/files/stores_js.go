package files

import (
	"maps"
	"slices"
	"strings"
	"syscall"
	"syscall/js"

	"github.com/hypercut/hypercut/internal/base/promise"
)

type memory map[string]*file

func (m memory) get(name string, _ bool) (*file, error) {
	if m[name] == nil {
		return nil, syscall.ENOENT
	}
	return m[name], nil
}

func (m memory) put(name string, f *file, isNew bool) error {
	if isNew && m[name] != nil {
		return syscall.EEXIST
	}
	m[name] = f
	return nil
}

func (m memory) remove(name string) error {
	_, err := m.get(name, false)
	delete(m, name)
	return err
}

func (m memory) under(folder string) ([]string, error) {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m)), func(name string) bool { return !strings.HasPrefix(name, folder+"/") }), nil
}

// Database is the files that the browser keeps, which other tabs share. The page's storage.js has the calls of IndexedDB.
type Database struct {
	calls js.Value
	// read has when each file had been written, as of when this tab last read or wrote it.
	read map[string]float64
}

// OpenDatabase fails if the browser keeps nothing for this site.
func OpenDatabase() (*Database, error) {
	calls, err := promise.Await(js.Global().Call("openStorage"))
	if err != nil {
		return nil, err
	}
	return &Database{calls, map[string]float64{}}, nil
}

func (d *Database) get(name string, isRead bool) (*file, error) {
	record, err := promise.Await(d.calls.Call("get", name))
	if err != nil {
		return nil, err
	}
	if record.IsUndefined() {
		delete(d.read, name)
		return nil, syscall.ENOENT
	}
	f := &file{promise.Bytes(record.Get("data")), record.Get("written").Float()}
	if isRead {
		d.read[name] = f.written
	}
	return f, nil
}

func (d *Database) put(name string, f *file, isNew bool) error {
	expected := js.Undefined()
	if isNew {
		expected = js.Null()
	} else if written, wasRead := d.read[name]; wasRead {
		expected = js.ValueOf(written)
	}
	isPut, err := promise.Await(d.calls.Call("put", name, promise.Array(f.data), f.written, expected))
	switch {
	case err != nil && strings.HasPrefix(err.Error(), "QuotaExceededError"):
		return syscall.ENOSPC
	case err != nil:
		return err
	}
	// A later write that has not read the file again does not depend on what it holds.
	delete(d.read, name)
	if !isPut.Bool() {
		return syscall.EEXIST
	}
	return nil
}

func (d *Database) remove(name string) error {
	_, err := promise.Await(d.calls.Call("remove", name))
	return err
}

func (d *Database) under(folder string) (names []string, err error) {
	keys, err := promise.Await(d.calls.Call("under", folder+"/"))
	if err != nil {
		return nil, err
	}
	for i := range keys.Length() {
		names = append(names, keys.Index(i).String())
	}
	return names, nil
}
