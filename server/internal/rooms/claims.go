package rooms

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/acesup/acesup/server/internal/store"
)

// A node lists each room that it writes to until the room's chores are done. If it dies between
// a race's finish and its record, another node finds the room on that list.

func claimSet(node string) string { return "claims/" + node }

func (r *room) claim(ctx context.Context) error {
	if r.claimed.Load() {
		return nil
	}
	err := r.hub.store.Rank(ctx, claimSet(r.hub.node), r.claimName, 0)
	r.claimed.CompareAndSwap(false, err == nil)
	return err
}

func (r *room) unclaim(ctx context.Context) error {
	if !r.claimed.Load() {
		return nil
	}
	return r.hub.store.Unrank(ctx, claimSet(r.hub.node), r.claimName)
}

// adoptOrphans does the chores that dead nodes left, and then forgets those nodes.
func (h *Hub) adoptOrphans(ctx context.Context) error {
	known := h.roster.Load()
	if !known.isSteady(h.timing.Lease) {
		return nil
	}
	for _, node := range known.lapsed {
		if err := store.Drain(ctx, h.store, claimSet(node), func(claim string) error { return h.tendClaim(ctx, claim) }); err != nil {
			return err
		}
		if err := h.store.Unrank(ctx, leaseSet, node); err != nil {
			return err
		}
	}
	return nil
}

// lookInOnOthers runs at start-up, so that after a crash and restart no result waits for a lease to lapse.
func (h *Hub) lookInOnOthers(ctx context.Context) error {
	known, budget := h.roster.Load(), sweepBatch
	for _, node := range slices.AppendSeq(slices.Clone(known.lapsed), maps.Keys(known.alive)) {
		claims, err := h.store.Range(ctx, claimSet(node), 0, budget)
		for _, claim := range claims {
			err = errors.Join(err, h.tendClaim(ctx, claim.Member))
		}
		if budget -= len(claims); err != nil || budget == 0 {
			return err
		}
	}
	return nil
}

func (h *Hub) tendClaim(ctx context.Context, claim string) error {
	id, _, _ := strings.Cut(claim, "/")
	r, err := h.acquire(ctx, id)
	if errors.Is(err, ErrNoRoom) {
		return nil
	} else if err != nil {
		return err
	}
	defer h.release(r)
	return r.tend(ctx)
}
