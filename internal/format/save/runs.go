package save

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// run is a row of the table runs, which holds bricks that follow one another in the order of their keys. SQLite takes
// far longer over a row than over its bytes, so a row for each brick would make a large save slow to open.
type run struct {
	first hyper.Brick
	sum   uint32
}

const (
	// runBytes is the size that runs are cut to. One grows to twice that before it is cut again.
	runBytes = 16 << 10
	keyBytes = 16
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func runOf(data []byte) run { return run{keyOf(data), crc32.Checksum(data, castagnoli)} }

func keyOf(record []byte) (key hyper.Brick) {
	for a := range key {
		key[a] = int32(binary.LittleEndian.Uint32(record[4*a:]))
	}
	return key
}

// appendBrick adds a brick's record to a run: its key, the length of its cells, and those.
func appendBrick(data []byte, key hyper.Brick, cells []byte) []byte {
	for _, n := range key {
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	data = binary.AppendUvarint(data, uint64(len(cells)))
	return append(data, cells...)
}

// eachBrick calls f for each record of a run, up to the first failure.
func eachBrick(data []byte, f func(key hyper.Brick, cells []byte) error) error {
	for len(data) > 0 {
		if len(data) <= keyBytes {
			return errBricks
		}
		length, n := binary.Uvarint(data[keyBytes:])
		if n <= 0 || length > uint64(len(data)-keyBytes-n) {
			return errBricks
		}
		rest := data[keyBytes+n:]
		if err := f(keyOf(data), rest[:length]); err != nil {
			return err
		}
		data = rest[length:]
	}
	return nil
}

// readRuns gives every brick to a packer.
func readRuns(db *sql.DB, packer edit.Packer) (runs []run, err error) {
	err = eachRow(db, "SELECT x, y, z, w, bricks FROM runs ORDER BY x, y, z, w", func(rows *sql.Rows) error {
		var (
			first hyper.Brick
			data  sql.RawBytes
		)
		err := rows.Scan(&first[0], &first[1], &first[2], &first[3], &data)
		if err != nil || len(data) < keyBytes || keyOf(data) != first {
			return errBricks
		}
		runs = append(runs, runOf(data))
		return eachBrick(data, packer.Add)
	})
	return runs, err
}

// runWriter rewrites runs within a transaction.
type runWriter struct {
	tx      *sql.Tx
	bricks  *edit.Bricks
	encoder edit.Encoder
	// runs are those that the file holds, so far as the writer has come.
	runs []run
	// pending is the records that are in no row yet, and cut is 0 or where the first run of them would end.
	pending []byte
	cut     int
}

// writeRuns stores the bricks that have changed, whose keys are in order. It touches only the runs that they fall in.
func writeRuns(tx *sql.Tx, runs []run, bricks *edit.Bricks, changed []hyper.Brick) ([]run, error) {
	w := &runWriter{tx: tx, bricks: bricks}
	if len(runs) == 0 {
		err := w.merge(nil, changed)
		return w.runs, err
	}
	for i, r := range runs {
		n := len(changed)
		if i+1 < len(runs) {
			n, _ = slices.BinarySearchFunc(changed, runs[i+1].first, edit.CompareKeys)
		}
		if n == 0 {
			w.runs = append(w.runs, r)
			continue
		}
		old, err := w.take(r)
		if err != nil {
			return nil, err
		}
		if err := w.merge(old, changed[:n]); err != nil {
			return nil, err
		}
		changed = changed[n:]
	}
	return w.runs, nil
}

// take removes a run from the file and returns its records. Damage since it was first read must not get a new check sum.
func (w *runWriter) take(r run) (data []byte, err error) {
	const statement = "DELETE FROM runs WHERE (x, y, z, w) = (?, ?, ?, ?) RETURNING bricks"
	err = w.tx.QueryRow(statement, r.first[0], r.first[1], r.first[2], r.first[3]).Scan(&data)
	if errors.Is(err, sql.ErrNoRows) || err == nil && crc32.Checksum(data, castagnoli) != r.sum {
		return nil, errSum
	}
	return data, err
}

// merge writes the records of an old run, with the changed bricks among them or in their place.
func (w *runWriter) merge(old []byte, changed []hyper.Brick) error {
	err := eachBrick(old, func(key hyper.Brick, cells []byte) error {
		n, replaced := slices.BinarySearchFunc(changed, key, edit.CompareKeys)
		if err := w.addChanged(changed[:n]); err != nil {
			return err
		}
		changed = changed[n:]
		if replaced {
			return nil
		}
		return w.add(key, cells)
	})
	if err != nil {
		return err
	}
	if err := w.addChanged(changed); err != nil {
		return err
	}
	return w.insert(len(w.pending))
}

func (w *runWriter) addChanged(keys []hyper.Brick) error {
	for _, key := range keys {
		cells := w.bricks.Encoded(key, &w.encoder)
		if cells == nil {
			continue
		}
		if err := w.add(key, cells); err != nil {
			return err
		}
	}
	return nil
}

func (w *runWriter) add(key hyper.Brick, cells []byte) error {
	if w.cut == 0 && len(w.pending) >= runBytes {
		w.cut = len(w.pending)
	}
	w.pending = appendBrick(w.pending, key, cells)
	// The cut waits until what follows it is a run too, so that saves do not chip off ever more small ones.
	if w.cut == 0 || len(w.pending)-w.cut < runBytes {
		return nil
	}
	return w.insert(w.cut)
}

// insert makes a run of the first of the pending bytes.
func (w *runWriter) insert(size int) error {
	if size == 0 {
		return nil
	}
	data := w.pending[:size]
	r := runOf(data)
	_, err := w.tx.Exec("INSERT INTO runs VALUES (?, ?, ?, ?, ?)", r.first[0], r.first[1], r.first[2], r.first[3], data)
	w.runs = append(w.runs, r)
	w.pending = slices.Delete(w.pending, 0, size)
	w.cut = 0
	return err
}
