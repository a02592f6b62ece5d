package solo

import (
	"context"
	"errors"

	"github.com/acesup/acesup/engine"

	"github.com/acesup/acesup/server/internal/players"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/rooms"
	"github.com/acesup/acesup/server/internal/store"
)

func practiceKey(player string) string { return "practice/" + player }

// PracticeRoom returns a player's practice room, which is nil if they have none.
func (r *Rooms) PracticeRoom(ctx context.Context, player string) (rooms.Codes, *race.Room, error) {
	codes, err := store.Load[rooms.Codes](ctx, r.store, practiceKey(player))
	if errors.Is(err, store.ErrNotFound) {
		return codes, nil, nil
	} else if err != nil {
		return codes, nil, err
	}
	room, err := r.peek(ctx, codes)
	return codes, room, err
}

// Practise deals a new game in the player's one practice room, ending any that is under way.
// The opening moves are made at once.
func (r *Rooms) Practise(ctx context.Context, player players.Player, change race.Change, opening ...engine.Move) (rooms.Codes, error) {
	_, err := race.Practice.Rules().Settings.With(change)
	if err != nil {
		return rooms.Codes{}, err
	}
	codes, room, err := r.PracticeRoom(ctx, player.ID)
	if err == nil && room == nil {
		codes, err = r.hub.Create(ctx, race.New(race.Practice, player.ID, player.Name, r.hub.Now()))
		if err == nil {
			err = store.Save(ctx, r.store, practiceKey(player.ID), codes)
		}
	}
	if err == nil {
		err = r.hub.Commit(ctx, codes, race.Event{Kind: race.Started, Player: player.ID, Change: change, Opening: opening})
	}
	if errors.Is(err, race.ErrNoChange) {
		// A second press lost to the first.
		err = nil
	}
	return codes, err
}
