package rooms

import (
	"context"
	"errors"
	"slices"
	"time"

	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

const (
	// A log is replaced by a snapshot once this many entries are no longer about the present race.
	compactAfter = 200
	retryPause   = 500 * time.Millisecond
)

// run follows the log and does the room's chores, for as long as this node has a use for the room.
func (r *room) run() {
	entries, unsubscribe := r.hub.store.Subscribe(logName(r.id))
	defer unsubscribe()
	recheck := time.NewTicker(r.hub.timing.Recheck)
	defer recheck.Stop()
	deadline := time.NewTimer(r.hub.timing.Recheck)
	defer deadline.Stop()

	for {
		follow := func(context.Context) error { return nil }
		select {
		case entry := <-entries:
			follow = func(ctx context.Context) error { return r.receive(ctx, entry) }
		case <-recheck.C:
			follow = r.recheck
		case <-r.nudged:
		case <-deadline.C:
		case <-r.hub.running.Done():
			return
		}
		settled := r.hub.attempt("tend a room", func(ctx context.Context) error {
			if err := follow(ctx); err != nil && !errors.Is(err, ErrNoRoom) {
				return err
			}
			return r.tend(ctx)
		})
		if !settled {
			deadline.Reset(retryPause)
		} else if r.hub.retire(r) {
			r.hub.attempt("withdraw a claim", r.unclaim)
			return
		} else if wait, ok := r.untilDeadline(); ok {
			deadline.Reset(max(wait, time.Millisecond))
		}
	}
}

func (r *room) nudge() {
	select {
	case r.nudged <- struct{}{}:
	default:
	}
}

// tend does whatever the room's state calls for. Every chore is safe to repeat, on any node,
// so one that a crash cut short is simply done by the next node to open the room.
func (r *room) tend(ctx context.Context) error {
	r.tending.Lock()
	defer r.tending.Unlock()
	for _, chore := range []func(context.Context) error{
		r.reportRollback, r.tellOfRecovery, r.tick, r.squarePresence, r.selfStart, r.record, r.setAlarm, r.compact,
	} {
		if err := chore(ctx); err != nil && !errors.Is(err, ErrNoRoom) {
			return err
		}
	}
	r.inspect(func(state *race.Room) {
		if len(r.unrecorded) == 0 && (!state.Running() || r.alarmed >= state.Race.Number) {
			r.hub.owing.Delete(r)
		}
	})
	return nil
}

// inspect calls look with the room locked, unless the room has no state.
func (r *room) inspect(look func(state *race.Room)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state != nil {
		look(r.state)
	}
}

func (r *room) untilDeadline() (wait time.Duration, ok bool) {
	r.inspect(func(state *race.Room) {
		var deadline time.Time
		deadline, ok = state.Deadline()
		wait = deadline.Sub(r.hub.Now())
	})
	return wait, ok
}

func (r *room) tick(ctx context.Context) error {
	if wait, ok := r.untilDeadline(); !ok || wait > 0 {
		return nil
	}
	return r.commit(ctx, race.Event{Kind: race.Ticked})
}

// setAlarm has the sweep visit when time runs out, in case everyone has walked away by then.
// It also lists a public race.
func (r *room) setAlarm(ctx context.Context) error {
	var number int
	var endsAt time.Time
	var public bool
	r.inspect(func(state *race.Room) {
		if state.Running() {
			number, endsAt, public = state.Race.Number, state.Race.EndsAt(), state.Public
		}
	})
	if number <= r.alarmed {
		return nil
	}
	err := r.hub.visitAt(ctx, alarmName(r.id, number), endsAt)
	if err == nil && public {
		err = r.hub.store.Rank(ctx, publicSet, alarmName(r.id, number), store.NewestFirst(r.hub.Now()))
	}
	if err == nil {
		r.alarmed = number
	}
	return err
}

func (r *room) record(ctx context.Context) error {
	r.mu.Lock()
	pending := slices.Clone(r.unrecorded)
	r.mu.Unlock()
	for _, finished := range pending {
		if err := r.hub.recordInTurn(ctx, finished); err != nil {
			return err
		}
		if err := r.hub.forget(ctx, alarmName(r.id, finished.Number)); err != nil {
			return err
		}
		r.mu.Lock()
		r.unrecorded = slices.DeleteFunc(r.unrecorded, func(other *race.Race) bool { return other == finished })
		r.mu.Unlock()
	}
	return nil
}

// compact keeps joining quick however long a series runs. It waits until every finished
// race is recorded, since the entries that it drops are the only other copy.
func (r *room) compact(ctx context.Context) (err error) {
	var snapshot []byte
	var head store.Stamp
	r.inspect(func(state *race.Room) {
		if len(r.unrecorded) == 0 && r.logLength-state.Race.MoveCount() >= compactAfter {
			snapshot, err = store.Encode(race.Event{Kind: race.Snapshot, Room: state})
			head = r.head
		}
	})
	if snapshot == nil {
		return err
	}
	entry, err := r.hub.store.Restart(ctx, logName(r.id), head, snapshot)
	if errors.Is(err, store.ErrConflict) {
		return nil
	} else if err != nil {
		return err
	}
	return r.receive(ctx, entry)
}
