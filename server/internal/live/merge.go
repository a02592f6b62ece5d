package live

import (
	"context"
	"sync/atomic"

	"github.com/acesup/acesup/server/internal/room"
)

// HasRoom reports whether any room that knows a player matches. Several rooms may be tested at once.
func (h *Hub) HasRoom(ctx context.Context, player string, matches func(*room.Room) bool) (bool, error) {
	var found atomic.Bool
	err := h.eachRoomOf(ctx, player, func(r *openRoom) error {
		r.replica.Inspect(func(state *room.Room) { found.CompareAndSwap(false, matches(state)) })
		return nil
	})
	return found.Load(), err
}

// RecordGames ends a player's casual game as it stands, and returns once all their finished games are stored.
func (h *Hub) RecordGames(ctx context.Context, player string) error {
	return h.eachRoomOf(ctx, player, func(r *openRoom) error {
		resignation := room.Event{Kind: room.Resigned, Player: player}
		r.replica.Inspect(func(state *room.Room) {
			if state.Mode.Rules().Casual && state.Running() && state.Race.Racer(player).IsPlaying() {
				resignation.Race = state.Race.Number
			}
		})
		if resignation.Race != 0 {
			if err := r.commit(ctx, resignation); room.UnlessNoChange(err) != nil {
				return err
			}
		}
		return r.record(ctx)
	})
}

// DeleteOwnRooms deletes those of the rooms that are a player's alone which match.
func (h *Hub) DeleteOwnRooms(ctx context.Context, player string, matches func(*room.Room) bool) error {
	return h.eachRoomOf(ctx, player, func(r *openRoom) error {
		isChosen := false
		r.replica.Inspect(func(state *room.Room) { isChosen = state.BelongsTo(player) && matches(state) })
		if !isChosen {
			return nil
		}
		return r.delete(ctx)
	})
}
