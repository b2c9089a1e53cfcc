package save

import (
	"database/sql"
	"hash/crc32"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// readFormat1Bricks gives every brick of format 1, which has a row for each, to a packer. They count as one run.
func readFormat1Bricks(db *sql.DB, packer edit.Packer) ([]run, error) {
	var all run
	err := eachRecord(db, "bricks", func(record []byte) error {
		key, cells, ok := brickOfRecord(record)
		if !ok {
			return errBricks
		}
		all.sum = crc32.Update(all.sum, castagnoli, record)
		return packer.Add(key, cells)
	})
	if err != nil {
		return nil, err
	}
	return []run{all}, packer.Verify()
}

// In a record's header, the types from 1 to 4 are integers of so many bytes. These are the others that a brick has.
const typeZero, typeOne, typeEmptyBlob = 8, 9, 12

// brickOfRecord reads a row of x, y, z, w and cells.
func brickOfRecord(record []byte) (key hyper.Brick, cells []byte, ok bool) {
	header, body := cursor{rest: record}, cursor{rest: record}
	body.take(header.varint())
	for a := range key {
		switch kind := header.varint(); {
		case kind >= 1 && kind <= 4:
			unused := 32 - 8*kind
			key[a] = int32(body.number(kind)<<unused) >> unused
		case kind == typeOne:
			key[a] = 1
		case kind != typeZero:
			return key, nil, false
		}
	}
	return key, body.rest, header.varint() == typeEmptyBlob+2*len(body.rest) && !body.short
}
