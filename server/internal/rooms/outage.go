package rooms

import (
	"context"
	"log/slog"
	"time"

	"github.com/acesup/acesup/server/internal/fault"
	race "github.com/acesup/acesup/server/internal/room"
)

// contact is how this node stands with the store. The beat is the probe, since it is a write:
// a store that is loading, read-only or full still answers a ping.
type contact struct {
	// beatAt is the latest good beat, on this process's own clock.
	beatAt time.Time
	// recoveredAt is when this node started or last got the store back, on the store's clock.
	recoveredAt time.Time
	// outage is what players are told while the store is lost, and otherwise nil.
	outage *fault.Error
}

// isBroken allows for one missed beat.
func (c *contact) isBroken(timing Timing) bool { return time.Since(c.beatAt) > timing.Lease*2/3 }

// Outage returns why this node cannot serve games just now, or nil.
func (h *Hub) Outage() error {
	if reason := h.contact.Load().outage; reason != nil {
		return reason
	}
	return nil
}

// keepContact beats. Once the store is lost it closes every socket, so that even those who
// are not moving see that the game is reconnecting, and can try another node.
func (h *Hub) keepContact(ctx context.Context) error {
	err := h.beat(ctx)
	next := *h.contact.Load()
	broken, wasOut := next.isBroken(h.timing), next.outage != nil
	switch {
	case err == nil:
		if next.beatAt, next.outage = time.Now(), nil; broken {
			next.recoveredAt = h.Now()
		}
		if wasOut {
			slog.Info("the store is back")
		}
	case broken && h.running.Err() == nil:
		if next.outage = fault.StoreFailure(err); !wasOut {
			slog.Error("the store is lost", "error", err)
		}
	}
	h.contact.Store(&next)
	if next.outage != nil {
		h.eachViewer(func(v *Viewer) { v.expel(next.outage) })
	}
	return err
}

// markRecovery has an event restart the race's idle timers, if the log has yet to hear of an outage.
// Every event is marked, since whichever is stored first would otherwise time everyone out.
func (r *room) markRecovery(event *race.Event) {
	known := r.hub.contact.Load()
	recoveredAt := known.recoveredAt
	if known.isBroken(r.hub.timing) {
		// If this event gets through, the outage has just ended.
		recoveredAt = r.hub.Now()
	}
	if r.idledThrough(recoveredAt) {
		event.Recovered = recoveredAt
	}
}

// tellOfRecovery does not wait for another event, so that no one is shown a warning that no longer holds.
func (r *room) tellOfRecovery(ctx context.Context) error {
	if !r.idledThrough(r.hub.contact.Load().recoveredAt) {
		return nil
	}
	return r.commit(ctx, race.Event{Kind: race.Ticked})
}

func (r *room) idledThrough(moment time.Time) (idled bool) {
	r.inspect(func(state *race.Room) { idled = state.IdlesThrough(moment) })
	return idled
}
