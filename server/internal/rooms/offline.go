package rooms

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/acesup/acesup/server/internal/store"
)

// This file is for commands that work on a store without being one of its nodes.

// Revive has the sweep visit a room that was copied from another store. The visit records what
// has finished, sets the alarm of what is running, and schedules the room's expiry.
func Revive(ctx context.Context, s store.Store, log string) error {
	id, isRoom := strings.CutPrefix(log, logName(""))
	if !isRoom {
		return nil
	}
	return s.Rank(ctx, dueSet, id, 0)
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
