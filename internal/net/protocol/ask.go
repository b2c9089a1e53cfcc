package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// Ask is a request. A guest numbers them from 1, and the server carries each out once however often it is sent.
type Ask struct {
	Number int
	// Request is nil if it cannot be read, and Err then says why. It is refused, and the guest plays on.
	Request player.Request
	Err     error
}

// kind is a type of request, with its name in messages.
type kind struct {
	name string
	is   func(player.Request) bool
	read func(json.RawMessage) (player.Request, error)
}

func named[T player.Request](name string) kind {
	is := func(r player.Request) bool {
		_, ok := r.(T)
		return ok
	}
	return kind{name, is, func(text json.RawMessage) (_ player.Request, err error) {
		var r T
		if text != nil {
			err = json.Unmarshal(text, &r)
		}
		return r, err
	}}
}

var kinds = []kind{
	named[player.Build]("build"), named[player.Undo]("undo"), named[player.Redo]("redo"),
	named[player.Mark]("mark"), named[player.Unmark]("unmark"),
	named[player.SetHour]("time"), named[player.SetWeather]("weather"), named[player.PauseDay]("pause"),
	named[player.Fetch]("fetch"), named[player.Save]("save"),
	named[player.ListPlayers]("players"), named[player.Say]("say"), named[player.Rename]("name"),
	named[player.Spawn]("spawn"), named[player.AddLight]("light"), named[player.TakeToy]("take"), named[player.Remove]("remove"),
	named[player.Push]("push"), named[player.Spin]("spin"), named[player.Move]("move"), named[player.Rotate]("rotate"),
	named[player.Make]("make"), named[player.Throw]("throw"), named[player.Strike]("strike"), named[player.SetGravity]("gravity"),
	named[player.ShowBody]("body"), named[player.ListToys]("bodies"), named[player.CastRay]("ray"), named[player.ListWithin]("within"),
}

// Name returns that of its kind of request.
func (a *Ask) Name() string {
	return kinds[slices.IndexFunc(kinds, func(k kind) bool { return k.is(a.Request) })].name
}

type askForm struct {
	Number int             `json:"n"`
	Do     string          `json:"do"`
	With   json.RawMessage `json:"with,omitzero"`
}

// MarshalJSON implements [json.Marshaler].
func (a *Ask) MarshalJSON() ([]byte, error) {
	with, err := json.Marshal(a.Request)
	if err != nil {
		return nil, err
	}
	return json.Marshal(askForm{a.Number, a.Name(), with})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (a *Ask) UnmarshalJSON(text []byte) error {
	var form askForm
	if err := json.Unmarshal(text, &form); err != nil {
		return err
	}
	if form.Number < 1 {
		return errors.New("a request has no number")
	}
	*a = Ask{Number: form.Number}
	i := slices.IndexFunc(kinds, func(k kind) bool { return k.name == form.Do })
	if i < 0 {
		a.Err = fmt.Errorf("the host's hypercut does not know the request %.20q", form.Do)
	} else if r, err := kinds[i].read(form.With); err != nil {
		a.Err = fmt.Errorf("the request is malformed: %.120s", plainly(err))
	} else {
		a.Request = r
	}
	return nil
}

// CheckSize says why a request is too large for a guest to make, if it is.
func CheckSize(r player.Request) error {
	build, isBuild := r.(player.Build)
	if !isBuild {
		return nil
	}
	for _, e := range build.Edits {
		if paste, isPaste := e.(edit.Paste); isPaste && len(paste.Cells) > MaxPasted {
			return fmt.Errorf("a guest pastes or moves at most %d cells at once, and this is %d", MaxPasted, len(paste.Cells))
		}
	}
	switch cells, bricks := build.Edits.Work(); {
	case cells > MaxCells:
		return fmt.Errorf("the region has %.10g cells, and a guest's limit is %d", cells, MaxCells)
	case bricks > MaxBricks:
		return fmt.Errorf("the region is spread over %.0f bricks of 8 x 64 x 8 x 8 cells, and a guest's limit is %d", bricks, MaxBricks)
	}
	return nil
}
