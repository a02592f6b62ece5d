//go:build integration

package app_test

import (
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/app"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func (n *node) awaitReadiness(t *testing.T, status int) {
	t.Helper()
	Eventually(t, "/readyz says "+http.StatusText(status), func() bool { return n.Get(t, stranger, "/readyz").Status == status })
}

func wantReconnect(t *testing.T, sockets ...*Socket) {
	t.Helper()
	for _, socket := range sockets {
		socket.Refused("unavailable")
		Equal(t, socket.CloseCode(), 1013)
	}
}

// backUp returns a function that starts a killed Redis as it is now.
func (w *world) backUp() (restore func()) {
	folder := w.t.TempDir()
	Check(w.t, os.CopyFS(folder, os.DirFS(w.Redis.Folder)))
	return func() {
		w.Redis.Folder = folder
		w.Redis.Restart(w.t)
	}
}

func TestWithRedisAwayEveryoneIsToldAndNothingIsAcknowledgedOrLost(t *testing.T) {
	t.Parallel()
	w := newWorld(t, NewBackend(t, "redis"))
	room, ann, bob := w.duel(Settings)
	watcher := w.Watch(t, stranger, room.WatchCode)
	ann.Play(1, 1, "x2")
	w.Redis.Kill()

	ann.SendMove(1, 2, "x4")
	wantReconnect(t, ann, bob, watcher)
	Equal(t, count(ann.All(), func(m Message) bool { return m.Type == "board" && m.N == 2 }), 0)
	w.Get(t, stranger, "/readyz").Want(t, http.StatusServiceUnavailable)
	w.Get(t, stranger, "/healthz").Want(t, http.StatusOK)
	w.Get(t, stranger, "/api/v1/rooms/"+room.WatchCode+"/ws?watch=1").Want(t, http.StatusServiceUnavailable, "storage")

	w.Redis.Restart(t)
	w.awaitReadiness(t, http.StatusOK)
	ann, bob = w.Sit(t, ann.Player, room.Code), w.Sit(t, bob.Player, room.Code)
	ann.Board(ann.ID, 1)
	ann.Play(1, 2, "x4")
	bob.Count(ann.ID, 46)
}

func TestARedisThatAnswersButTakesNoWritesIsAnOutage(t *testing.T) {
	t.Parallel()
	w := newWorld(t, NewBackend(t, "redis"))
	room, ann, _ := w.duel(Settings)
	w.Redis.Do(t, "CONFIG", "SET", "maxmemory", 1)
	wantReconnect(t, ann)
	w.Get(t, stranger, "/readyz").Want(t, http.StatusServiceUnavailable)
	w.Redis.Do(t, "CONFIG", "SET", "maxmemory", 0)
	w.awaitReadiness(t, http.StatusOK)
	w.Sit(t, ann.Player, room.Code).Play(1, 1, "x2")
}

func TestAnOutageRestartsIdleTimersButNotTimeLimits(t *testing.T) {
	t.Parallel()
	w := newWorld(t, NewBackend(t, "redis"))
	public, ann, bob := w.duel(publicSettings)
	short, cat, _ := w.duel(`{"countdown":0,"time_limit":60}`)
	endsAt := ann.Sync().EndsAt
	w.Redis.Kill()
	wantReconnect(t, ann, bob, cat)
	w.Skip(90 * time.Second)
	w.Redis.Restart(t)
	w.awaitReadiness(t, http.StatusOK)

	Equal(t, w.Sit(t, cat.Player, short.Code).Phase(1, "finished").Seat(cat.ID).Status, "timeout")
	ann = w.Sit(t, ann.Player, public.Code)
	resumed := ann.Sync()
	Equal(t, []any{resumed.EndsAt, resumed.Seat(bob.ID).Status, resumed.Seat(bob.ID).StallsAt}, []any{endsAt, "playing", int64(0)})
	w.Skip(30 * time.Second)
	ann.Play(1, 1, "x2")
	w.Skip(31 * time.Second)
	ann.Await("a time-out", func(m Message) bool { return m.Seat(bob.ID).Status == "timeout" })
	Equal(t, ann.Sync().Seat(ann.ID).Status, "playing")
}

func TestARedisThatComesBackOlderOrEmptyIsNoticed(t *testing.T) {
	t.Parallel()
	// With a long lease, no restart here lasts long enough to be an outage.
	w := newWorld(t, NewBackend(t, "redis"), func(options *app.Options) { options.Timing.Lease = time.Hour })
	_, ann, _ := w.duel(Settings)
	ann.Play(1, 1, "x2")
	restore := w.backUp()
	ann.Play(1, 2, "x4", "d")

	w.Redis.Kill()
	restore()
	ann.Board(ann.ID, 1)
	ann.Refused("rolled_back")
	Equal(t, ann.Play(1, 2, "u").Left, 48)

	w.Redis.Kill()
	w.Redis.Folder = t.TempDir()
	w.Redis.Restart(t)
	ann.Refused("not_found")
	Equal(t, ann.CloseCode(), 4004)
	_, ann, _ = w.duel(Settings)
	ann.Play(1, 1, "x2")
}

func TestThoseWhoReturnAfterAnOutageAreToldOfARollbackOnAnyNode(t *testing.T) {
	t.Parallel()
	w := newWorld(t, NewBackend(t, "redis"))
	room, ann, bob := w.duel(Settings)
	restore := w.backUp()
	ann.Play(1, 1, "x2", "x4")
	bob.Send(`{"type":"resign","race":1}`)
	lost := ann.Finish(1)
	w.AwaitGame(t, lost.Game)
	w.Redis.Kill()
	wantReconnect(t, ann, bob)
	restore()

	other := w.addNode()
	ann, bob = other.Sit(t, ann.Player, room.Code), other.Sit(t, bob.Player, room.Code)
	ann.Board(ann.ID, 0)
	ann.Refused("rolled_back")
	// The race ends another way this time, and that is the only result.
	bob.Play(1, 1, "x2")
	resign(1, ann, bob)
	Equal(t, ann.Phase(1, "finished").Seat(bob.ID).Place, 1)
	Equal(t, other.AwaitGame(t, lost.Game).MovesOf(bob.ID), []string{"x2"})
}
