package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/acesup/acesup/server/internal/store"
)

// Visit looks at a room for the cluster, given a name that begins with the room's ID.
type Visit func(ctx context.Context, name string) error

func claimSet(node string) string { return "claims/" + node }

// Claim lists a room that this node writes to, until the room's chores are done. If the node dies
// between a race's finish and its record, another node finds the room on that list.
type Claim struct {
	node *Node
	// name is new for each claim, so that withdrawing one cannot withdraw the next on the same room.
	name   string
	listed atomic.Bool
}

// NewClaim returns a claim that has yet to be listed.
func (n *Node) NewClaim(id string) *Claim { return &Claim{node: n, name: id + "/" + rand.Text()[:8]} }

// List writes to the store only the first time.
func (c *Claim) List(ctx context.Context) error {
	if c.listed.Load() {
		return nil
	}
	err := c.node.store.Rank(ctx, claimSet(c.node.ID), c.name, 0)
	c.listed.CompareAndSwap(false, err == nil)
	return err
}

// Doubt makes the next List write again, since the store may have lost the claim.
func (c *Claim) Doubt() { c.listed.Store(false) }

// Withdraw takes the claim off the list.
func (c *Claim) Withdraw(ctx context.Context) error {
	if !c.listed.Load() {
		return nil
	}
	return c.node.store.Unrank(ctx, claimSet(c.node.ID), c.name)
}

// VisitOrphans visits the rooms that dead nodes had claimed, and then forgets those nodes.
func (n *Node) VisitOrphans(ctx context.Context, visit Visit) error {
	known := n.roster.Load()
	if !known.isSteady(n.Lease) {
		return nil
	}
	for _, node := range known.lapsed {
		if err := store.Drain(ctx, n.store, claimSet(node), func(name string) error { return visit(ctx, name) }); err != nil {
			return err
		}
		if err := n.store.Unrank(ctx, leaseSet, node); err != nil {
			return err
		}
	}
	return nil
}

// VisitClaimed visits some rooms of all other nodes. It is for start-up, so that after a crash
// and restart no result waits for a lease to lapse.
func (n *Node) VisitClaimed(ctx context.Context, visit Visit) error {
	known, budget := n.roster.Load(), visitBatch
	for _, node := range slices.Concat(known.lapsed, known.alive) {
		claims, err := n.store.Range(ctx, claimSet(node), 0, budget)
		for _, claim := range claims {
			err = errors.Join(err, visit(ctx, claim.Member))
		}
		budget -= len(claims)
		if err != nil || budget == 0 {
			return err
		}
	}
	return nil
}
