package save

import (
	"database/sql"
	"hash/crc32"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// readFormat1Bricks gives every brick of format 1, which has a row for each, to a packer. They count as one run.
func readFormat1Bricks(db *sql.DB, packer edit.Packer) ([]run, error) {
	var (
		all    run
		key    hyper.Brick
		cells  sql.RawBytes
		record []byte
	)
	err := eachRow(db, "SELECT x, y, z, w, cells FROM bricks", func(rows *sql.Rows) error {
		if rows.Scan(&key[0], &key[1], &key[2], &key[3], &cells) != nil {
			return errBricks
		}
		record = appendBrick(record[:0], key, cells)
		all.sum = crc32.Update(all.sum, castagnoli, record)
		return packer.Add(key, cells)
	})
	if err != nil {
		return nil, err
	}
	return []run{all}, packer.Verify()
}
