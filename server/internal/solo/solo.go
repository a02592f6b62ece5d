// Package solo opens the rooms that seat one person: dailies, practice and ghost races.
package solo

import (
	"context"
	"errors"

	"github.com/acesup/acesup/server/internal/archive"
	"github.com/acesup/acesup/server/internal/players"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/rooms"
	"github.com/acesup/acesup/server/internal/store"
)

// Rooms finds and makes each player's own rooms.
type Rooms struct {
	store   store.Store
	hub     *rooms.Hub
	archive *archive.Archive
}

// New returns the solo rooms of a hub.
func New(s store.Store, hub *rooms.Hub, games *archive.Archive) *Rooms { return &Rooms{s, hub, games} }

// RaceGhost opens a room in which a player races a recorded game on its deal.
func (r *Rooms) RaceGhost(ctx context.Context, player players.Player, ghost archive.Ghost) (rooms.Codes, error) {
	room := race.New(race.Ghost, player.ID, player.Name, r.hub.Now())
	room.Next.Level, room.Next.Seed = ghost.Game.Level, ghost.Game.Seed
	room.AddGhost(ghost.Racer.Play, ghost.Name)
	return r.hub.Create(ctx, room)
}

// Forget deletes a player's own rooms and the records that lead to them. Call it before the archive's Forget.
func (r *Rooms) Forget(ctx context.Context, player string) error {
	diary, err := r.archive.Diary(ctx, player, 0)
	if err != nil {
		return err
	}
	keys := append(r.openAttemptKeys(player), practiceKey(player))
	for _, played := range diary {
		keys = append(keys, attemptKey(Challenge{played.Day, played.Level}, player))
	}
	found, err := store.LoadMany[rooms.Codes](ctx, r.store, keys)
	for i, codes := range found {
		if codes != nil && err == nil {
			if err = r.hub.Delete(ctx, *codes); err == nil {
				err = r.store.Delete(ctx, keys[i])
			}
		}
	}
	return err
}

// peek is Hub.Peek with nil for a room that has expired.
func (r *Rooms) peek(ctx context.Context, codes rooms.Codes) (*race.Room, error) {
	room, err := r.hub.Peek(ctx, codes)
	if errors.Is(err, rooms.ErrNoRoom) {
		return nil, nil
	}
	return room, err
}
