package rooms

import (
	"context"
	"errors"
	"log/slog"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/metrics"
	"github.com/acesup/acesup/server/internal/protocol"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

var rollbackNotice = NewMessage("", protocol.Error{Type: "error", Error: fault.New(fault.RolledBack,
	"the server’s storage lost the latest moves, so the game goes on from an earlier point")})

// explainReload finds out why a log no longer holds this node's last entry. A compacted log
// begins after that entry, so one that begins before it was rolled back. The caller holds mu.
func (r *room) explainReload(first store.Entry) {
	switch {
	case r.head == 0:
	case first.Stamp > r.head:
		metrics.Compactions.Inc()
	default:
		metrics.Rollbacks.Inc()
		slog.Error("the store lost a room's latest entries", "seen", r.head.Time())
		// A finish that was lost is no result.
		r.unrecorded = nil
		r.rolledBack.Store(true)
	}
}

// noticeEmptying tells the operator of a loss so complete that no room's log is left to show it.
func (h *Hub) noticeEmptying(ctx context.Context) error {
	marked, err := store.IsMarked(ctx, h.store)
	if err == nil && h.storeWasMarked.Swap(marked) && !marked {
		metrics.Rollbacks.Inc()
		slog.Error("the store has lost all its data")
	}
	return err
}

// reportRollback puts the loss in the log, where it reaches those who return through other nodes too.
func (r *room) reportRollback(ctx context.Context) error {
	if !r.rolledBack.Swap(false) {
		return nil
	}
	// What this node wrote beside the log may be gone as well.
	r.alarmed = 0
	r.claimed.Store(false)
	err := r.commit(ctx, race.Event{Kind: race.RolledBack})
	if err == nil || errors.Is(err, race.ErrNoChange) {
		return nil
	}
	r.rolledBack.Store(true)
	return err
}

// tellOfRollback is for viewers who are here when the loss is reported, or come soon after. The caller holds mu.
func (r *room) tellOfRollback(v *Viewer) {
	if r.state.WasJustRolledBack(r.hub.Now()) {
		v.send(rollbackNotice)
	}
}
