package app_test

import (
	"fmt"
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestTheDailyPagesSayWhatCanBeDoneAtEachHour(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		room, socket := w.BeginDaily(t, ann, "easy", "")
		resume := `href="/r/` + room.Code + `">Resume`
		Equal(t, strings.Count(w.Get(t, ann, "/daily/"+today).Want(t, http.StatusOK, resume).Body, ">Play</button>"), 3)
		w.Get(t, ann, "/daily/"+today+"/easy").Want(t, http.StatusOK, "under way", resume).Without(t, "have not played")
		socket.Finish(1)
		w.Get(t, ann, "/me").Want(t, http.StatusOK, "· 27 Mar · 1st of 1")

		// A refused name keeps yesterday's address, whose page is the one that refreshes itself.
		w.Get(t, stranger, "/daily/"+yesterday).Want(t, http.StatusOK, `action="/daily/`+yesterday+`"`)
		w.Submit(t, stranger, "/daily/"+yesterday, "level=easy&name=+").Want(t, http.StatusBadRequest, "Friday 26 March")

		w.SkipTo(tomorrow + "T12:00:00Z")
		w.Get(t, ann, "/daily").Want(t, http.StatusOK, "Any level keeps your streak")
		w.SkipTo("2027-03-29T00:30:00Z")
		w.Get(t, ann, "/daily").Want(t, http.StatusOK, "You missed yesterday", "/daily/"+tomorrow).Without(t, "Any level keeps")
		w.Get(t, ann, "/daily/"+today).Want(t, http.StatusOK, "from 01:00 UTC").Without(t, ">Practise<", ">Play<")
		w.SkipTo("2027-03-29T01:00:01Z")
		w.Get(t, ann, "/daily/"+today).Want(t, http.StatusOK, ">Practise<")
	})
}

func TestALeaderboardHasPages(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, board := w.NewPlayer(t, "Ann"), "/daily/"+today+"/easy"
		w.playDaily(ann, "easy", "", 47)
		for i := range int64(30) {
			Check(t, w.store.Rank(t.Context(), "leaderboard/"+today+"/easy", fmt.Sprint(i), 48<<40+i))
		}
		w.Get(t, ann, board).Want(t, http.StatusOK, "<td>25</td>", board+"?page=2").Without(t, "<td>26</td>", "Higher places")
		w.Get(t, ann, board+"?page=2").Want(t, http.StatusOK, "<td>26</td>", "<td>31</td>", `class="you"`, "Higher places").Without(t, "Lower places")
		w.Get(t, ann, board+"?page=0").Want(t, http.StatusBadRequest, "from 1 to 400")
	})
}

func TestAGhostIsOfferedAsWhatItIs(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, cat := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Cat")
		share := func(game string) string { return w.Submit(t, ann, "/g/"+game+"/ghost", "").Location(t) }
		practice := w.practise(ann, "level=hardest&seed=2")
		practice.Play(1, 1, winning[:10]...)
		w.Skip(3 * time.Hour)
		practice.Play(1, 11, winning[10:]...)
		slow := practice.Phase(1, "finished").Game
		link := share(slow)
		w.Get(t, cat, link).Want(t, http.StatusOK, "Cleared in 0:3", "pauses are shortened", "may have known").Without(t, "had help")

		room := w.Submit(t, cat, link, "").Location(t)
		racer := w.Sit(t, cat, path.Base(room))
		racer.Send(`{"type":"start"}`)
		racer.Phase(1, "countdown")
		w.Skip(4 * time.Second)
		racer.Board(cat.ID, 0)
		w.Get(t, cat, link).Want(t, http.StatusOK, "Go back to your race")
		Equal(t, w.Submit(t, cat, link, "").Location(t), room)
		end := racer.Finish(1)
		Equal(t, []any{end.Players[1].Status, end.Seat(cat.ID).Place}, []any{"won", 2})
		w.Get(t, cat, "/g/"+end.Game).Want(t, http.StatusOK, "· known deal").Without(t, "· assisted")
		Equal(t, w.Submit(t, cat, link, "").Location(t) != room, true)

		last := len(winning) - 1
		w.Submit(t, ann, "/g/"+slow+"/retry", fmt.Sprint("player=", ann.ID, "&n=", last)).Location(t)
		practice.Play(2, last+1, winning[last])
		retried := share(practice.Phase(2, "finished").Game)
		w.Get(t, cat, retried).Want(t, http.StatusOK, "had help").Without(t, "Cleared in 0:0")
	})
}

func TestAReplaySaysWhoWasRemoved(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(Settings)
		bob.Play(1, 1, "x2")
		ann.Send(`{"type":"remove","player":%q}`, bob.ID)
		w.Get(t, stranger, "/g/"+ann.Finish(1).Game).Want(t, http.StatusOK, "removed by the host", `"removed":true`)
	})
}
