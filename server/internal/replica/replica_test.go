package replica

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

type ignorer struct{}

func (ignorer) Loaded(*room.Room)       {}
func (ignorer) Folded(room.Event, bool) {}
func (ignorer) Stopped(error)           {}

// countingStore counts its reads, and can fail them and its appends.
type countingStore struct {
	store.Store
	reads   int
	failure error
}

func (c *countingStore) Read(ctx context.Context, log string, after store.Stamp) ([]store.Entry, error) {
	if c.reads++; c.failure != nil {
		return nil, c.failure
	}
	return c.Store.Read(ctx, log, after)
}

func (c *countingStore) Append(ctx context.Context, log string, data []byte) (store.Entry, error) {
	if c.failure != nil {
		return store.Entry{}, c.failure
	}
	return c.Store.Append(ctx, log, data)
}

func newLobby(t *testing.T) (*Replica, *countingStore) {
	s := &countingStore{Store: NewBackend(t, "bolt").Open(t)}
	t.Cleanup(func() { Check(t, s.Close()) })
	Check(t, Create(t.Context(), s, "id", room.New(room.Friends, "ann", "Ann", s.Now())))
	r := New(s, "id", new(sync.Mutex), ignorer{})
	Check(t, r.CatchUp(t.Context()))
	Check(t, r.Append(t.Context(), room.Event{Kind: room.Joined, Player: "ann", Name: "Ann", Node: "node"}))
	return r, s
}

func TestALogIsRecheckedOnlyForCause(t *testing.T) {
	ctx := t.Context()
	r, s := newLobby(t)
	readsIn := func(rechecks int) int {
		before := s.reads
		for range rechecks {
			Check(t, r.Recheck(ctx, 0))
		}
		return s.reads - before
	}
	Equal(t, readsIn(longSilence-1), 0)
	Equal(t, readsIn(longSilence+1), 2)

	for _, fail := range []func() error{
		func() error { return r.CatchUp(ctx) },
		func() error { return r.Append(ctx, room.Event{Kind: room.Ticked}) },
	} {
		s.failure = errors.New("this test refuses the call")
		Equal(t, fail(), s.failure)
		s.failure = nil
		Equal(t, readsIn(3), 1)
	}

	Check(t, r.Append(ctx, room.Event{Kind: room.Started, Player: "ann", Race: 1, Game: "GAME"}))
	Equal(t, readsIn(1), 0)
	Equal(t, readsIn(3), 3)
}

func TestAnAppendThatOvertakesAnotherWaitsForItBeforeReading(t *testing.T) {
	// The bubble's clock stands still until everything waits, so a busy machine cannot use up the wait.
	synctest.Test(t, func(t *testing.T) {
		ctx := t.Context()
		r, s := newLobby(t)
		tick, reads := room.Event{Kind: room.Ticked}, s.reads
		earlier := Must(s.Append(ctx, LogName("id"), store.Encode(tick)))
		verdict := make(chan error)
		go func() { verdict <- r.Append(ctx, tick) }()
		synctest.Wait()
		began := time.Now()
		Check(t, r.Receive(ctx, earlier))
		Check(t, <-verdict)
		Equal(t, []any{s.reads, time.Since(began)}, []any{reads, time.Duration(0)})

		Must(s.Append(ctx, LogName("id"), store.Encode(tick)))
		Check(t, r.Append(ctx, tick))
		Equal(t, s.reads, reads+1)
	})
}

func TestAMoveIsFoldedAsOtherNodesWillReadIt(t *testing.T) {
	move := room.Event{
		Kind: room.Moved, Player: "ann", Race: 2, N: 7, Move: room.Undo,
		RoundTrip: 1234 * time.Microsecond, Recovered: time.Now().UTC(),
	}
	data, decoded := encode(move)
	Equal(t, string(data), string(store.Encode(move)))
	Equal(t, *decoded, Must(store.Decode[room.Event]("log", data)))
}

func TestAnAppendThatFindsAnotherLogLearnsItsVerdictAndANewRevision(t *testing.T) {
	ctx := t.Context()
	r, s := newLobby(t)
	before := r.Revision()
	// The new log has no seat for Ann, and as many revisions as the old one.
	Check(t, s.Drop(ctx, LogName("id")))
	Check(t, Create(ctx, s, "id", room.New(room.Friends, "bob", "Bob", s.Now())))
	Must(s.Append(ctx, LogName("id"), store.Encode(room.Event{Kind: room.Joined, Player: "bob", Name: "Bob", Node: "node"})))
	verdict := r.Append(ctx, room.Event{Kind: room.Locked, Player: "ann", Locked: true})
	Equal(t, fault.Is(verdict, fault.Forbidden), true)
	Equal(t, []bool{r.Revision().ofRoom == before.ofRoom, r.Revision() == before}, []bool{true, false})
}
