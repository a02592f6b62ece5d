package lobby

import (
	"context"
	"errors"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

var errCrowded = fault.New(fault.Unavailable, "too many are asking for a quick match just now: try again in a moment")

// gatheringLog names the room that is gathering players. It is a log of one entry, because
// a log can be replaced on the condition that no other node has just done so.
func gatheringLog(level engine.Level) string { return "quick/" + level.String() }

// QuickMatch returns the public room that is gathering players at a level. All nodes agree on it.
// If one has to be made, mayMakeRoom is asked first.
func (l *Lobby) QuickMatch(ctx context.Context, player players.Player, level engine.Level, mayMakeRoom func() error) (live.Codes, error) {
	door, err := l.awaitDoorway(ctx, level)
	if err != nil {
		return live.Codes{}, errCrowded
	}
	defer door.leave()
	var fresh live.Codes
	for {
		codes, state, head, err := l.gathering(ctx, level)
		if err != nil {
			return live.Codes{}, err
		}
		if state != nil && state.HasRoomForMatch(l.store.Now()) &&
			len(state.Seats)+door.othersOnTheirWay(player.ID, codes, state) < room.MaxFollowed {
			door.promise(player.ID, codes)
			return codes, nil
		}
		if fresh.Invite == "" {
			if err := mayMakeRoom(); err != nil {
				return fresh, err
			}
			if fresh, err = l.hub.Create(ctx, l.newRoom(room.QuickMatch, player, level)); err != nil {
				return fresh, err
			}
		}
		if _, err := l.store.Restart(ctx, gatheringLog(level), head, store.Encode(fresh)); !errors.Is(err, store.ErrConflict) {
			return fresh, err
		}
	}
}

// gathering returns the level's latest room, whose state is nil if there is none.
func (l *Lobby) gathering(ctx context.Context, level engine.Level) (codes live.Codes, state *room.Room, head store.Stamp, err error) {
	entries, err := l.store.Read(ctx, gatheringLog(level), 0)
	if err != nil {
		return codes, nil, 0, store.UnlessMissing(err)
	}
	if codes, err = store.Decode[live.Codes](gatheringLog(level), entries[0].Data); err == nil {
		state, err = l.peek(ctx, codes)
	}
	return codes, state, entries[0].Stamp, err
}
