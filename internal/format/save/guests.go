package save

import (
	"database/sql"
	"errors"
	"slices"

	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// guestFields points to a guest's values, in the order of the table's columns.
func guestFields(g *world.Guest) []any {
	eye, angles := &g.Pose.Eye, &g.Pose.Angles
	return []any{&g.Name, &eye[0], &eye[1], &eye[2], &eye[3], &angles.ZW, &angles.XW, &angles.YW, &g.Yaw, &g.Pitch, &g.Flying}
}

// storedGuests returns some as they are read back.
func storedGuests(guests []world.Guest) []world.Guest {
	stored := slices.Clone(guests)
	for i := range stored {
		g := &stored[i]
		g.IsVisitor, g.Yaw, g.Pitch = false, unsignedZero(g.Yaw), unsignedZero(g.Pitch)
	}
	return stored
}

func sameGuests(a, b []world.Guest) bool { return slices.Equal(storedGuests(a), storedGuests(b)) }

func readGuests(db *sql.DB) (guests []world.Guest, err error) {
	err = eachRow(db, "SELECT name, x, y, z, w, zw, xw, yw, yaw, pitch, flying FROM guests ORDER BY id", func(rows *sql.Rows) error {
		var g world.Guest
		if rows.Scan(guestFields(&g)...) != nil || parse.PlayerName(g.Name) != nil || new(player.SpotOf(g.Viewpoint)).Check() != nil {
			return errors.New("it is damaged: a guest's place cannot be read")
		}
		guests = append(guests, g)
		return nil
	})
	return guests, err
}

func writeGuests(tx *sql.Tx, guests []world.Guest) error {
	if _, err := tx.Exec("DELETE FROM guests"); err != nil {
		return err
	}
	insert, err := tx.Prepare("INSERT INTO guests VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
	if err != nil {
		return err
	}
	for _, g := range storedGuests(guests) {
		if _, err := insert.Exec(guestFields(&g)...); err != nil {
			return err
		}
	}
	return nil
}
