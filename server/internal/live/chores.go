package live

import (
	"context"
	"slices"
	"time"

	"github.com/acesup/acesup/server/internal/room"
)

// doChores does whatever the room's state calls for. Every chore is safe to repeat, on any node and
// at the same time, so one that a crash cut short is simply done by the next node to open the room.
func (r *openRoom) doChores(ctx context.Context) error {
	for _, chore := range []func(context.Context) error{
		r.reportRollback, r.tick, r.reconcilePresence, r.selfStart, r.keepAlarm, r.record, r.replica.Compact,
	} {
		if err := chore(ctx); err != nil {
			return err
		}
	}
	return nil
}

// reportRollback puts a loss of entries in the log, where it reaches those who return through other nodes too.
func (r *openRoom) reportRollback(ctx context.Context) error {
	return r.replica.ReportRollback(func() error {
		// What this node wrote beside the log may be gone as well.
		r.alarm.Store(0)
		r.claim.Doubt()
		return room.UnlessNoChange(r.commit(ctx, room.Event{Kind: room.RolledBack}))
	})
}

// tick moves the room's clock past a deadline. It also tells the log of an outage at once, so that
// no one is shown an idle warning that no longer holds.
func (r *openRoom) tick(ctx context.Context) error {
	recoveredAt, _ := r.Node.RecoveredAt()
	if wait, ok := r.untilDeadline(); ok && wait <= 0 || r.idledThrough(recoveredAt) {
		return r.commit(ctx, room.Event{Kind: room.Ticked})
	}
	return nil
}

func (r *openRoom) untilDeadline() (wait time.Duration, ok bool) {
	var deadline time.Time
	r.replica.Inspect(func(state *room.Room) { deadline, ok = state.Deadline() })
	return deadline.Sub(r.Store.Now()), ok
}

func (r *openRoom) idledThrough(moment time.Time) (idled bool) {
	r.replica.Inspect(func(state *room.Room) { idled = state.IdlesThrough(moment) })
	return idled
}

func (r *openRoom) unrecorded() (races []*room.Race) {
	r.replica.Inspect(func(state *room.Room) { races = slices.Clone(state.Unrecorded) })
	return races
}

// record stores each finished game and then says so in the log, which is when viewers learn its ID.
// Cups are stored in between, so that a cup's page has each round by then, and links to no game too early.
func (r *openRoom) record(ctx context.Context) error {
	if len(r.unrecorded()) == 0 && len(r.unstoredCups()) == 0 {
		return nil
	}
	if err := r.recording.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.recording.Release(1)
	defer r.recordings.await(ctx)()
	var races []*room.Race
	var cups []*room.Cup
	r.replica.Inspect(func(state *room.Room) { races, cups = slices.Clone(state.Unrecorded), state.UnstoredCups() })
	for _, finished := range races {
		if err := r.Recorder.Record(ctx, finished); err != nil {
			return err
		}
	}
	if err := r.storeCups(ctx, cups); err != nil {
		return err
	}
	for _, finished := range races {
		if err := r.commit(ctx, room.Event{Kind: room.Recorded, Game: finished.ID}); room.UnlessNoChange(err) != nil {
			return err
		}
	}
	return nil
}

const (
	recordingsAtOnce = 8
	longestTurnWait  = 500 * time.Millisecond
)

// turns keeps hundreds of races that end together from taking the store's connections from those
// who are still playing. It holds a token for each game that is being recorded.
type turns chan struct{}

// await gives up waiting after a moment, so that one stalled write does not hold up every result.
func (t turns) await(ctx context.Context) (done func()) {
	select {
	case t <- struct{}{}:
		return func() { <-t }
	case <-time.After(longestTurnWait):
	case <-ctx.Done():
	}
	return func() {}
}
