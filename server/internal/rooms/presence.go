package rooms

import (
	"context"
	"errors"
	"time"

	"github.com/acesup/acesup/server/internal/fault"
	race "github.com/acesup/acesup/server/internal/room"
)

const (
	leaseSet = "nodes"
	maxNodes = 10_000
)

// roster is the set of live nodes, as this node last read it.
type roster struct {
	alive  map[string]bool
	lapsed []string
	readAt time.Time
	// steadySince is when this node's unbroken run of beats began.
	steadySince time.Time
}

// isSteady reports whether leases can be judged. After a start or an outage they all look stale.
func (r *roster) isSteady(lease time.Duration) bool { return r.readAt.Sub(r.steadySince) >= lease }

// beat renews this node's lease and reads everyone else's.
func (h *Hub) beat(ctx context.Context) error {
	now := h.Now()
	if err := h.store.Rank(ctx, leaseSet, h.node, now.UnixMilli()); err != nil {
		return err
	}
	leases, err := h.store.Range(ctx, leaseSet, 0, maxNodes)
	if err != nil {
		return err
	}
	fresh := &roster{alive: map[string]bool{}, readAt: now, steadySince: now}
	if last := h.roster.Load(); last != nil && now.Sub(last.readAt) < h.timing.Lease {
		fresh.steadySince = last.steadySince
	}
	for _, lease := range leases {
		if now.Sub(time.UnixMilli(lease.Score)) < h.timing.Lease {
			fresh.alive[lease.Member] = true
		} else {
			fresh.lapsed = append(fresh.lapsed, lease.Member)
		}
	}
	h.roster.Store(fresh)
	return nil
}

// isDead reports whether a node that seated a player at the given time has surely died.
func (h *Hub) isDead(node string, seatedAt time.Time) bool {
	known := h.roster.Load()
	return !known.alive[node] && seatedAt.Before(known.readAt) && known.isSteady(h.timing.Lease)
}

// squarePresence makes the log agree with the sockets that this node really has, and signs
// out the players of dead nodes. A node wrongly taken for dead thus signs its players back in.
func (r *room) squarePresence(ctx context.Context) error {
	for _, event := range r.presenceChanges() {
		err := r.commit(ctx, event)
		if refusal := fault.Known(err); refusal != nil {
			r.expelPlayer(event.Player, refusal)
		} else if err != nil && !errors.Is(err, race.ErrNoChange) {
			return err
		}
	}
	return nil
}

func (r *room) presenceChanges() (events []race.Event) {
	here := r.hub.node
	r.inspect(func(state *race.Room) {
		for _, seat := range state.Seats {
			for node, since := range seat.Nodes {
				if node == here && len(r.seated[seat.ID]) == 0 || r.hub.isDead(node, since) {
					events = append(events, race.Event{Kind: race.Left, Player: seat.ID, Node: node})
				}
			}
		}
		for player, viewers := range r.seated {
			if seat := state.Seat(player); seat == nil || !seat.IsOn(here) {
				events = append(events, viewers[len(viewers)-1].joining())
			}
		}
		events = append(events, r.crowdChanges(state)...)
	})
	return events
}

// crowdChanges reports this node's spectators at most once a beat, but at once when the first comes or the last goes.
func (r *room) crowdChanges(state *race.Room) (events []race.Event) {
	for node, crowd := range state.Crowds {
		if r.hub.isDead(node, crowd.CountedAt) {
			events = append(events, race.Event{Kind: race.Watched, Node: node})
		}
	}
	told := state.Crowds[r.hub.node]
	if told.Size != r.spectators && (r.spectators == 0 || r.hub.Now().Sub(told.CountedAt) >= r.hub.timing.Beat) {
		events = append(events, race.Event{Kind: race.Watched, Node: r.hub.node, N: r.spectators})
	}
	return events
}

func (r *room) expelPlayer(player string, reason *fault.Error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(r.seated[player]) > 0 {
		r.seated[player][0].expel(reason)
	}
}
