package live

import (
	"context"

	"github.com/acesup/acesup/server/internal/room"
)

func (r *openRoom) unstoredCups() (cups []*room.Cup) {
	r.replica.Inspect(func(state *room.Room) { cups = state.UnstoredCups() })
	return cups
}

// storeCups keeps the lasting copy of each cup up with the room's.
func (r *openRoom) storeCups(ctx context.Context, cups []*room.Cup) error {
	for _, cup := range cups {
		err := r.Recorder.RecordCup(ctx, r.id, cup)
		if err == nil {
			err = r.commit(ctx, room.Event{Kind: room.CupStored, Target: cup.ID, N: cup.Version})
		}
		if room.UnlessNoChange(err) != nil {
			return err
		}
	}
	return nil
}

// abandonCup makes the table final if a cup is still on as its room expires.
func (r *openRoom) abandonCup(ctx context.Context) error {
	end := room.Event{Kind: room.CupEnded, ByRoom: true}
	r.replica.Inspect(func(state *room.Room) { end.Race = state.Race.Number })
	if err := r.commit(ctx, end); room.UnlessNoChange(err) != nil {
		return err
	}
	return r.record(ctx)
}

// Settle stores what a room has yet to store, and reports whether the room is open on this node. What is
// then read from the store is not behind what this node's sockets have been told.
func (h *Hub) Settle(ctx context.Context, id string) bool {
	isOpen := h.ifOpen(id) != nil
	if isOpen {
		// If this fails, the chores try again.
		_ = h.withRoom(ctx, id, func(r *openRoom) error { return r.record(ctx) })
	}
	return isOpen
}
