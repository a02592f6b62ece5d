package app_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func (w *world) home(as Player, texts ...string) Answer {
	w.t.Helper()
	return w.Get(w.t, as, "/").Want(w.t, http.StatusOK, texts...)
}

func TestHomeLeadsBackToARoomWhileThatIsWorthIt(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		room, sockets := w.lobby(Settings, "Ann", "Bob", "Cat")
		ann, bob, cat := sockets[0], sockets[1], sockets[2]
		w.home(bob.Player, room.Code, "Your room is open", "Ann", "Cat")
		w.home(w.NewPlayer(t, "Dan")).Without(t, room.Code)

		start(1, sockets...)
		bob.Play(1, 1, "x2")
		w.home(bob.Player, room.Code, "Your race is on", "47 cards left")
		ann.Send(`{"type":"remove","player":%q}`, cat.ID)
		cat.CloseCode()
		w.home(cat.Player).Without(t, room.Code)

		resign(1, bob)
		ann.Finish(1)
		w.home(bob.Player, room.Code, "With \u2068Ann")
		ann.Close()
		bob.Room("Ann has left", func(m Message) bool { return !m.Seat(ann.ID).Connected })
		w.home(bob.Player).Without(t, room.Code)
	})
}

func TestHomeOffersTheLatestEmptyLobbyForAnHourAndAnOlderGameUnderWay(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		practice := w.practise(ann, "level=hard")
		w.home(ann).Without(t, "Your practice game")
		w.Skip(time.Second)
		practice.Play(1, 1, PlainMove(practice.Board(ann.ID, 0).Piles))
		var latest Room
		for range 12 {
			w.Skip(time.Second)
			latest = w.NewRoom(t, ann, "")
		}
		w.home(ann, latest.Code, "No one else is there")
		w.Skip(time.Hour)
		daily, _ := w.BeginDaily(t, ann, "hard", "")
		w.home(ann, "Your daily is running", daily.Code, "Your practice game").Without(t, latest.Code)
	})
}

func TestHomeShowsTheDailyAStreakOfAnyLengthAndLiveRaces(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		w.home(ann, "No one has played it yet", "No public race is on").Without(t, "streak")
		for range 12 {
			w.playDaily(ann, "easy", "", 48)
			w.Skip(24 * time.Hour)
		}
		w.awaitPage(ann, "/", "12-day streak").Without(t, "Your result")
		w.playDaily(ann, "easy", "", 48)
		w.awaitPage(ann, "/", "13-day streak")
		w.awaitPage(ann, "/", "1st of 1").Want(t, http.StatusOK, "48 cards left", "Your result")

		private, _, _ := w.duel(Settings)
		public, _, _ := w.duel(`{"countdown":0,"public":true,"winnable":false}`)
		Eventually(t, "the race is listed", func() bool { return strings.Contains(w.home(stranger).Body, public.WatchCode) })
		w.home(stranger, "1 person has played it").Without(t, public.Code, private.Code, private.WatchCode)
	})
}

// stalling is a store whose ranked sets can be made to stop answering.
type stalling struct {
	store.Store
	stalled atomic.Bool
}

func (s *stalling) Range(ctx context.Context, set string, from int64, limit int) ([]store.Ranked, error) {
	if s.stalled.Load() {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return s.Store.Range(ctx, set, from, limit)
}

func TestHomeWorksWithoutItsNews(t *testing.T) {
	t.Parallel()
	slow := &stalling{Store: newWorld(t, NewBackend(t, "bolt")).store}
	server := startNode(t, slow)
	ann := server.NewPlayer(t, "Ann")
	slow.stalled.Store(true)
	defer slow.stalled.Store(false)
	server.Get(t, ann, "/").Want(t, http.StatusOK, `id="create"`, `value="Ann"`, "Today’s daily").Without(t, "has played", "No public race")
}

func TestTheInviteSaysWhoIsThereAndWhatTheyAreDoing(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		host := w.NewPlayer(t, "Ann")
		room := w.NewRoom(t, host, Settings)
		invite := func(texts ...string) Answer {
			return w.Get(t, stranger, "/r/"+room.Code).Want(t, http.StatusOK, texts...)
		}
		invite("solitaire race", "every card but the aces", "No one is in the room").Without(t, "Waiting")
		sockets := []*Socket{w.Sit(t, host, room.Code)}
		for i := range 6 {
			sockets = append(sockets, w.Sit(t, w.NewPlayer(t, fmt.Sprint("Guest ", i)), room.Code))
		}
		invite("Waiting for you", "Guest 1", "and 4 more").Without(t, "Guest 2")
		start(1, sockets...)
		invite("Racing now").Without(t, "Waiting")
	})
}
