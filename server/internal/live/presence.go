package live

import (
	"context"

	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/room"
)

// reconcilePresence makes the log agree with the sockets that this node really has, and signs
// out the players of dead nodes. A node wrongly taken for dead thus signs its players back in.
func (r *openRoom) reconcilePresence(ctx context.Context) error {
	r.seating.Lock()
	defer r.seating.Unlock()
	var events []room.Event
	r.replica.Inspect(func(state *room.Room) {
		seated, audience := r.viewers.Present()
		events = append(r.seatChanges(state, seated), r.crowdChanges(state.Crowds, audience)...)
	})
	for _, event := range events {
		err := r.commit(ctx, event)
		if fault.Known(err) != nil {
			r.viewers.Expel(err, func(who broadcast.Identity) bool { return who.Seated && who.Player == event.Player })
		} else if room.UnlessNoChange(err) != nil {
			return err
		}
	}
	return nil
}

func (r *openRoom) joining(player, name, avatar string) room.Event {
	return room.Event{Kind: room.Joined, Player: player, Name: name, Avatar: avatar, Node: r.Node.ID}
}

// seatChanges takes the players who are seated on this node, by ID.
func (r *openRoom) seatChanges(state *room.Room, seated map[string]broadcast.Identity) (events []room.Event) {
	for _, seat := range state.Seats {
		for node, since := range seat.Nodes {
			if node == r.Node.ID && !seated[seat.ID].Seated || r.Node.IsDead(node, since) {
				events = append(events, room.Event{Kind: room.Left, Player: seat.ID, Node: node})
			}
		}
	}
	for player, who := range seated {
		switch seat := state.Seat(player); {
		case seat == nil:
			events = append(events, r.joining(player, who.Name, who.Avatar))
		case !seat.IsOn(r.Node.ID):
			// The seat has the newer name, if the player changed it since they connected.
			events = append(events, r.joining(player, seat.Name, seat.Avatar))
		}
	}
	return events
}

// crowdChanges reports this node's audience at most once a beat, but at once when the first comes or the last goes.
func (r *openRoom) crowdChanges(crowds room.Crowds, audience int) (events []room.Event) {
	for node, crowd := range crowds {
		if r.Node.IsDead(node, crowd.CountedAt) {
			events = append(events, room.Event{Kind: room.Watched, Node: node})
		}
	}
	told := crowds[r.Node.ID]
	if told.Size != audience && (audience == 0 || r.Store.Now().Sub(told.CountedAt) >= r.Node.Beat) {
		events = append(events, room.Event{Kind: room.Watched, Node: r.Node.ID, N: audience})
	}
	return events
}
