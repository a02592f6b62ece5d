package app_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

const (
	today     = "2027-03-27"
	yesterday = "2027-03-26"
	tomorrow  = "2027-03-28"
)

// atNoon is inWorld on a fixed day, on the eve of Europe's change to summer time.
func atNoon(t *testing.T, test func(t *testing.T, w *world), tweaks ...func(*app.Options)) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) {
		backend.SkipTo(today + "T12:00:00Z")
		test(t, newWorld(t, backend, tweaks...))
	})
}

// playDaily ends an attempt on a count, and returns the finished room.
func (w *world) playDaily(player Player, level, date string, left int) Message {
	w.t.Helper()
	_, socket := w.BeginDaily(w.t, player, level, date)
	defer socket.Close()
	socket.PlayDownTo(1, left)
	return socket.Finish(1)
}

func (w *world) wantStreak(player Player, current, best string) {
	w.t.Helper()
	w.Get(w.t, player, "/me").Want(w.t, http.StatusOK, `id="streak">`+current+"<", `id="best-streak">`+best+"<")
}

func TestAllNodesDealOneDailyAndOneAttemptEach(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		nodes := []*node{w.node, w.addNode(), w.node, w.addNode()}
		people := []Player{w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Bob")}
		rooms := make([]Room, len(nodes))
		var asking sync.WaitGroup
		for i, n := range nodes {
			asking.Go(func() { rooms[i] = n.Attempt(t, people[i/2], "hard", "") })
		}
		asking.Wait()
		Equal(t, []Room{rooms[0], rooms[2]}, []Room{rooms[1], rooms[3]})
		Equal(t, rooms[0].Date, today)
		w.Post(t, people[0], "/api/v1/daily/%20HARD", "").Want(t, http.StatusOK, rooms[0].Code)

		commitments := map[string]bool{}
		for i, level := range []string{"hard", "hard", "easy"} {
			_, socket := nodes[i].BeginDaily(t, people[i%2], level, "")
			commitments[socket.Sync().Commitment] = true
		}
		Equal(t, len(commitments), 2)
		w.Dial(t, people[1], rooms[0].Code, "").Refused("full")

		ann := w.Sit(t, people[0], rooms[0].Code)
		ann.Send(`{"type":"settings","seed":"1"}`)
		ann.Refused("forbidden")
		Equal(t, ann.Finish(1).Seed, "")
		ann.Send(`{"type":"start"}`)
		ann.Refused("closed")
	})
}

func TestTheLeaderboardGoesByCountThenTime(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		slow, quick, best, busy := w.NewPlayer(t, "Slow"), w.NewPlayer(t, "Quick"), w.NewPlayer(t, "<Best>"), w.NewPlayer(t, "Busy")
		_, socket := w.BeginDaily(t, slow, "easy", "")
		w.Skip(10 * time.Minute)
		socket.PlayDownTo(1, 46)
		socket.Finish(1)
		w.playDaily(quick, "easy", "", 46)
		w.playDaily(best, "easy", "", 44)
		w.BeginDaily(t, busy, "easy", "")
		Equal(t, w.Leaders(t, today, "easy"), []Seat{
			{ID: best.ID, Name: "<Best>", Left: 44, Place: 1},
			{ID: quick.ID, Name: "Quick", Left: 46, Place: 2},
			{ID: slow.ID, Name: "Slow", Left: 46, Place: 3},
		})
		w.Get(t, slow, "/api/v1/daily/"+today+"/easy?limit=1").Want(t, http.StatusOK, `"own":{"id":"`+slow.ID, `"place":3`, `"total":3`)
		w.Get(t, stranger, "/api/v1/daily/"+today+"/easy?limit=1&offset=1").Want(t, http.StatusOK, `"Quick"`, `"place":2`).Without(t, "Best", "Slow")
		w.Get(t, slow, "/daily/"+today+"/easy").
			Want(t, http.StatusOK, "&lt;Best&gt;", "46 cards left in 10:0", "3rd of 3", "1 player on 44, 2 players on 46")
	})
}

