package cluster

import (
	"context"
	"log/slog"
	"time"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/metrics"
	"github.com/acesup/acesup/server/internal/store"
)

// contact is how this node stands with the store. The beat is the probe, since it is a write:
// a store that is loading, read-only or full still answers a ping.
type contact struct {
	// beatAt is the latest good beat, on this process's own clock.
	beatAt time.Time
	// recoveredAt is when this node started or last got the store back, on the store's clock.
	recoveredAt time.Time
	// outage is what players are told while the store is lost, and otherwise nil.
	outage error
}

// isBroken allows for one missed beat.
func (c *contact) isBroken(lease time.Duration) bool { return time.Since(c.beatAt) > lease*2/3 }

// Outage returns why this node cannot serve games just now, or nil.
func (n *Node) Outage() error { return n.contact.Load().outage }

// RecoveredAt is when the latest outage ended. If one is under way, it is also when that one will
// have ended should a write get through now.
func (n *Node) RecoveredAt() (last, ifWrittenNow time.Time) {
	known := n.contact.Load()
	if known.isBroken(n.Lease) {
		return known.recoveredAt, n.store.Now()
	}
	return known.recoveredAt, known.recoveredAt
}

// Renew renews the lease, and so finds out whether there is an outage.
func (n *Node) Renew(ctx context.Context) error {
	err := n.beat(ctx)
	next := *n.contact.Load()
	broken, wasOut := next.isBroken(n.Lease), next.outage != nil
	switch {
	case err == nil:
		next.beatAt, next.outage = time.Now(), nil
		if broken {
			next.recoveredAt = n.store.Now()
		}
		if wasOut {
			slog.Info("the store is back")
		}
	case broken && n.Running.Err() == nil:
		next.outage = fault.Outage(err)
		if !wasOut {
			slog.Error("the store is lost", "error", err)
		}
	}
	n.contact.Store(&next)
	return err
}

// watchForEmptying returns a check for a loss so complete that no room's log is left to show it.
func (n *Node) watchForEmptying() func(context.Context) error {
	wasMarked := true
	return func(ctx context.Context) error {
		format, _, err := store.ReadMark(ctx, n.store)
		if err != nil {
			return err
		}
		if wasMarked && format == 0 {
			metrics.Rollbacks.Inc()
			slog.Error("the store has lost all its data")
		}
		wasMarked = format > 0
		return nil
	}
}
