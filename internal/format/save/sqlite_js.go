package save

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"syscall/js"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/promise"
)

// In a browser SQLite is sql.js, which the page has loaded. It holds a save in memory, and each commit writes the whole file.

var library = sync.OnceValues(func() (js.Value, error) { return promise.Await(js.Global().Call("loadSQLite")) })

// pageQuery has a function of our own, since this SQLite has no table of pages.
const pageQuery = "SELECT page(?)"

func connect(path string) (*sql.DB, error) {
	module, err := library()
	if err != nil {
		return nil, fmt.Errorf("SQLite has not loaded (%w)", err)
	}
	c := &connection{path: path}
	if c.stored, err = os.ReadFile(path); err != nil {
		return nil, err
	}
	c.db = module.Get("Database").New(promise.Array(c.stored))
	c.page = js.FuncOf(func(_ js.Value, args []js.Value) any { return promise.Array(pageOf(c.stored, args[0].Int())) })
	c.db.Call("create_function", "page", js.Global().Get("Object").Call("defineProperty", c.page, "length", map[string]any{"value": 1}))
	db := sql.OpenDB(c)
	db.SetMaxOpenConns(1)
	return db, nil
}

// pageOf returns one of a file whose header has been checked, or nothing if it has no such.
func pageOf(file []byte, number int) []byte {
	// A size of 1 stands for 65,536.
	size := int(file[16])<<8 | int(file[17])<<16
	if number < 1 || number*size > len(file) {
		return nil
	}
	return file[(number-1)*size:][:size]
}

// failure is one of SQLite's own.
type failure struct{ error }

func explainDatabase(err error) error {
	if cause, ok := errors.AsType[failure](err); ok {
		return fmt.Errorf("it is damaged (%.100q)", strings.TrimPrefix(cause.Error(), "Error: "))
	}
	return err
}

func try(f func()) error {
	if err := promise.Try(f); err != nil {
		return failure{err}
	}
	return nil
}

// connection is its own connector, driver and transaction too.
type connection struct {
	db   js.Value
	page js.Func
	path string
	// stored is what the file held when it was last read or written.
	stored []byte
}

func (c *connection) Connect(context.Context) (driver.Conn, error) { return c, nil }
func (c *connection) Driver() driver.Driver                        { return c }
func (c *connection) Open(string) (driver.Conn, error)             { return c, nil }
func (c *connection) Prepare(query string) (driver.Stmt, error)    { return statement{c.db, query}, nil }
func (c *connection) Begin() (driver.Tx, error)                    { return c, c.run("BEGIN") }
func (c *connection) Rollback() error                              { return c.run("ROLLBACK") }
func (c *connection) run(query string) error                       { return try(func() { c.db.Call("run", query) }) }

func (c *connection) Close() error {
	defer c.page.Release()
	return try(func() { c.db.Call("close") })
}

// Commit fails with [ErrTaken] if another tab has written the file meanwhile. After any failure the database is as the file was.
func (c *connection) Commit() error {
	if err := c.run("COMMIT"); err != nil {
		return err
	}
	next := promise.Bytes(c.db.Call("export"))
	now, err := os.ReadFile(c.path)
	if err == nil && !bytes.Equal(now, c.stored) {
		err = ErrTaken
	} else if err == nil {
		err = atomicfile.Write(c.path, func(w io.Writer) error {
			_, err := w.Write(next)
			return err
		})
	}
	if err == nil {
		c.stored = next
		return nil
	}
	c.db.Call("close")
	c.db = c.db.Get("constructor").New(promise.Array(c.stored))
	switch {
	case errors.Is(err, fs.ErrExist):
		return ErrTaken
	case errors.Is(err, syscall.ENOSPC):
		return errors.New("the browser's storage is full")
	}
	return err
}

// statement is prepared each time that it is run, since a commit frees all that are.
type statement struct {
	db    js.Value
	query string
}

func (statement) Close() error  { return nil }
func (statement) NumInput() int { return -1 }

// bound returns values as sql.js takes them. A column of integers reads a text of one exactly, where a number would be rounded.
func bound(values []driver.Value) js.Value {
	list := js.Global().Get("Array").New()
	for _, value := range values {
		switch v := value.(type) {
		case []byte:
			list.Call("push", promise.Array(v))
		case int64:
			if v != int64(int32(v)) {
				value = strconv.FormatInt(v, 10)
			}
			list.Call("push", value)
		default:
			list.Call("push", v)
		}
	}
	return list
}

func (s statement) Exec(values []driver.Value) (driver.Result, error) {
	return driver.ResultNoRows, try(func() {
		if len(values) == 0 {
			// Only then may there be several statements.
			s.db.Call("run", s.query)
		} else {
			s.db.Call("run", s.query, bound(values))
		}
	})
}

func (s statement) Query(values []driver.Value) (driver.Rows, error) {
	r := new(rows)
	return r, try(func() { r.statement = s.db.Call("prepare", s.query, bound(values)) })
}

type rows struct{ statement js.Value }

func (r *rows) Columns() []string { return make([]string, r.statement.Call("getColumnNames").Length()) }

func (r *rows) Close() error { return try(func() { r.statement.Call("free") }) }

// Next gives every number as a text, which scanning reads exactly.
func (r *rows) Next(into []driver.Value) error {
	var row js.Value
	err := try(func() {
		if r.statement.Call("step").Bool() {
			row = r.statement.Call("get", nil, map[string]any{"useBigInt": true})
		}
	})
	if err != nil || row.IsUndefined() {
		return cmp.Or(err, io.EOF)
	}
	for i := range into {
		switch value := row.Index(i); {
		case value.IsNull():
			into[i] = nil
		case value.InstanceOf(js.Global().Get("Uint8Array")):
			into[i] = promise.Bytes(value)
		default:
			into[i] = js.Global().Call("String", value).String()
		}
	}
	return nil
}
