// Package quick opens the races that take one press: quick matches, and a race against a bot.
package quick

import (
	"context"
	"errors"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/players"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/rooms"
	"github.com/acesup/acesup/server/internal/store"
)

// Races finds or makes rooms that start by themselves.
type Races struct {
	store store.Store
	hub   *rooms.Hub
}

// New returns the quick races of a hub.
func New(s store.Store, hub *rooms.Hub) *Races { return &Races{s, hub} }

// gatheringLog names the room that is gathering players. It is a log of one entry, because
// a log can be replaced on the condition that no other node has just done so.
func gatheringLog(level engine.Level) string { return "quick/" + level.String() }

// Match returns the public room that is gathering players at a level. All nodes agree on it.
func (q *Races) Match(ctx context.Context, player players.Player, level engine.Level) (rooms.Codes, error) {
	var fresh rooms.Codes
	for {
		codes, head, err := q.gathering(ctx, level)
		if err != nil || codes.Invite != "" {
			return codes, err
		}
		if fresh.Invite == "" {
			room := q.newRoom(race.QuickMatch, player, level)
			if fresh, err = q.hub.Create(ctx, room); err != nil {
				return fresh, err
			}
		}
		data, err := store.Encode(fresh)
		if err == nil {
			_, err = q.store.Restart(ctx, gatheringLog(level), head, data)
		}
		if !errors.Is(err, store.ErrConflict) {
			return fresh, err
		}
	}
}

// gathering returns zero Codes if the level's latest room can take no one more.
func (q *Races) gathering(ctx context.Context, level engine.Level) (codes rooms.Codes, head store.Stamp, err error) {
	entries, err := q.store.Read(ctx, gatheringLog(level), 0)
	if errors.Is(err, store.ErrNotFound) {
		return codes, 0, nil
	} else if err != nil {
		return codes, 0, err
	}
	head = entries[0].Stamp
	if codes, err = store.Decode[rooms.Codes](entries[0].Data); err != nil {
		return codes, head, err
	}
	room, err := q.hub.Peek(ctx, codes)
	if errors.Is(err, rooms.ErrNoRoom) || err == nil && !room.HasRoomForMatch(q.hub.Now()) {
		return rooms.Codes{}, head, nil
	}
	return codes, head, err
}

// AgainstBot returns a private room whose race starts as soon as the player connects.
func (q *Races) AgainstBot(ctx context.Context, player players.Player, level engine.Level) (rooms.Codes, error) {
	room := q.newRoom(race.AgainstBot, player, level)
	room.AddBot("bot-club-1")
	return q.hub.Create(ctx, room)
}

func (q *Races) newRoom(mode race.Mode, player players.Player, level engine.Level) *race.Room {
	room := race.New(mode, player.ID, player.Name, q.hub.Now())
	room.Next.Level = level
	return room
}
