package lobby

import (
	"context"
	"errors"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// gatheringLog names the room that is gathering players. It is a log of one entry, because
// a log can be replaced on the condition that no other node has just done so.
func gatheringLog(level engine.Level) string { return "quick/" + level.String() }

// QuickMatch returns the public room that is gathering players at a level. All nodes agree on it.
func (l *Lobby) QuickMatch(ctx context.Context, player players.Player, level engine.Level) (live.Codes, error) {
	var fresh live.Codes
	for {
		codes, head, err := l.gathering(ctx, level)
		if err != nil || codes.Invite != "" {
			return codes, err
		}
		if fresh.Invite == "" {
			if fresh, err = l.hub.Create(ctx, l.newRoom(room.QuickMatch, player, level)); err != nil {
				return fresh, err
			}
		}
		if _, err := l.store.Restart(ctx, gatheringLog(level), head, store.Encode(fresh)); !errors.Is(err, store.ErrConflict) {
			return fresh, err
		}
	}
}

// gathering returns zero Codes if the level's latest room can take no one more.
func (l *Lobby) gathering(ctx context.Context, level engine.Level) (codes live.Codes, head store.Stamp, err error) {
	entries, err := l.store.Read(ctx, gatheringLog(level), 0)
	if err != nil {
		return codes, 0, store.UnlessMissing(err)
	}
	head = entries[0].Stamp
	if codes, err = store.Decode[live.Codes](gatheringLog(level), entries[0].Data); err != nil {
		return codes, head, err
	}
	state, err := l.peek(ctx, codes)
	if state == nil || !state.HasRoomForMatch(l.store.Now()) {
		return live.Codes{}, head, err
	}
	return codes, head, nil
}
