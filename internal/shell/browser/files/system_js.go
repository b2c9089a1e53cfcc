// Package files gives package os a file system in a browser: one in memory, with a folder that is kept in IndexedDB.
package files

import (
	"cmp"
	"errors"
	"hash/crc32"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"syscall/js"
	"time"

	"github.com/hypercut/hypercut/internal/base/promise"
)

// Home is kept. Downloads is the working folder, and Passing is for what is opened.
const Home, Downloads, Passing = "/home", "/downloads", "/tmp"

// System answers the calls that Go's runtime would make of Node's fs.
type System struct {
	// Print takes what is written to standard output and standard error.
	Print func(text string)
	// Deliver takes a file that has been put in Downloads, which does not keep it.
	Deliver func(name string, data []byte)
	// Kept is nil if Home is only in memory too.
	Kept *Database

	memory  memory
	folders map[string]bool
	open    map[int]*handle
	lastFD  int
}

// file is never altered once a store has it.
type file struct {
	data []byte
	// written is in milliseconds. It tells one version from another.
	written float64
}

// store is where files are. Its put fails with EEXIST if the file is not the one that it was last read as, or with isNew, if there is one.
type store interface {
	get(name string, isRead bool) (*file, error)
	put(name string, f *file, isNew bool) error
	remove(name string) error
	under(folder string) ([]string, error)
}

// handle is an open file, or a folder if that is nil.
type handle struct {
	name string
	*file
	at      int
	isDirty bool
}

func (s *System) storeOf(name string) store {
	// Drafts are hidden files, and are never kept.
	if s.Kept != nil && strings.HasPrefix(name, Home+"/") && !strings.HasPrefix(path.Base(name), ".") {
		return s.Kept
	}
	return s.memory
}

func full(name js.Value) string {
	if path.IsAbs(name.String()) {
		return path.Clean(name.String())
	}
	return path.Join(Downloads, name.String())
}

// Mount makes it the program's.
func (s *System) Mount() {
	s.memory, s.open, s.lastFD = memory{}, map[int]*handle{}, 2
	s.folders = map[string]bool{"/": true, Home: true, Downloads: true, Passing: true}
	ignore := func([]js.Value) (js.Value, error) { return js.Null(), nil }
	for name, call := range map[string]func([]js.Value) (js.Value, error){
		"open": s.openFile, "close": s.close, "read": s.read, "write": s.write, "fstat": s.fstat, "stat": s.stat, "lstat": s.stat,
		"mkdir": s.mkdir, "readdir": s.readdir, "unlink": s.unlink, "rename": s.rename, "link": s.link,
		"rmdir": ignore, "fsync": ignore, "fchmod": ignore,
	} {
		js.Global().Get("fs").Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
			// The database answers later, and JavaScript cannot be kept waiting for that.
			go func() {
				result, err := call(args)
				args[len(args)-1].Invoke(nodeError(err), result)
			}()
			return nil
		}))
	}
	js.Global().Get("process").Set("cwd", js.FuncOf(func(js.Value, []js.Value) any { return Downloads }))
}

var codes = map[syscall.Errno]string{syscall.ENOENT: "ENOENT", syscall.EEXIST: "EEXIST", syscall.ENOSPC: "ENOSPC", syscall.EISDIR: "EISDIR"}

func nodeError(err error) js.Value {
	if err == nil {
		return js.Null()
	}
	number, _ := errors.AsType[syscall.Errno](err)
	return js.ValueOf(map[string]any{"code": cmp.Or(codes[number], "EIO")})
}

// find returns nil for a folder.
func (s *System) find(name string, isRead bool) (*file, error) {
	if s.folders[name] {
		return nil, nil
	}
	f, err := s.storeOf(name).get(name, isRead)
	if !errors.Is(err, syscall.ENOENT) {
		return f, err
	}
	// A folder that an earlier visit made is known only by what is in it.
	if within, _ := s.storeOf(name).under(name); len(within) > 0 {
		return nil, nil
	}
	return nil, err
}

func (s *System) openFile(args []js.Value) (js.Value, error) {
	// The page gives the runtime these same numbers for the flags.
	const writes, creates, exclusive, empties = 1 | 2, 0o100, 0o200, 0o1000
	name, flags := full(args[0]), args[1].Int()
	f, err := s.find(name, true)
	switch {
	case err == nil && flags&exclusive != 0:
		return js.Null(), syscall.EEXIST
	case err == nil && f == nil && flags&writes != 0:
		return js.Null(), syscall.EISDIR
	case err != nil && (flags&creates == 0 || !errors.Is(err, syscall.ENOENT)):
		return js.Null(), err
	}
	h := &handle{name: name, file: f}
	if err != nil || flags&empties != 0 {
		h.file, h.isDirty = new(file), true
	}
	s.lastFD++
	s.open[s.lastFD] = h
	return js.ValueOf(s.lastFD), nil
}

