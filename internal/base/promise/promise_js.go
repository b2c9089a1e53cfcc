// Package promise joins JavaScript's ways to Go's: its promises, its exceptions and its bytes.
package promise

import (
	"errors"
	"syscall/js"
)

// Await returns what a promise settles to. It must not be called from a function that JavaScript is waiting for.
func Await(p js.Value) (value js.Value, err error) {
	done := make(chan struct{})
	kept := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(done)
		return nil
	})
	defer kept.Release()
	broken := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = ErrorOf(args[0])
		close(done)
		return nil
	})
	defer broken.Release()
	p.Call("then", kept, broken)
	<-done
	return value, err
}

// ErrorOf returns what JavaScript has thrown, with its name first.
func ErrorOf(thrown js.Value) error { return errors.New(js.Global().Call("String", thrown).String()) }

// Try returns what JavaScript throws during a function, if anything.
func Try(f func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = ErrorOf(thrown.Value)
		default:
			panic(thrown)
		}
	}()
	f()
	return nil
}

// Bytes returns a copy of a Uint8Array.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// Array returns a copy of some bytes as a Uint8Array.
func Array(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
