package save

import (
	"database/sql"
	"errors"
)

// tree reads the records of a WITHOUT ROWID table straight from its pages, as SQLite's file format lays them out. That
// is several times as quick as a query for a million rows. SQLite must have checked the file first, which rules out loops.
type tree struct {
	pageByNumber *sql.Stmt
	// usable is the bytes of a page that hold data.
	usable int
}

// The kinds of page in an index's b-tree, which is what such a table is.
const interiorPage, leafPage = 2, 10

// eachRecord calls f for each of a table's records in order, up to the first failure.
func eachRecord(db *sql.DB, table string, f func(record []byte) error) error {
	var root uint32
	if err := db.QueryRow("SELECT coalesce(max(rootpage), 0) FROM sqlite_schema WHERE name = ?", table).Scan(&root); err != nil {
		return err
	}
	statement, err := db.Prepare(pageQuery)
	if err != nil {
		return err
	}
	defer func() { _ = statement.Close() }()
	t := tree{pageByNumber: statement}
	first, err := t.page(1)
	if err != nil {
		return err
	}
	const reservedAt = 20
	t.usable = len(first) - int(first[reservedAt])
	return t.walk(root, f)
}

func (t *tree) page(number uint32) (data []byte, err error) {
	err = t.pageByNumber.QueryRow(number).Scan(&data)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, errDamaged
	}
	return data, err
}

func (t *tree) walk(number uint32, f func(record []byte) error) error {
	page, err := t.page(number)
	if err != nil {
		return err
	}
	header := cursor{rest: page}
	kind := header.number(1)
	header.take(2) // The first free block.
	cells := header.number(2)
	header.take(3) // Where the cells begin, and the bytes lost between them.
	var lastChild uint32
	switch kind {
	case interiorPage:
		lastChild = header.number(4)
	case leafPage:
	default:
		return errDamaged
	}
	for range cells {
		cell := cursor{rest: page}
		cell.take(int(header.number(2)))
		if kind == interiorPage {
			if err := t.walk(cell.number(4), f); err != nil {
				return err
			}
		}
		record, err := t.record(&cell)
		if err != nil {
			return err
		}
		if err := f(record); err != nil {
			return err
		}
	}
	if kind == interiorPage {
		return t.walk(lastChild, f)
	}
	return nil
}

// record returns a cell's payload, with any part that has overflowed to other pages.
func (t *tree) record(cell *cursor) ([]byte, error) {
	size := cell.varint()
	record := cell.take(t.bytesInCell(size))
	for from := cell; len(record) < size && !cell.short; {
		next, err := t.page(from.number(4))
		if err != nil {
			return nil, err
		}
		record = append(record, next[4:min(t.usable, 4+size-len(record))]...)
		from = &cursor{rest: next}
	}
	if cell.short {
		return nil, errDamaged
	}
	return record, nil
}

// bytesInCell returns how much of a payload is on its cell's own page.
func (t *tree) bytesInCell(size int) int {
	most := (t.usable-12)*64/255 - 23
	least := (t.usable-12)*32/255 - 23
	if size <= most {
		return size
	}
	if fitting := least + (size-least)%(t.usable-4); fitting <= most {
		return fitting
	}
	return least
}

// cursor reads big-endian values in turn. Past the end it gives zeros, and sets short.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.short = true
		return nil
	}
	taken := c.rest[:n:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) number(size int) (n uint32) {
	for _, b := range c.take(size) {
		n = n<<8 | uint32(b)
	}
	return n
}

// varint reads SQLite's kind, which has seven bits to a byte and the highest first.
func (c *cursor) varint() (n int) {
	for {
		b := c.number(1)
		n = n<<7 | int(b&0x7f)
		if b < 0x80 {
			return n
		}
	}
}
