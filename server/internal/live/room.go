package live

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/replica"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

const retryPause = 500 * time.Millisecond

// openRoom is one room as this node serves it.
type openRoom struct {
	*Services
	id      string
	replica *replica.Replica
	viewers *broadcast.Broadcaster
	claim   *cluster.Claim
	// entries is the subscription to the room's log.
	entries     <-chan store.Entry
	unsubscribe func()
	// users counts the sockets and calls that keep the room open.
	users atomic.Int64
	woken chan struct{}
	// seating keeps the chores from seeing a new seat without its socket, and signing its player out.
	seating sync.Mutex
	// recording keeps this node from recording one game twice at once.
	recording *semaphore.Weighted
	// alarm is the number of the race whose end this node has scheduled a visit for, or 0.
	// alarmAt is the time of that visit, in Unix milliseconds.
	alarm, alarmAt atomic.Int64
}

func newOpenRoom(services *Services, id string) *openRoom {
	viewers := broadcast.New(services.Store.Now, services.Analysis)
	r := &openRoom{
		Services:  services,
		id:        id,
		replica:   replica.New(services.Store, id, viewers.Locker(), viewers),
		viewers:   viewers,
		claim:     services.Node.NewClaim(id),
		woken:     make(chan struct{}, 1),
		recording: semaphore.NewWeighted(1),
	}
	r.entries, r.unsubscribe = services.Store.Subscribe(replica.LogName(id))
	return r
}

// follow keeps up with the log and does the room's chores, until tryToClose succeeds or the node stops.
func (r *openRoom) follow(tryToClose func() bool) {
	defer r.unsubscribe()
	recheck := time.NewTicker(r.Node.Recheck)
	defer recheck.Stop()
	deadline := time.NewTimer(r.Node.Recheck)
	defer deadline.Stop()

	for tended := (replica.Revision{}); ; {
		catchUp := func(context.Context) error { return nil }
		select {
		case entry := <-r.entries:
			// Nearly every entry is a move, which calls for no chore and brings no deadline forward.
			if revision, folded := r.replica.Offer(entry); folded && revision == tended {
				continue
			}
			catchUp = func(ctx context.Context) error { return r.replica.Receive(ctx, entry) }
		case <-recheck.C:
			catchUp = func(ctx context.Context) error { return r.replica.Recheck(ctx, r.Node.Lease) }
		case <-r.woken:
		case <-deadline.C:
		case <-r.Node.Running.Done():
			return
		}
		done := r.Node.Attempt("do a room's chores", func(ctx context.Context) error {
			if err := catchUp(ctx); err != nil {
				return unlessGone(err)
			}
			tended = r.replica.Revision()
			return unlessGone(r.doChores(ctx))
		})
		if !done {
			deadline.Reset(retryPause)
		} else if tryToClose() {
			r.Node.Attempt("withdraw a claim", r.claim.Withdraw)
			return
		} else if wait, ok := r.untilDeadline(); ok {
			deadline.Reset(max(wait, time.Millisecond))
		}
	}
}

// unlessGone passes over a room that this node cannot serve, since it has no chores to do here.
func unlessGone(err error) error {
	if replica.IsGone(err) {
		return nil
	}
	return err
}

// wake has follow look for chores.
func (r *openRoom) wake() {
	select {
	case r.woken <- struct{}{}:
	default:
	}
}

// release ends one use of the room. It wakes the room on both sides of that: first so that it is not
// closed before its chores are done, and then so that it finds itself unused.
func (r *openRoom) release() {
	r.wake()
	r.users.Add(-1)
	r.wake()
}

// act stores what a player does. If that finishes a race, it also records the game, so that the
// player finds it on their next page.
func (r *openRoom) act(ctx context.Context, event room.Event) (err error) {
	waiting := len(r.unrecorded())
	switch event.Kind {
	case room.Started:
		err = r.start(ctx, event)
	case room.BotAdded:
		err = r.addBot(ctx, event)
	case room.Masked:
		err = r.mask(ctx, event)
	default:
		err = r.commit(ctx, event)
	}
	if len(r.unrecorded()) > waiting {
		// The event stands even if this fails, and the chores try again.
		_ = r.record(ctx)
	}
	return err
}

// commit judges and stores an event, and returns the verdict. By then this node's viewers have been told.
func (r *openRoom) commit(ctx context.Context, event room.Event) error {
	if err := r.replica.Check(ctx, event); err != nil {
		return err
	}
	// Every event tells of an outage that the log has yet to hear of, since whichever is stored
	// first would otherwise time out everyone as idle.
	if _, recoveredAt := r.Node.RecoveredAt(); r.idledThrough(recoveredAt) {
		event.Recovered = recoveredAt
	}
	err := r.claim.List(ctx)
	revision := r.replica.Revision()
	if err == nil {
		r.Analysis.GiveWayTo(func() { err = r.replica.Append(store.AsSubscriber(ctx, r.entries), event) })
	}
	if event.Kind != room.Moved && event.Kind != room.Reacted || r.replica.Revision() != revision {
		r.wake()
	}
	return err
}
