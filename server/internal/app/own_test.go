package app_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func (w *world) own(player Player, game string, texts ...string) Answer {
	w.t.Helper()
	return w.Get(w.t, player, "/g/"+game+"/own").Want(w.t, http.StatusOK, texts...)
}

// clearDaily wins the hardest daily of a date, which it sets to the known deal, after a wait.
func (w *world) clearDaily(player Player, date string, wait time.Duration) (game string) {
	w.t.Helper()
	Check(w.t, store.Save(w.t.Context(), w.store, "daily/"+date+"/hardest", Seed))
	_, socket := w.BeginDaily(w.t, player, "hardest", date)
	defer socket.Close()
	w.Skip(wait)
	for i, move := range winning {
		w.playQuickly(socket, i+1, move)
	}
	return socket.Phase(1, "finished").Game
}

func TestAPersonalBestSaysWhatItBeatEvenLater(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		first := w.playDaily(ann, "hardest", yesterday, 48).Game
		second := w.clearDaily(ann, today, 5*time.Minute)
		w.own(ann, second, "A personal best</strong>", "first clear at the Hardest level", "48 cards left")

		practice := w.practise(ann, "level=hardest&seed="+Seed)
		practice.Play(1, 1, winning...)
		w.own(ann, practice.Phase(1, "finished").Game, "Not rated: the deal was a known one").Without(t, "personal best")

		w.SkipTo(tomorrow + "T12:00:00Z")
		w.own(ann, w.clearDaily(ann, tomorrow, time.Minute), "faster than your old best at the Hardest level, 5:0")
		w.own(ann, second, "A personal best at the time", "48 cards left")
		w.own(ann, first).Without(t, "personal best")
	})
}

func TestFallingShortGetsOneThingToTry(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		_, ann, bob := w.duel(Settings)
		ann.Sync()
		for board := ann.Board(ann.ID, 0); board.Stock > 0; {
			board = ann.Play(1, board.N+1, PlainMove(board.Piles))
		}
		resign(1, ann)
		game := bob.Finish(1).Game
		w.own(bob.Player, game, "You stopped on row 1, when your chance to clear the table was still", `name="n" value="0"`)
		Equal(t, w.own(w.NewPlayer(t, "Cat"), game).Body, "")

		advice := w.own(ann.Player, game, `id="try-from-there"`, "Your chance to clear fell from")
		Equal(t, regexp.MustCompile(`On row \d+, \w+ing the \w+ of \w+.* was better than \w+ing.*\. Played out, it \w+s `).MatchString(advice.Body), true)
		retry := w.Submit(t, ann.Player, "/g/"+game+"/retry", hiddenFields(t, advice, "Try from there")).Location(t)
		board := w.Sit(t, ann.Player, strings.TrimPrefix(retry, "/r/")).Next("board")
		Equal(t, board.N > 0, true)
		for _, pile := range board.Piles {
			if len(pile) > 0 {
				top := pile[len(pile)-1]
				advice.Want(t, http.StatusOK, `data-rank="`+top[:1]+`" data-suit="`+top[1:]+`"`)
			}
		}
	})
}

func TestADailyEndsOnAResultToShare(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		ann, bob, script := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Bob"), w.NewPlayer(t, "Script")
		link := "/daily/" + today + "/hardest?by=" + ann.ID
		won := w.clearDaily(ann, today, time.Minute)
		short := w.playDaily(bob, "hardest", "", 48).Game
		shared := regexp.MustCompile(`>Aces Up daily · 27 Mar · Hardest\nCleared in 1:\d\d · 1st of 2\n[🟩🟨⬜]{7}\n[🟩🟨⬜]{6}🏆\n` + regexp.QuoteMeta(w.URL+link) + "<")
		Equal(t, shared.MatchString(w.own(ann, won, `id="to-leaderboard"`, "11<small> h").Without(t, `id="advice"`).Body), true)
		w.own(bob, short, "48 cards left in 0:00 · 2nd of 2\n⬜⬜⬜⬜⬜⬜⬜\n⬜⬜⬜⬜⬜⬜🏁", `id="advice"`).Without(t, "try-from-there")
		w.Get(t, stranger, link).Want(t, http.StatusOK, "<h2>Cleared in 1:", `href="/daily?level=hardest"`)
		w.Get(t, ann, "/daily?level=hardest").Want(t, http.StatusOK, `data-share="share"`, ">Bob<")
		w.Get(t, ann, "/daily").Want(t, http.StatusOK, "<strong>Cleared</strong> · ", "<span>1st</span> <small>of 2</small>").Without(t, "data-share", ">Bob<")

		w.own(script, w.clearDaily(script, today, 0), "faster than a person can play", "· automated\n")
		w.Get(t, stranger, link).Want(t, http.StatusOK, ">automated<", "left out of the chart", "1 player on 0, 1 player on 48")
		w.own(bob, w.playDaily(bob, "easy", yesterday, 48).Game, "Unranked", "started on its own day", "Play it now")

		w.SkipTo("2027-03-29T01:00:01Z")
		w.own(bob, short, "try-from-there")
	})
}
