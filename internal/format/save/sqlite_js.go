package save

import (
	"database/sql"
	"errors"
)

func connect(string) (*sql.DB, error) {
	return nil, errors.New("saves need SQLite, which this build lacks")
}

func explainDatabase(err error) error { return err }