func TestADailyBegunBeforeMidnightCountsForThatDay(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		w.SkipTo(today + "T23:59:00Z")
		room, socket := w.BeginDaily(t, ann, "easy", "")
		w.SkipTo(tomorrow + "T00:01:00Z")
		Equal(t, w.Get(t, ann, "/daily").Location(t), "/r/"+room.Code)
		socket.PlayDownTo(1, 47)
		socket.Finish(1)
		Equal(t, len(w.Leaders(t, today, "easy")), 1)
		Equal(t, len(w.Leaders(t, tomorrow, "easy")), 0)

		w.Get(t, ann, "/daily").Want(t, http.StatusOK, "Sunday 28 March 2027")
		w.Post(t, ann, "/api/v1/daily/easy", "").Want(t, http.StatusCreated, tomorrow)
		w.playDaily(ann, "easy", "", 48)
		w.wantStreak(ann, "2 days", "2 days")
	})
}

func TestYesterdayKeepsTheStreakUnranked(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		w.playDaily(ann, "hardest", "", 48)
		w.playDaily(ann, "easy", "", 48)
		w.wantStreak(ann, "1 day", "1 day")

		// Breakfast in Kathmandu two days on: the day between was missed, but can still be played.
		w.SkipTo("2027-03-29T08:00:00+05:45")
		w.wantStreak(ann, "1 day", "1 day")
		w.Get(t, ann, "/daily").Want(t, http.StatusOK, "Yesterday still counts")
		w.playDaily(ann, "hard", "", 48)
		w.wantStreak(ann, "1 day", "1 day")
		w.playDaily(ann, "easiest", tomorrow, 47)
		w.wantStreak(ann, "3 days", "3 days")
		Equal(t, len(w.Leaders(t, tomorrow, "easiest")), 0)
		w.Get(t, ann, "/daily/"+tomorrow).Want(t, http.StatusOK, "47 left</strong> · unranked", "28 March, played")

		w.SkipTo("2027-04-01T00:00:01Z")
		w.wantStreak(ann, "0 days", "3 days")
	})
}

func TestADayClosesAndThenOpensForPractice(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, bob := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Bob")
		end := w.playDaily(ann, "easy", "", 48)
		unstarted := w.Attempt(t, bob, "easy", "")
		practise := "practice=&level=easy&date=" + today
		w.Submit(t, ann, "/daily", practise).Want(t, http.StatusForbidden, "opens for practice")

		w.SkipTo("2027-03-29T00:00:01Z")
		w.Post(t, bob, "/api/v1/daily/hard", `{"date":"`+today+`"}`).Want(t, http.StatusGone, `"closed"`)
		late := w.Sit(t, bob, unstarted.Code)
		late.Send(`{"type":"start"}`)
		late.Refused("closed")
		w.Get(t, bob, "/api/v1/games/"+end.Game).Want(t, http.StatusForbidden, `"sealed"`)

		w.SkipTo("2027-03-29T01:00:01Z")
		seed := w.AwaitGame(t, end.Game).Seed
		practice := w.Sit(t, bob, w.Submit(t, bob, "/daily", practise).Location(t)[len("/r/"):]).Next("room")
		Equal(t, []any{practice.Seed, practice.Commitment, practice.KnownDeal}, []any{seed, end.Commitment, true})
	})
}

func TestAnAbandonedAttemptScoresAsItStood(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		_, socket := w.BeginDaily(t, ann, "hard", "")
		socket.PlayDownTo(1, 45)
		socket.Close()
		w.Skip(time.Hour)
		Eventually(t, "the attempt is ranked", func() bool { return len(w.Leaders(t, today, "hard")) == 1 })
		Equal(t, w.Leaders(t, today, "hard")[0].Left, 45)
	})
}

