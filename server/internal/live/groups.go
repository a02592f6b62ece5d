package live

import (
	"context"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// Groups answers what a group's rooms cannot tell from their own logs.
type Groups interface {
	// CheckMember returns why a player may not play in a group, or nil.
	CheckMember(ctx context.Context, group, player string) error
	// Rivals returns seats for some of the members who have played a daily.
	Rivals(ctx context.Context, daily room.Challenge) ([]room.Seat, error)
}

// checkMember passes everyone in a room that is no group's.
func (r *openRoom) checkMember(ctx context.Context, player string) error {
	group := ""
	r.replica.Inspect(func(state *room.Room) { group = state.Group })
	if group == "" {
		return nil
	}
	err := r.Groups.CheckMember(ctx, group, player)
	if refusal := fault.Known(err); refusal != nil {
		// This code tells a client not to try again.
		return fault.New(fault.Removed, "%s", refusal.Message)
	}
	return err
}

// addRivals chooses them as the clock starts, so that it misses no one who finished a moment ago.
func (r *openRoom) addRivals(ctx context.Context, start *room.Event) (err error) {
	var daily room.Challenge
	r.replica.Inspect(func(state *room.Room) { daily = state.Challenge() })
	if err := r.checkMember(ctx, start.Player); err != nil {
		return err
	}
	start.Rivals, err = r.Groups.Rivals(ctx, daily)
	for _, rival := range start.Rivals {
		// A rename or a deletion must reach this room. It is listed last, since it is none of the rival's own.
		if err == nil {
			err = r.Store.Rank(ctx, roomsSet(rival.Person()), r.id, store.ScoreLimit-1)
		}
	}
	return err
}

// LeaveGroup resigns a former member's games in the group's rooms, and closes their sockets there on every node.
func (h *Hub) LeaveGroup(ctx context.Context, group, player string) error {
	return h.eachRoomOf(ctx, player, func(r *openRoom) error {
		isGroups := false
		r.replica.Inspect(func(state *room.Room) { isGroups = state.Group == group })
		if !isGroups {
			return nil
		}
		return r.act(ctx, room.Event{Kind: room.LeftGroup, Player: player})
	})
}
