package app_test

import (
	"context"
	"errors"
	"testing"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// delayer reports its first append as failed, and hands it over to be stored late.
type delayer struct {
	store.Store
	first chan func()
	spent bool
}

func (d *delayer) Append(ctx context.Context, log string, data []byte) (store.Entry, error) {
	if d.spent {
		return d.Store.Append(ctx, log, data)
	}
	d.spent = true
	d.first <- func() { Must(d.Store.Append(context.WithoutCancel(ctx), log, data)) }
	return store.Entry{}, errors.New("this test delays the write")
}

func TestAJoinThatIsStoredAfterItFailedLeavesNoOneConnected(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann")
		ann, bob := sockets[0], w.NewPlayer(t, "Bob")
		slow := &delayer{Store: w.store, first: make(chan func(), 1)}
		failed := startNode(t, slow).Dial(t, bob, room.Code, "")
		failed.Refused("unavailable")
		failed.CloseCode()
		(<-slow.first)()
		ann.Room("Bob's seat", func(m Message) bool { return m.Seat(bob.ID).Connected })
		awaitAway(ann, bob.ID)
	})
}

// repeater makes each restart twice, as a Redis client does when a reply is lost.
type repeater struct{ store.Store }

func (r repeater) Restart(ctx context.Context, log string, head store.Stamp, data []byte) (store.Entry, error) {
	_, _ = r.Store.Restart(ctx, log, head, data)
	return r.Store.Restart(ctx, log, head, data)
}

func TestARoomIsMadeEvenIfItsFirstWriteIsRepeated(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.node = startNode(t, repeater{w.store})
		_, ann, _ := w.duel(Settings)
		ann.Play(1, 1, "x2")
	})
}
