package replica

import (
	"context"
	"log/slog"
	"time"

	"github.com/acesup/acesup/server/internal/metrics"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

const longestTurnWait = 20 * time.Millisecond

// Offer folds an entry if that takes no I/O, and then returns the Revision. An entry
// that was folded before counts as folded.
func (r *Replica) Offer(entry store.Entry) (revision Revision, folded bool) {
	return r.offer(entry, nil)
}

func (r *Replica) offer(entry store.Entry, decoded *room.Event) (revision Revision, folded bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state == nil || entry.Stamp == 0 || entry.Stamp > r.head && entry.Prev != r.head || r.fold(entry, decoded) != nil {
		return revision, false
	}
	return Revision{r.loads, r.state.Revision()}, true
}

// Receive takes an entry from pub/sub or from this node's own compaction, and mends any gap before it.
func (r *Replica) Receive(ctx context.Context, entry store.Entry) error {
	if _, folded := r.Offer(entry); folded {
		return nil
	}
	return r.CatchUp(ctx)
}

// awaitTurn waits a moment for the entry before an append's own. Appends that were stored together
// return in any order, so that one is nearly always about to be folded, and reading the log would be a waste.
func (r *Replica) awaitTurn(entry store.Entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state == nil || entry.Prev <= r.head {
		return
	}
	turn := make(chan struct{})
	r.turns[entry.Prev] = turn
	r.mu.Unlock()
	select {
	case <-turn:
	case <-time.After(longestTurnWait):
	}
	r.mu.Lock()
	delete(r.turns, entry.Prev)
}

// CatchUp reads and folds whatever the log holds beyond this copy.
func (r *Replica) CatchUp(ctx context.Context) (err error) {
	for done := false; !done; {
		r.mu.Lock()
		after := r.head
		r.mu.Unlock()
		entries, readErr := r.store.Read(ctx, r.log, after)
		done, err = r.absorb(after, entries, OrNoRoom(readErr))
	}
	return err
}

// absorb folds the result of a read. It is not done if the copy moved on in a way that outdates the read.
func (r *Replica) absorb(after store.Stamp, entries []store.Entry, readErr error) (done bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.isBehind = readErr != nil
	switch {
	case IsGone(readErr):
		return true, r.stop(readErr)
	case readErr != nil || len(entries) == 0:
		return true, readErr
	case after == 0 || entries[0].Prev != after:
		if r.head != after {
			return false, nil
		}
		return true, r.reload(entries)
	case entries[len(entries)-1].Stamp > r.head:
		metrics.Gaps.Inc()
	}
	for _, entry := range entries {
		if entry.Stamp > r.head && entry.Prev != r.head {
			return false, nil
		}
		if err := r.fold(entry, nil); err != nil {
			return true, err
		}
	}
	return true, nil
}

// fold applies the entry that follows the head, and ignores earlier ones. The caller holds mu.
func (r *Replica) fold(entry store.Entry, decoded *room.Event) error {
	if entry.Stamp <= r.head {
		return nil
	}
	event, verdict := apply(r.log, r.state, entry, decoded)
	if store.IsUnreadable(verdict) {
		return r.stop(verdict)
	}
	r.noteVerdict(entry.Stamp, verdict)
	r.head, r.length, r.silence = entry.Stamp, r.length+1, 0
	if event.Kind == room.Snapshot {
		r.length = 1
	}
	r.observer.Folded(event, verdict == nil)
	if turn, isAwaited := r.turns[r.head]; isAwaited {
		close(turn)
		delete(r.turns, r.head)
	}
	return nil
}

// noteVerdict keeps a refusal that an append may be waiting for. The caller holds mu.
func (r *Replica) noteVerdict(stamp store.Stamp, verdict error) {
	if verdict != nil && r.appending > 0 {
		r.refusals[stamp] = verdict
	}
}

// reload starts again from a whole log. The caller holds mu.
func (r *Replica) reload(entries []store.Entry) error {
	state, err := foldLog(r.log, entries, r.noteVerdict)
	if err != nil {
		return r.stop(err)
	}
	// A compacted log begins after this copy's last entry, so one that begins before it was rolled back.
	switch {
	case r.head == 0:
	case entries[0].Stamp > r.head:
		metrics.Compactions.Inc()
	default:
		metrics.Rollbacks.Inc()
		slog.Error("the store lost a room's latest entries", "seen", r.head.Time())
		r.rolledBack = true
	}
	r.state, r.head, r.length = state, entries[len(entries)-1].Stamp, len(entries)
	r.loads++
	r.observer.Loaded(state)
	return nil
}

// stop drops the state, and returns the reason. The caller holds mu.
func (r *Replica) stop(reason error) error {
	r.state, r.head = nil, 0
	r.observer.Stopped(reason)
	return reason
}
