package lobby

import (
	"context"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

func practiceKey(player string) string { return "practice/" + player }

// PracticeRoom returns a player's practice room, which is nil if they have none.
func (l *Lobby) PracticeRoom(ctx context.Context, player string) (live.Codes, *room.Room, error) {
	return l.ownRoom(ctx, practiceKey(player))
}

// Practise deals a new game in the player's one practice room, ending any that is under way.
// The opening moves are made at once.
func (l *Lobby) Practise(ctx context.Context, player players.Player, change room.Change, opening ...engine.Move) (live.Codes, error) {
	codes, state, err := l.PracticeRoom(ctx, player.ID)
	if err == nil && state == nil {
		state = l.newRoom(room.Practice, player, room.DefaultLevel)
		state.FoundBy = practiceKey(player.ID)
		codes, err = l.hub.Create(ctx, state)
		if err == nil {
			err = store.Save(ctx, l.store, state.FoundBy, codes)
		}
	}
	if err != nil {
		return codes, err
	}
	// A second press loses to the first, and changes nothing.
	err = l.hub.Commit(ctx, codes, room.Event{Kind: room.Started, Player: player.ID, Change: change, Opening: opening})
	return codes, room.UnlessNoChange(err)
}

// PractiseDeal is Practise on a known deal.
func (l *Lobby) PractiseDeal(ctx context.Context, player players.Player, level engine.Level, seed engine.Seed, opening ...engine.Move) (live.Codes, error) {
	return l.Practise(ctx, player, room.Change{Level: new(level.String()), Seed: new(seed.String())}, opening...)
}
