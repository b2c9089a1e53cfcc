package browser

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"
	"syscall/js"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/promise"
	"github.com/hypercut/hypercut/internal/shell/browser/files"
	"github.com/hypercut/hypercut/internal/shell/display"
)

// maxDropped is the most bytes in the files of one drop. WebAssembly has at most 4 GB for everything, and running out is fatal.
const maxDropped = 512 << 20

func (p *Page) mount() {
	p.files.Print = func(text string) {
		text = strings.TrimSpace(text)
		js.Global().Get("console").Call("log", text)
		p.lastLine, _, _ = strings.Cut(text, "\n")
	}
	p.files.Deliver = func(name string, data []byte) { js.Global().Call("download", name, promise.Array(data)) }
	var err error
	if p.files.Kept, err = files.OpenDatabase(); err != nil {
		p.warn("This browser keeps nothing for this site, so all ends with this tab. Share, in the menu, downloads a world")
	}
	p.files.Mount()
	// There is no environment to refuse these.
	_ = errors.Join(os.Setenv("XDG_DATA_HOME", files.Home), os.Setenv("XDG_CONFIG_HOME", files.Home))
}

// Download implements [display.Page].
func (p *Page) Download(name string) error {
	data, err := os.ReadFile(name)
	if err == nil {
		p.files.Deliver(path.Base(name), data)
	}
	return err
}

func (p *Page) listenForFiles() {
	take := func(list js.Value) {
		chosen := js.Global().Get("Array").Call("from", list)
		go func() {
			if err := p.takeFiles(chosen); err != nil {
				p.warn(err.Error())
			}
		}()
	}
	on(js.Global(), "dragover", prevent)
	on(js.Global(), "drop", func(e js.Value) {
		prevent(e)
		take(e.Get("dataTransfer").Get("files"))
	})
	chooser := p.element("file")
	on(chooser, "change", func(js.Value) {
		take(chooser.Get("files"))
		// The same file may be chosen again.
		chooser.Set("value", "")
	})
}

// takeFiles opens the first of some. The others lie beside it, for a format that has several.
func (p *Page) takeFiles(chosen js.Value) error {
	var first string
	for i, size := 0, 0.0; i < chosen.Length(); i++ {
		file := chosen.Index(i)
		name := path.Base(file.Get("name").String())
		if size += file.Get("size").Float(); size > maxDropped {
			return fmt.Errorf("cannot open %q: the limit in a browser is %d MB", name, maxDropped>>20)
		}
		buffer, err := promise.Await(file.Call("arrayBuffer"))
		if err != nil {
			return fmt.Errorf("cannot read %q; a folder cannot be dropped on a page (%w)", name, err)
		}
		place := path.Join(files.Passing, "opened", name)
		if strings.EqualFold(path.Ext(name), ".hypercut") {
			// A save is played in, so it is kept with the others.
			place = atomicfile.Unused(path.Join(files.Home, "hypercut", name))
		}
		if err := p.files.Add(place, promise.Bytes(js.Global().Get("Uint8Array").New(buffer))); err != nil {
			return fmt.Errorf("cannot keep %q: %w", name, err)
		}
		first = cmp.Or(first, place)
	}
	if first != "" {
		p.add(event.Event{Kind: event.Drop, Path: first})
	}
	return nil
}

// offerCommands gives the page what hypercut.command calls.
func (p *Page) offerCommands() {
	js.Global().Call("takeCommands", js.FuncOf(func(_ js.Value, args []js.Value) any {
		line, keep, reject := args[0].String(), args[1], args[2]
		go func() {
			p.commands <- display.Command{Line: line, Reply: func(printed string, err error) {
				if err != nil {
					reject.Invoke(js.Global().Get("Error").New(err.Error()))
				} else {
					keep.Invoke(printed)
				}
			}}
		}()
		return nil
	}))
}
