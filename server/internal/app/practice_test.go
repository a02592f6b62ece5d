package app_test

import (
	"net/http"
	"path"
	"strings"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// practise deals a practice game from the form on /play.
func (w *world) practise(player Player, form string) *Socket {
	w.t.Helper()
	return w.Sit(w.t, player, path.Base(w.Submit(w.t, player, "/play", form).Location(w.t)))
}

func (w *world) wantTally(player Player, level, played string) {
	w.t.Helper()
	w.Get(w.t, player, "/me").Want(w.t, http.StatusOK, level+"</th><td>"+played+"</td>")
}

func (w *world) historyLength(player Player) int {
	w.t.Helper()
	_, history, _ := strings.Cut(w.Get(w.t, player, "/me").Want(w.t, http.StatusOK).Body, `id="history"`)
	return strings.Count(history, `href="/g/`)
}

func TestUndoRedoAndRestartDealTheSameCards(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.practise(w.NewPlayer(t, "Ann"), "level=hardest&seed=+%232+")
		opening := ann.Board(ann.ID, 0)
		dealt := ann.Play(1, 1, "x2", "x4", "d")
		Equal(t, ann.Play(1, 4, "u", "u").Redo, "x4")
		Equal(t, ann.Play(1, 6, "x4").Redo, "d")
		Equal(t, ann.Play(1, 7, "d").Piles, dealt.Piles)
		for range 2 {
			ann.Send(`{"type":"restart","race":1,"n":8}`)
		}
		Equal(t, ann.Board(ann.ID, 10).Piles, opening.Piles)
		Equal(t, ann.Play(1, 11, "x2", "x4", "d").Piles, dealt.Piles)
		Equal(t, ann.Play(1, 14, winning[3:]...).Status, "won")
		ann.Phase(1, "finished")
		Equal(t, w.historyLength(ann.Player), 1)
		w.wantTally(ann.Player, "Hardest", "0")
	})
}

func TestAStuckPracticeGameCanBeReopened(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.practise(w.NewPlayer(t, "Ann"), "level=hardest&seed=1")
		board := ann.Board(ann.ID, 0)
		for board.Status == "playing" {
			board = ann.Play(1, board.N+1, PlainMove(board.Piles))
		}
		Equal(t, []string{board.Status, ann.Sync().Phase}, []string{"stuck", "racing"})
		Equal(t, ann.Play(1, board.N+1, "u").Status, "playing")
	})
}

func TestOnlyUnassistedGamesCount(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.practise(w.NewPlayer(t, "Ann"), "level=hard")
		// A deal that was never touched is not a game.
		ann.Send(`{"type":"start","race":2}`)
		ann.Phase(2, "racing")
		board := ann.PlayDownTo(2, 44)
		Equal(t, ann.Play(2, board.N+1, "u").Left, 45)
		Equal(t, strings.Contains(ann.Finish(2).Raw, "assisted"), false)

		ann.Send(`{"type":"start","race":3}`)
		ann.Phase(3, "racing")
		ann.Send(`{"type":"restart","race":3,"n":%d}`, ann.PlayDownTo(3, 44).N+1)
		Equal(t, strings.Contains(ann.Finish(3).Raw, `"assisted":true`), true)
		Equal(t, w.historyLength(ann.Player), 2)
		// Restarting does not take a game that was going badly out of the win rate.
		w.wantTally(ann.Player, "Hard", "2")
	})
}

func TestPracticeResumesAndOnlyAPressEndsIt(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		opened := w.Submit(t, stranger, "/play", "level=hardest&seed=2")
		guest := Player{Token: Must(http.ParseSetCookie(opened.Header.Get("Set-Cookie"))).Value}
		room := opened.Location(t)
		socket := w.Sit(t, guest, path.Base(room))
		socket.ID = socket.Next("room").You
		socket.Play(1, 1, "x2")

		Equal(t, w.Get(t, guest, "/play").Location(t), room)
		w.Get(t, guest, "/play?level=easy&seed=7").Want(t, http.StatusOK, "ends the game", `value="7"`, `value="easy" checked`)
		w.Submit(t, guest, "/play", "level=easy&seed=0").Want(t, http.StatusBadRequest, "1 to 2147483647", `value="0"`)
		Equal(t, socket.Sync().Race, 1)

		watchPage := w.Get(t, w.NewPlayer(t, "Bob"), room).Location(t)
		Equal(t, w.Watch(t, stranger, path.Base(path.Dir(watchPage))).Board(socket.ID, 1).Left, 47)

		// Someone who has only practised is asked for a name by their first invite.
		race, _ := w.lobby(Settings, "Ann")
		w.Get(t, guest, "/r/"+race.Code).Want(t, http.StatusOK, "Take a seat")
	})
}
