package rooms

import (
	"context"
	"errors"
	"time"

	"github.com/acesup/acesup/server/internal/store"
)

// An append that failed may have been stored, or may yet be. If the node then forgot the room, a
// stored join would show its player as connected for good, and a stored finish would wait for the
// time limit to be recorded. So the room stays open until its log has been read a lease later.

func (r *room) doubtIfFailed(err error) {
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		r.doubtedAt.Store(new(time.Now()))
	}
}

// recheck reads the log for whatever pub/sub missed.
func (r *room) recheck(ctx context.Context) error {
	doubtedAt := r.doubtedAt.Load()
	settled := doubtedAt != nil && time.Since(*doubtedAt) > r.hub.timing.Lease
	err := r.catchUp(ctx)
	if settled && (err == nil || errors.Is(err, ErrNoRoom)) {
		r.doubtedAt.CompareAndSwap(doubtedAt, nil)
	}
	return err
}
