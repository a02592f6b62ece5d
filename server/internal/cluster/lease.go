package cluster

import (
	"context"
	"slices"
	"time"

	"github.com/acesup/acesup/server/internal/store"
)

const (
	// leaseSet ranks the nodes by their latest beat.
	leaseSet = "nodes"
	maxNodes = 10_000
)

// roster is the set of nodes, as this node last read it.
type roster struct {
	alive, lapsed []string
	readAt        time.Time
	// steadySince is when this node's unbroken run of beats began.
	steadySince time.Time
}

// isSteady reports whether leases can be judged. After a start or an outage they all look stale.
func (r *roster) isSteady(lease time.Duration) bool { return r.readAt.Sub(r.steadySince) >= lease }

// beat renews this node's lease and reads everyone else's.
func (n *Node) beat(ctx context.Context) error {
	now := n.store.Now()
	if err := n.store.Rank(ctx, leaseSet, n.ID, now.UnixMilli()); err != nil {
		return err
	}
	leases, err := n.store.Range(ctx, leaseSet, 0, maxNodes)
	if err != nil {
		return err
	}
	fresh := &roster{readAt: now, steadySince: now}
	if last := n.roster.Load(); last != nil && now.Sub(last.readAt) < n.Lease {
		fresh.steadySince = last.steadySince
	}
	for _, lease := range leases {
		if now.Sub(time.UnixMilli(lease.Score)) < n.Lease {
			fresh.alive = append(fresh.alive, lease.Member)
		} else {
			fresh.lapsed = append(fresh.lapsed, lease.Member)
		}
	}
	n.roster.Store(fresh)
	return nil
}

// IsDead reports whether a node that was alive at the given time has surely died since.
func (n *Node) IsDead(node string, aliveAt time.Time) bool {
	known := n.roster.Load()
	return !slices.Contains(known.alive, node) && aliveAt.Before(known.readAt) && known.isSteady(n.Lease)
}

// IsServed reports whether a node is running on the store. A lease outlasts its node, so
// if one is still fresh this waits a few seconds to see whether it is renewed.
func IsServed(ctx context.Context, s store.Store) (bool, error) {
	fresh := s.Now().Add(-DefaultTiming.Lease).UnixMilli()
	before, err := s.Range(ctx, leaseSet, fresh, maxNodes)
	if err != nil || len(before) == 0 {
		return false, err
	}
	select {
	case <-time.After(DefaultTiming.Beat + time.Second):
	case <-ctx.Done():
		return false, ctx.Err()
	}
	after, err := s.Range(ctx, leaseSet, fresh, maxNodes)
	return slices.ContainsFunc(after, func(lease store.Ranked) bool { return !slices.Contains(before, lease) }), err
}