func TestALinkedDeviceResumesTheAttempt(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		room, socket := w.BeginDaily(t, ann, "hard", "")
		board := socket.PlayDownTo(1, 46)

		link := w.Submit(t, ann, "/me/link", "").Location(t)
		w.Get(t, stranger, link).Want(t, http.StatusOK, `Play as <bdi translate="no">Ann</bdi>`)
		phone := ann
		phone.Token = Must(http.ParseSetCookie(w.Submit(t, stranger, link, "").Header.Get("Set-Cookie"))).Value
		Equal(t, w.Get(t, phone, "/daily").Location(t), "/r/"+room.Code)
		Equal(t, w.Sit(t, phone, room.Code).Board(ann.ID, board.N).Piles, board.Piles)

		w.Submit(t, stranger, link, "").Want(t, http.StatusNotFound, "has been used")
		link = w.Submit(t, ann, "/me/link", "").Location(t)
		w.Submit(t, stranger, link+"x", "").Want(t, http.StatusNotFound)
		w.Get(t, stranger, link).Want(t, http.StatusOK)
		w.Skip(11 * time.Minute)
		w.Submit(t, stranger, link, "").Want(t, http.StatusNotFound, "expired")
	})
}

func TestWhatDoesNotExistGetsAFriendlyPage(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		for path, cause := range map[string]string{
			"/r/AAAAAAAAAA":                 "no room with that code",
			"/r/AAAAAAAAAAAA/watch":         "no room with that code",
			"/r/AAAAAAAAAAAA/overlay":       "no room with that code",
			"/g/nothing":                    "no finished game",
			"/ghost/nothing":                "no ghost",
			"/link/nothing":                 "has expired",
			"/daily/" + tomorrow:            "not been dealt yet",
			"/daily/" + tomorrow + "/easy":  "not been dealt yet",
			"/daily/1999-01-01":             "go back only to",
			"/daily/2027-02-30":             "is not a date",
			"/daily/" + yesterday + "/fast": "is not a level",
		} {
			w.Get(t, stranger, path).Want(t, http.StatusNotFound, cause, "Start a new race", "Today’s challenge")
		}
		w.Get(t, stranger, "/play?level=fast&seed=kept").Want(t, http.StatusBadRequest, "is not a level", `value="kept"`)
		w.Get(t, stranger, "/api/v1/daily/"+tomorrow+"/easy").Want(t, http.StatusNotFound, `"not_found"`)
		w.Get(t, stranger, "/api/v1/daily/"+today+"/easy?limit=0").Want(t, http.StatusBadRequest, "from 1 to 1000")
		w.Submit(t, stranger, "/daily", "level=easy&name=+").Want(t, http.StatusBadRequest, "visible character")
	})
}

func TestDailiesAreDealtAheadOfTheirDay(t *testing.T) {
	t.Parallel()
	w := vacantWorld(t, "bolt")
	w.node = w.addNode(func(o *app.Options) { o.DealsInReserve = 2 })
	Eventually(t, "tomorrow is dealt", func() bool {
		_, err := w.store.Get(t.Context(), "daily/"+tomorrow+"/easiest")
		return err == nil
	})
	dealt := Must(store.Load[string](t.Context(), w.store, "daily/"+tomorrow+"/hardest"))
	w.Post(t, w.NewPlayer(t, "Ann"), "/api/v1/daily/hardest", `{"date":"`+tomorrow+`"}`).Want(t, http.StatusNotFound)
	w.SkipTo(tomorrow + "T00:00:01Z")
	_, socket := w.BeginDaily(t, w.NewPlayer(t, "Bob"), "hardest", "")
	Equal(t, socket.Sync().Commitment, fmt.Sprintf("%x", sha256.Sum256([]byte(dealt))))
}

// slowDealing is a store that takes a daily's deal only once the request that asked for it has run out of time.
type slowDealing struct {
	store.Store
	request atomic.Value
}

func (s *slowDealing) Get(ctx context.Context, key string) ([]byte, error) {
	if strings.HasPrefix(key, "attempt/") {
		s.request.Store(ctx.Done())
	}
	return s.Store.Get(ctx, key)
}

func (s *slowDealing) Claim(ctx context.Context, key string, value []byte) ([]byte, error) {
	if strings.HasPrefix(key, "daily/") {
		<-s.request.Load().(<-chan struct{})
	}
	return s.Store.Claim(ctx, key, value)
}

func TestADailyOpensEvenIfDealingItOutlastsTheRequestsLimit(t *testing.T) {
	t.Parallel()
	server := startNode(t, &slowDealing{Store: vacantWorld(t, "bolt").store})
	server.Post(t, server.NewPlayer(t, "Ann"), "/api/v1/daily/easiest", "{}").Want(t, http.StatusCreated)
}
