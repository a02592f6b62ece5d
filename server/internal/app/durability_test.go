package app_test

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// gameID reads the running race's ID from the log, since no client is told it early.
func (w *world) gameID(room Room) string {
	for _, entry := range Must(w.store.Read(w.t.Context(), "room/"+room.WatchCode, 0)) {
		if event := Must(store.Decode[struct{ Game string }](room.WatchCode, entry.Data)); event.Game != "" {
			return event.Game
		}
	}
	w.t.Fatal("no race was started")
	return ""
}

func TestARaceThatEveryoneLeftIsStillRecorded(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, _ := w.duel(Settings)
		ann.Play(1, 1, "x2")
		Eventually(t, "the alarm is set", func() bool { return len(Must(w.store.Range(t.Context(), "rooms/due", 0, 9))) == 2 })
		w.stop()
		w.Skip(time.Hour)
		game := w.addNode().AwaitGame(t, w.gameID(room))
		Equal(t, game.Players[0].Seat, Seat{ID: ann.ID, Name: "Ann", Left: 47, Status: "timeout", Place: 1})
	})
}

// flaky is a real store whose writes of records, or whose pub/sub, can be made to fail.
type flaky struct {
	store.Store
	noRecords atomic.Bool
	deaf      bool
}

func (f *flaky) Claim(ctx context.Context, key string, value []byte) ([]byte, error) {
	if f.noRecords.Load() {
		return nil, errors.New("this test refuses the write")
	}
	return f.Store.Claim(ctx, key, value)
}

func (f *flaky) Subscribe(log string) (<-chan store.Entry, func()) {
	if f.deaf {
		return nil, func() {}
	}
	return f.Store.Subscribe(log)
}

func TestARaceIsRecordedAfterACrashBetweenFinishingAndRecording(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		crash := func() string {
			failing := &flaky{Store: w.store}
			w.node = startNode(t, failing)
			room, ann, bob := w.duel(Settings)
			failing.noRecords.Store(true)
			resign(1, ann, bob)
			bob.Settle()
			unrecorded := ann.Sync()
			Equal(t, []any{unrecorded.Phase, unrecorded.Seat(bob.ID).Status, unrecorded.Seat(bob.ID).Place}, []any{"racing", "resigned", 0})
			id := w.gameID(room)
			start(2, ann, bob)
			Equal(t, count(ann.All(), func(m Message) bool { return m.Game != "" }), 0)
			w.Get(t, stranger, "/api/v1/games/"+id).Want(t, http.StatusNotFound)
			w.stop()
			return id
		}
		w.stop()
		// A node that starts later records it at once, and one that was running when the lease lapses.
		id := crash()
		survivor := w.addNode()
		survivor.Get(t, stranger, "/api/v1/games/"+id).Want(t, http.StatusOK)
		Equal(t, len(survivor.AwaitGame(t, crash()).Players), 2)
	})
}

func TestANodeThatHearsNoPubSubStillKeepsUp(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, bob := w.duel(Settings)
		deaf := startNode(t, &flaky{Store: w.store, deaf: true})
		tab := deaf.Sit(t, bob.Player, room.Code)
		ann.Play(1, 1, "x2")
		tab.Count(ann.ID, 47)
		// Its copy is behind each time that it is asked to judge a move.
		for i, move := range winning[:20] {
			[]*Socket{bob, tab}[i%2].Play(1, i+1, move)
		}
	})
}

func TestADeadNodesPlayersAreSignedOut(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann")
		bob := w.addNode().Sit(t, w.NewPlayer(t, "Bob"), room.Code)
		w.stop()
		awaitAway(bob, sockets[0].ID)
		w.Skip(time.Minute)
		awaitHost(bob, bob.ID)
	})
}

func TestALongSeriesKeepsItsLogShortAndEveryRecord(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann")
		ann := sockets[0]
		watcher := startNode(t, &flaky{Store: w.store, deaf: true}).Watch(t, stranger, room.WatchCode)
		const races = 12
		var games []string
		for number := 1; number <= races; number++ {
			ann.Send(`{"type":"settings","seed":%q}`, Seed)
			start(number, ann)
			ann.Play(number, 1, winning...)
			games = append(games, ann.Phase(number, "finished").Game)
		}
		Eventually(t, "the log is compacted", func() bool {
			return len(Must(w.store.Read(t.Context(), "room/"+room.WatchCode, 0))) <= 200+len(winning)
		})
		for _, id := range games {
			Equal(t, w.AwaitGame(t, id).MovesOf(ann.ID), winning)
		}
		Equal(t, watcher.Phase(races, "finished").Players, ann.Sync().Players)
		Equal(t, w.addNode().Watch(t, stranger, room.Code).Board(ann.ID, len(winning)).Race, races)
	}, noLimits)
}

func TestARaceThatWasCutShortIsRecordedOnTimeThoughEveryoneLeft(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		room, ann, _ := w.duel(`{"countdown":0,"relaxed":true}`)
		resign(1, ann)
		ann.Send(`{"type":"end_soon","race":1}`)
		endsAt := ann.Sync().EndsAt
		Eventually(t, "the alarm is brought forward", func() bool {
			return Must(w.store.Range(t.Context(), "rooms/due", 0, 1))[0].Score == endsAt+1
		})
		w.stop()
		w.Skip(time.Minute)
		w.addNode().AwaitGame(t, w.gameID(room))
	})
}