func (s *System) close(args []js.Value) (js.Value, error) {
	h := s.open[args[0].Int()]
	delete(s.open, args[0].Int())
	if h == nil || !h.isDirty {
		return js.Null(), nil
	}
	return js.Null(), s.put(h.name, h.data, false)
}

func (s *System) put(name string, data []byte, isNew bool) error {
	if path.Dir(name) == Downloads && !strings.HasPrefix(path.Base(name), ".") {
		s.Deliver(path.Base(name), data)
		return nil
	}
	return s.storeOf(name).put(name, &file{data, float64(time.Now().UnixMicro()) / 1000}, isNew)
}

// span returns where a read or a write of some bytes starts, and moves on if that is not at a given place.
func (h *handle) span(count int, position js.Value) int {
	if !position.IsNull() {
		return position.Int()
	}
	h.at += count
	return h.at - count
}

func (s *System) read(args []js.Value) (js.Value, error) {
	h := s.open[args[0].Int()]
	if h == nil || h.file == nil {
		return js.Null(), syscall.EISDIR
	}
	start := min(h.span(0, args[4]), len(h.data))
	count := js.CopyBytesToJS(args[1], h.data[start:])
	h.span(count, args[4])
	return js.ValueOf(count), nil
}

func (s *System) write(args []js.Value) (js.Value, error) {
	data, h := promise.Bytes(args[1]), s.open[args[0].Int()]
	if h == nil {
		s.Print(string(data))
		return js.ValueOf(len(data)), nil
	}
	if !h.isDirty {
		h.file, h.isDirty = &file{data: slices.Clone(h.data)}, true
	}
	start := h.span(len(data), args[4])
	h.data = append(h.data, make([]byte, max(start+len(data)-len(h.data), 0))...)
	return js.ValueOf(copy(h.data[start:], data)), nil
}

func (s *System) fstat(args []js.Value) (js.Value, error) {
	h := s.open[args[0].Int()]
	if h == nil {
		return js.Null(), syscall.ENOENT
	}
	return statusOf(h.name, h.file), nil
}

func (s *System) stat(args []js.Value) (js.Value, error) {
	f, err := s.find(full(args[0]), false)
	return statusOf(full(args[0]), f), err
}

var (
	yes = js.FuncOf(func(js.Value, []js.Value) any { return true })
	no  = js.FuncOf(func(js.Value, []js.Value) any { return false })
)

// statusOf numbers a file by its name, since none has two.
func statusOf(name string, f *file) js.Value {
	mode, isFolder := syscall.S_IFREG|0o666, no
	if f == nil {
		f, mode, isFolder = new(file), syscall.S_IFDIR|0o777, yes
	}
	status := map[string]any{"mode": mode, "isDirectory": isFolder, "ino": crc32.ChecksumIEEE([]byte(name)) >> 1, "size": len(f.data)}
	for _, key := range [...]string{"dev", "nlink", "uid", "gid", "rdev", "blksize", "blocks", "atimeMs", "ctimeMs"} {
		status[key] = 0
	}
	status["mtimeMs"] = f.written
	return js.ValueOf(status)
}

func (s *System) mkdir(args []js.Value) (js.Value, error) {
	s.folders[full(args[0])] = true
	return js.Null(), nil
}

func (s *System) readdir(args []js.Value) (js.Value, error) {
	folder := full(args[0])
	within, err := s.storeOf(folder + "/any").under(folder)
	for i, name := range within {
		within[i], _, _ = strings.Cut(strings.TrimPrefix(name, folder+"/"), "/")
	}
	names := js.Global().Get("Array").New()
	for _, name := range slices.Compact(within) {
		names.Call("push", name)
	}
	return names, err
}

func (s *System) unlink(args []js.Value) (js.Value, error) {
	return js.Null(), s.storeOf(full(args[0])).remove(full(args[0]))
}

func (s *System) link(args []js.Value) (js.Value, error) {
	return js.Null(), s.copy(full(args[0]), full(args[1]), true)
}

func (s *System) rename(args []js.Value) (js.Value, error) {
	if err := s.copy(full(args[0]), full(args[1]), false); err != nil {
		return js.Null(), err
	}
	return s.unlink(args)
}

func (s *System) copy(from, to string, isNew bool) error {
	f, err := s.storeOf(from).get(from, false)
	if err != nil {
		return err
	}
	return s.put(to, f.data, isNew)
}

// Add puts a file there at once.
func (s *System) Add(name string, data []byte) error {
	s.folders[path.Dir(name)] = true
	return os.NewSyscallError("write", s.put(name, data, false))
}
