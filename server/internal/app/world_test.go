// These tests drive whole nodes over HTTP and WebSockets, on each store.
package app_test

import (
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction(RedisRedialler)) }

var (
	stranger Player
	winning  = WinningLine(Seed, engine.Hardest)
)

// world is one store with a first node on it.
type world struct {
	*node
	*Backend
	t     *testing.T
	store store.Store
}

type node struct {
	API
	stop func()
}

func inWorld(t *testing.T, test func(t *testing.T, w *world), tweaks ...func(*app.Options)) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) { test(t, newWorld(t, backend, tweaks...)) })
}

func newWorld(t *testing.T, backend *Backend, tweaks ...func(*app.Options)) *world {
	w := &world{Backend: backend, t: t}
	w.store = w.openStore()
	w.node = w.addNode(tweaks...)
	return w
}

func (w *world) openStore() store.Store {
	s := w.Open(w.t)
	w.t.Cleanup(func() { _ = s.Close() })
	return s
}

// addNode starts another node. On Redis it has connections of its own.
func (w *world) addNode(tweaks ...func(*app.Options)) *node {
	if w.Redis != nil {
		return startNode(w.t, w.openStore(), tweaks...)
	}
	return startNode(w.t, w.store, tweaks...)
}

func startNode(t testing.TB, s store.Store, tweaks ...func(*app.Options)) *node {
	options := app.DefaultOptions()
	options.Timing = cluster.Timing{Beat: 100 * time.Millisecond, Lease: 3 * time.Second, Recheck: 50 * time.Millisecond}
	options.DealsInReserve = 0
	for _, tweak := range tweaks {
		tweak(&options)
	}
	running := Must(app.Start(t.Context(), s, options))
	server := httptest.NewServer(running)
	n := &node{API{URL: server.URL}, sync.OnceFunc(func() {
		server.Close()
		running.Close()
	})}
	t.Cleanup(n.stop)
	return n
}

// lobby makes a room and seats the players, the first as host.
func (w *world) lobby(settings string, names ...string) (Room, []*Socket) {
	w.t.Helper()
	var room Room
	var sockets []*Socket
	for i, name := range names {
		player := w.NewPlayer(w.t, name)
		if i == 0 {
			room = w.NewRoom(w.t, player, settings)
		}
		sockets = append(sockets, w.Sit(w.t, player, room.Code))
	}
	return room, sockets
}

// duel starts a race between Ann, the host, and Bob.
func (w *world) duel(settings string) (room Room, ann, bob *Socket) {
	w.t.Helper()
	room, sockets := w.lobby(settings, "Ann", "Bob")
	start(1, sockets...)
	return room, sockets[0], sockets[1]
}

// start has the first socket start a race, and waits until all have their boards.
func start(race int, sockets ...*Socket) {
	sockets[0].Send(`{"type":"start","race":%d}`, race)
	for _, socket := range sockets {
		socket.Phase(race, "racing")
		socket.Board(socket.ID, 0)
	}
}

func resign(race int, sockets ...*Socket) {
	for _, socket := range sockets {
		socket.Send(`{"type":"resign","race":%d}`, race)
	}
}

func count(messages []Message, matches func(Message) bool) (total int) {
	for _, message := range messages {
		if matches(message) {
			total++
		}
	}
	return total
}

func boardsOf(player string) func(Message) bool {
	return func(m Message) bool { return m.Type == "board" && m.Player == player }
}
