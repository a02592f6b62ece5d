package results

import (
	"context"
	"slices"

	"github.com/acesup/acesup/server/internal/store"
)

// Poll is CatchUp for a regular run, which may leave a game that has only just finished to the next. The
// readers that poll at the same time share one look at the store, which on a quiet site is all that they need.
func (r *Reader) Poll(ctx context.Context) error {
	answer, _, _ := r.archive.looking.Do("", func() (any, error) { return r.archive.isFeedRead(ctx), nil })
	if isRead, _ := answer.(bool); isRead {
		return nil
	}
	return r.CatchUp(ctx)
}

// isFeedRead reports whether every reader has surely reached the end of the feed.
func (a *Archive) isFeedRead(ctx context.Context) bool {
	cursors, err := store.All(ctx, a.store, cursorSet)
	isNew := func(reader *Reader) bool {
		return !slices.ContainsFunc(cursors, func(cursor store.Ranked) bool { return cursor.Member == reader.Name })
	}
	if err != nil || slices.ContainsFunc(a.Readers, isNew) {
		return false
	}
	// A reader that lags may have a long way to go, and the others must not read all that at each run.
	slowest, fastest := cursors[0].Score, cursors[len(cursors)-1].Score
	if slowest != fastest || slowest == rebuilding {
		return false
	}
	unread, err := a.feedAfter(ctx, store.Stamp(slowest))
	return err == nil && len(unread) == 0
}
