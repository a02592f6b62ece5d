// Package replica keeps one node's copy of one room in step with the room's log, and appends to
// that log. It knows nothing of viewers.
package replica

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// A log is replaced by a snapshot once this many entries are no longer about the present race.
const compactAfter = 200

// A snapshot holds up every move while it is made, and in a busy race it is nearly always outdated
// before it is stored. So during a race the next one waits this many times as long as the last took.
const restFactor = 500

// The store says when it knows that entries were missed. In case it does not know, even a room
// where nothing is going on is read once in this many rechecks.
const longSilence = 20

// Observer is told of every change to a replica, in order and with the replica locked.
type Observer interface {
	// Loaded gives a new state: at first, and after a compaction or rollback that the replica missed.
	Loaded(state *room.Room)
	// Folded follows each event that has been applied to that state.
	Folded(event room.Event, accepted bool)
	// Stopped means that there is no state any more, because the log is gone or cannot be read.
	Stopped(reason error)
}

// Replica is safe for concurrent use.
type Replica struct {
	store    store.Store
	log      string
	observer Observer

	// mu guards the rest. It is never held during I/O.
	mu sync.Locker
	// state is nil until the log has been read, and again once the replica has stopped.
	state  *room.Room
	head   store.Stamp
	length int
	// loads counts the times that the whole log was read.
	loads int
	// refusals holds the fold's verdicts while appends are waiting to learn theirs.
	refusals  map[store.Stamp]error
	appending int
	// turns holds, by the stamp that each waits for, the appends whose entries came back early.
	turns map[store.Stamp]chan struct{}
	// failedAt is when an append last failed, until its outcome is known.
	failedAt time.Time
	// isBehind is set from a failed read or compaction until a read succeeds.
	isBehind bool
	// silence counts the rechecks since an entry was last folded.
	silence int
	// rolledBack is set from finding that the store lost entries until the log says so.
	rolledBack bool
	restsUntil time.Time
}

// New returns a replica that has yet to read its log. Whoever holds mu may read the state that the observer was given.
func New(s store.Store, id string, mu sync.Locker, observer Observer) *Replica {
	return &Replica{
		store: s, log: LogName(id), mu: mu, observer: observer,
		refusals: map[store.Stamp]error{}, turns: map[store.Stamp]chan struct{}{},
	}
}

// Inspect calls look with the replica locked, unless it has no state.
func (r *Replica) Inspect(look func(state *room.Room)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state != nil {
		look(r.state)
	}
}

// Revision changes with the room's own, and whenever the room is loaded, since that one then starts again.
// It is zero while there is no state.
type Revision struct{ load, ofRoom int }

// Revision returns the present one.
func (r *Replica) Revision() (revision Revision) {
	r.Inspect(func(state *room.Room) { revision = Revision{r.loads, state.Revision()} })
	return revision
}

// Check returns the verdict that an event would get now.
func (r *Replica) Check(ctx context.Context, event room.Event) error {
	if r.checkCopy(event) == nil {
		return nil
	}
	// The refusal may only mean that this copy is behind.
	if err := r.CatchUp(ctx); err != nil {
		return err
	}
	return r.checkCopy(event)
}

func (r *Replica) checkCopy(event room.Event) error {
	verdict := error(ErrNoRoom)
	// A quiet room's own clock stands still, so the store's is used.
	r.Inspect(func(state *room.Room) { verdict = state.Check(event, r.store.Now()) })
	return verdict
}

// Append stores an event and returns the fold's verdict on it. By then the observer has been told.
func (r *Replica) Append(ctx context.Context, event room.Event) error {
	r.mu.Lock()
	r.appending++
	r.mu.Unlock()

	data, decoded := encode(event)
	entry, err := r.store.Append(ctx, r.log, data)
	inDoubt := store.UnlessMissing(err) != nil
	if err == nil {
		r.awaitTurn(entry)
		if _, folded := r.offer(entry, decoded); !folded {
			err = r.CatchUp(ctx)
		}
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if inDoubt {
		r.failedAt = time.Now()
	} else if err == nil {
		err = r.refusals[entry.Stamp]
	}
	r.appending--
	if r.appending == 0 {
		clear(r.refusals)
	}
	return OrNoRoom(err)
}

// IsInDoubt reports whether an append failed lately. It may have been stored, or may yet be, so the
// node must go on following the log: a stored join would otherwise show its player as connected for good.
func (r *Replica) IsInDoubt() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return !r.failedAt.IsZero()
}

// Recheck is called at a steady pace, and reads the log if it may hold something that pub/sub missed.
// That settles any doubt older than patience.
func (r *Replica) Recheck(ctx context.Context, patience time.Duration) error {
	if !r.hasCauseToRead() {
		return nil
	}
	began := time.Now()
	err := r.CatchUp(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	if began.Sub(r.failedAt) > patience && (err == nil || IsGone(err)) {
		r.failedAt = time.Time{}
	}
	return err
}

// hasCauseToRead counts one recheck. An entry that followed the head shows that none was missed
// before it, so only silence is a cause, and in a room with no race on only a long one.
func (r *Replica) hasCauseToRead() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.silence++
	if r.state == nil || r.isBehind || !r.failedAt.IsZero() {
		return true
	}
	return r.silence > 1 && r.state.Running() || r.silence%longSilence == 0
}

// ReportRollback calls report if the store has lost entries since it last succeeded.
func (r *Replica) ReportRollback(report func() error) error {
	r.mu.Lock()
	lost := r.rolledBack
	r.rolledBack = false
	r.mu.Unlock()
	if !lost {
		return nil
	}
	err := report()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.rolledBack = r.rolledBack || err != nil
	return err
}

// Compact replaces a long log by a snapshot, which keeps joining quick however long a series runs.
// It does the same to a log that holds a name which its player has given up.
func (r *Replica) Compact(ctx context.Context) error {
	var snapshot []byte
	var head store.Stamp
	r.Inspect(func(state *room.Room) {
		began := time.Now()
		isResting := state.Running() && began.Before(r.restsUntil)
		if !isResting && (r.length-state.Race.MoveCount() >= compactAfter || state.HasOldNames()) {
			snapshot, head = snapshotOf(state), r.head
			r.restsUntil = time.Now().Add(restFactor * time.Since(began))
		}
	})
	if snapshot == nil {
		return nil
	}
	entry, err := r.store.Restart(ctx, r.log, head, snapshot)
	if err == nil {
		return r.Receive(ctx, entry)
	}
	// The snapshot may have been stored even so: a write that is repeated after a lost reply conflicts with itself.
	r.mu.Lock()
	defer r.mu.Unlock()
	r.isBehind = true
	if errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}
