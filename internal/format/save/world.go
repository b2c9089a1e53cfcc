package save

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/terrain4d"
)

// worldRow is the one row of the table world, but for its check sum.
type worldRow struct {
	seed      uint32
	generator int
	player    player.State
	hour      float64
	source    string
}

const (
	columnsOfFormat1 = "seed, generator, x, y, z, w, zw, xw, yw, yaw, pitch, hour, flying, source"
	columns          = columnsOfFormat1 + ", slot, brush, cubes"
)

// fields points to the row's values, in the order of columns.
func (r *worldRow) fields() []any {
	p := &r.player
	eye, angles := &p.Pose.Eye, &p.Pose.Angles
	return []any{
		&r.seed, &r.generator, &eye[0], &eye[1], &eye[2], &eye[3], &angles.ZW, &angles.XW, &angles.YW,
		&p.Yaw, &p.Pitch, &r.hour, &p.Flying, &r.source, &p.Slot, &p.Brush, &p.Cubes,
	}
}

func rowOf(s *State) worldRow {
	// Strings always encode.
	source, _ := json.Marshal(append([]string{}, s.Source.In(config.Saves).Args()...))
	r := worldRow{
		seed: config.Seed.Get(s.Source), generator: terrain4d.Version, player: s.Player, hour: s.World.Hour, source: string(source),
	}
	r.player.Brush = max(r.player.Brush, 1)
	r.player.Yaw, r.player.Pitch, r.hour = unsignedZero(r.player.Yaw), unsignedZero(r.player.Pitch), unsignedZero(r.hour)
	return r
}

// unsignedZero drops the sign of a zero. SQLite may, and the check sum would then not match.
func unsignedZero(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x
}

var errWorld = errors.New("it is damaged: its seed or pose is missing or out of range")

// readWorldRow returns the row, and the check sum that is stored in it. Format 1 has neither that nor the tools.
func readWorldRow(db *sql.DB, format int) (r worldRow, sum uint32, err error) {
	selected := columns + ", sum"
	if format == 1 {
		selected = columnsOfFormat1 + ", 0, 1, 0, 0"
	}
	if db.QueryRow("SELECT "+selected+" FROM world").Scan(append(r.fields(), &sum)...) != nil {
		return r, 0, errWorld
	}
	return r, sum, nil
}

func writeWorldRow(tx *sql.Tx, r *worldRow, sum uint32) error {
	values := append(r.fields(), sum)
	_, err := tx.Exec("INSERT OR REPLACE INTO world VALUES (1"+strings.Repeat(", ?", len(values))+")", values...)
	return err
}

// state returns what the row says of a save's state.
func (r *worldRow) state() (s State, err error) {
	p := &r.player
	inRange := p.Pose.Eye.InBounds() && math.Abs(p.Yaw) <= 1e6 && math.Abs(p.Pitch) <= 90 && r.hour >= 0 && r.hour <= 1
	hasTools := p.Slot >= 0 && p.Slot < len(player.Hotbar) && p.Brush >= 1 && p.Brush <= player.MaxBrush && p.Blocks.IsSound()
	var flags []string
	if !inRange || !hasTools || json.Unmarshal([]byte(r.source), &flags) != nil {
		return s, errWorld
	}
	if r.generator != terrain4d.Version {
		return s, fmt.Errorf("its terrain is of generator %d, and this hypercut has %d", r.generator, terrain4d.Version)
	}
	if s.Source, err = config.ReadStored(flags, config.Saves); err != nil {
		return s, fmt.Errorf("the settings of its world: %w", err)
	}
	s.Source = config.Seed.With(s.Source, r.seed)
	s.Player = r.player
	s.World.Hour = r.hour
	return s, nil
}
