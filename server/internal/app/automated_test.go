package app_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/results"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// playQuickly holds the store's clock back to 10 ms for a move, so that a busy machine cannot make a script look like a person.
func (w *world) playQuickly(socket *Socket, n int, move string) (board Message) {
	w.t.Helper()
	began := time.Now()
	board = socket.Play(1, n, move)
	w.Skip(min(0, 10*time.Millisecond-time.Since(began)))
	return board
}

// playScripted clears 12 cards.
func (w *world) playScripted(player Player) (game string) {
	_, socket := w.BeginDaily(w.t, player, "easy", "")
	board := socket.PlayDownTo(1, 48)
	for board.Left > 36 {
		board = w.playQuickly(socket, board.N+1, PlainMove(board.Piles))
	}
	return socket.Finish(1).Game
}

func TestAnAutomatedDailyIsListedLastAndCountsForNoBest(t *testing.T) {
	atNoon(t, func(t *testing.T, w *world) {
		script, ann := w.NewPlayer(t, "Script"), w.NewPlayer(t, "Ann")
		game := w.playScripted(script)
		human := w.playDaily(ann, "easy", "", 46).Game

		var board results.Leaderboard
		w.Get(t, script, "/api/v1/daily/"+today+"/easy").Want(t, http.StatusOK, `"automated":true`).Into(t, &board)
		first, last := board.Entries[0], board.Entries[1]
		Equal(t, []any{first.ID, first.Place, first.Automated}, []any{ann.ID, 1, false})
		Equal(t, []any{last.ID, last.Place, last.Left, last.Automated}, []any{script.ID, 2, 36, true})
		Equal(t, []any{*board.Own, board.Total}, []any{last, 2})
		Equal(t, board.Histogram, slices.Concat(make([]int, 46), []int{1, 0, 0}))

		w.Get(t, script, "/api/v1/games/"+game).Want(t, http.StatusOK, `"automated":true`)
		w.Get(t, ann, "/api/v1/games/"+human).Want(t, http.StatusOK).Without(t, "automated")
		Equal(t, Must(w.archive().History(t.Context(), script.ID)).Tally(engine.Easy), results.Tally{Played: 1})
	})
}

func TestWithoutRateLimitsNoDailyIsAutomated(t *testing.T) {
	t.Parallel()
	w := newWorld(t, NewBackend(t, "bolt"), noLimits)
	script := w.NewPlayer(t, "Script")
	w.Get(t, script, "/api/v1/games/"+w.playScripted(script)).Want(t, http.StatusOK).Without(t, "automated")
}
