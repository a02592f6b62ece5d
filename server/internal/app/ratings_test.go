package app_test

import (
	"fmt"
	"net/http"
	"path"
	"regexp"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

type shownRating struct {
	Rating      int  `json:"rating"`
	Games       int  `json:"games"`
	Provisional bool `json:"provisional"`
}

// ratingsAt reads the ratings of /api/v1/me, which are by level, or those of a room, which are by player.
func (w *world) ratingsAt(as Player, path string) map[string]shownRating {
	w.t.Helper()
	var answer struct {
		Ratings map[string]shownRating `json:"ratings"`
	}
	w.Get(w.t, as, path).Want(w.t, http.StatusOK).Into(w.t, &answer)
	return answer.Ratings
}

// playDailyAsTheCoach plays today's easy daily, which it sets to the known deal, after a wait.
func (w *world) playDailyAsTheCoach(player Player, wait time.Duration) (game string) {
	w.t.Helper()
	Check(w.t, store.Save(w.t.Context(), w.store, "daily/"+today+"/easy", Seed))
	_, socket := w.BeginDaily(w.t, player, "easy", "")
	defer socket.Close()
	w.Skip(wait)
	moves, _ := coach.Play(Must(engine.ParseSeed(Seed)), engine.Easy, coach.Style{})
	for i, move := range moves {
		w.playQuickly(socket, i+1, move.String())
	}
	return socket.Phase(1, "finished").Game
}

func TestAGameIsGradedAndRatedWhereverItsPlayerLooks(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, script := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Script")
		w.Get(t, stranger, "/api/v1/me").Want(t, http.StatusUnauthorized)
		w.Get(t, ann, "/api/v1/me").Want(t, http.StatusOK, `"id":"`+ann.ID+`"`, `"name":"Ann"`, `"ratings":{}`)
		w.Get(t, ann, "/me").Want(t, http.StatusOK, "and you get a rating")

		game := w.playDailyAsTheCoach(ann, time.Minute)
		w.awaitPage(ann, "/api/v1/me", `"games":1`)
		first := w.ratingsAt(ann, "/api/v1/me")["easy"]
		Equal(t, []any{first.Games, first.Provisional, first.Rating > 1700}, []any{1, true, true})
		w.own(ann, game, `id="accuracy">100<`, "provisional rating at Easy", fmt.Sprintf("<b>%d</b>.", first.Rating))
		w.Get(t, ann, "/api/v1/games/"+game+"/review/"+ann.ID).Want(t, http.StatusOK, `"accuracy":100,`, `"luck_words":"The cards `)

		resigned := w.playDaily(ann, "easy", yesterday, 48).Game
		w.awaitPage(ann, "/api/v1/me", `"games":2`)
		second := w.ratingsAt(ann, "/api/v1/me")["easy"]
		w.own(ann, resigned, `id="accuracy">0<`, fmt.Sprintf("<b>%d</b>, down\u00a0%d.", second.Rating, first.Rating-second.Rating))
		page := w.Get(t, ann, "/me?level=nonsense").Want(t, http.StatusOK, fmt.Sprintf("from %d to %d", first.Rating, second.Rating), "Not finishing", "accuracy\u00a0100")
		w.Get(t, ann, "/me/export").Want(t, http.StatusOK, fmt.Sprintf(`"ratings":{"easy":{"rating":%d,"games":2`, second.Rating), `"`+game+`":100`)

		bot := regexp.MustCompile(`Race the (\w+) bot`).FindStringSubmatch(page.Body)[1]
		code := path.Base(w.Submit(t, ann, "/bot", hiddenFields(t, page, "Race the ")).Location(t))
		Equal(t, w.Sit(t, ann, code).Sync().Seat("bot-"+bot+"-1").Kind, "bot")
		w.Submit(t, ann, "/bot", "strength=genius").Want(t, http.StatusBadRequest, "choose novice, club or expert")

		w.own(script, w.playDailyAsTheCoach(script, 0), `id="accuracy">100<`, "Not rated: the moves came faster")
		Equal(t, len(w.ratingsAt(script, "/api/v1/me")), 0)

		w.playDaily(ann, "hard", "", 48)
		w.playDaily(ann, "hardest", "", 48)
		records := func() []string { return Must(store.RecordsUnder(t.Context(), w.store, "ratings/")) }
		Eventually(t, "the ratings have a record", func() bool { return len(records()) == 1 })
		w.Submit(t, ann, "/me/delete", "").Want(t, http.StatusOK)
		Eventually(t, "the record is gone", func() bool { return len(records()) == 0 })
	})
}

func TestARatingIsShownToARoomAndChoosesTheBotsOfAQuickMatch(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, bob := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Bob")
		w.playDailyAsTheCoach(ann, time.Minute)
		w.awaitPage(ann, "/api/v1/me", `"games":1`)
		own := w.ratingsAt(ann, "/api/v1/me")["easy"]

		room := w.NewRoom(t, ann, `{"level":"easy"}`)
		route := "/api/v1/rooms/" + room.Code + "/ratings"
		w.Get(t, bob, route).Want(t, http.StatusForbidden)
		w.Sit(t, bob, room.Code)
		Equal(t, w.ratingsAt(bob, route), map[string]shownRating{ann.ID: own})

		waiting := w.Sit(t, ann, w.quickMatch(t, ann, "easy").Code)
		w.Skip(11 * time.Second)
		Equal(t, waiting.Phase(1, "countdown").Seat("bot-expert-1").Kind, "bot")
	})
}

func TestRacesAndCupsWonAreCounted(t *testing.T) {
	w := newWorld(t, NewBackend(t, "bolt"))
	_, sockets := w.lobby(`{"level":"hardest","countdown":0,"winnable":false,"rounds":3}`, "Ann", "<b>Bob")
	ann, bob := sockets[0], sockets[1]
	for race := 1; race <= 3; race++ {
		ann.Send(`{"type":"start","race":%d}`, race)
		ann.Phase(race, "racing")
		for board := ann.Board(ann.ID, 0); board.Left == 48; {
			board = ann.Play(race, board.N+1, PlainMove(board.Piles))
		}
		resign(race, ann)
		bob.Finish(race)
	}
	w.Get(t, ann.Player, "/me").Want(t, http.StatusOK, `id="races-won">3 <small>of 3<`, `id="cups-won">1 <small>of 1<`, "&lt;b&gt;Bob</bdi></span></th><td>3</td><td>0</td><td>0</td>")
	w.Get(t, bob.Player, "/me").Want(t, http.StatusOK, `id="races-won">0 <small>of 3<`, `id="cups-won">0 <small>of 1<`)
}
