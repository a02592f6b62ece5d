package app_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/puzzles"
	"github.com/acesup/acesup/server/internal/store"
	. "github.com/acesup/acesup/server/internal/testkit"
)

const puzzleRoute = "/api/v1/puzzle"

type puzzle struct {
	ID, Level, Game string
	Piles           [][]string
	Unseen          []string
	Stock           int
	Misses, Run     int
}

type puzzleVerdict struct {
	Outcome, Reason string
	BetterLine      string `json:"better_line"`
	PlayedLine      string `json:"played_line"`
	Run             int
	BestRun         int `json:"best_run"`
}

func (w *world) puzzleOf(player Player) (set puzzle) {
	w.t.Helper()
	w.Get(w.t, player, puzzleRoute).Want(w.t, http.StatusOK).Into(w.t, &set)
	return set
}

func answerTo(set puzzle, line string) string {
	return fmt.Sprintf(`{"id":%q,"answer":%s}`, set.ID, Must(json.Marshal(strings.Fields(line))))
}

func (w *world) answer(player Player, body string) (verdict puzzleVerdict) {
	w.t.Helper()
	w.Post(w.t, player, puzzleRoute, body).Want(w.t, http.StatusOK).Into(w.t, &verdict)
	return verdict
}

func (w *world) giveUp(player Player, set puzzle) puzzleVerdict {
	w.t.Helper()
	return w.answer(player, fmt.Sprintf(`{"id":%q,"gives_up":true}`, set.ID))
}

// solution looks up the answer to the puzzle that a player has been set.
func (w *world) solution(player Player) coach.Verdict {
	return Must(Must(puzzles.NewRecords(w.store).Of(w.t.Context(), player.ID)).Current.Solution())
}

func (w *world) solveNext(player Player) puzzleVerdict {
	w.t.Helper()
	set := w.puzzleOf(player)
	return w.answer(player, answerTo(set, w.solution(player).BetterLine))
}

// gameWithAPuzzle returns a novice's lost game at hardest, and the piles of its latest puzzle.
func gameWithAPuzzle() (seed string, moves []string, piles string) {
	for number := 1; ; number++ {
		deal := Must(engine.ParseSeed(fmt.Sprint("lost game ", number)))
		played, _ := coach.Play(deal, engine.Hardest, coach.Style{Strength: coach.Novice})
		if missed := Must(coach.MissedPuzzles(deal, engine.Hardest, played)); len(missed) == 1 {
			return deal.String(), strings.Fields(strings.Trim(fmt.Sprint(played), "[]")), fmt.Sprint(Must(missed[0].Position()).Piles())
		}
	}
}

func TestPuzzlesKeepARunAndAMissedOneComesBack(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		first := w.puzzleOf(ann)
		Equal(t, w.puzzleOf(ann), first)
		Equal(t, []any{first.Level, first.Game, len(first.Unseen), slices.IsSorted(first.Unseen)}, []any{"easy", "", first.Stock, true})
		solution := w.solution(ann)
		Equal(t, w.answer(ann, answerTo(first, solution.BetterLine[:3])).Outcome, "open")

		// A double tap, or a reply that was lost, counts once.
		var tabs sync.WaitGroup
		for range 4 {
			tabs.Go(func() {
				verdict := w.answer(ann, answerTo(first, solution.BetterLine))
				Equal(t, []any{verdict.Outcome, verdict.Reason, verdict.Run}, []any{"right", solution.Reason, 1})
			})
		}
		tabs.Wait()
		Equal(t, w.solveNext(ann).Run, 2)
		w.Post(t, ann, puzzleRoute, answerTo(first, solution.BetterLine)).Want(t, http.StatusBadRequest, `"conflict"`, "go on to the next")

		missed := w.puzzleOf(ann)
		solution = w.solution(ann)
		verdict := w.answer(ann, answerTo(missed, solution.PlayedLine))
		Equal(t, []any{verdict.Outcome, verdict.Run, verdict.BestRun}, []any{"wrong", 0, 2})
		Equal(t, w.answer(ann, answerTo(missed, solution.BetterLine)).Run, 0)
		for misses, others := range []int{3, 6} {
			for range others {
				Equal(t, w.puzzleOf(ann).Misses, 0)
				w.solveNext(ann)
			}
			again := w.puzzleOf(ann)
			Equal(t, []any{again.Piles, again.Misses, again.Run}, []any{missed.Piles, misses + 1, others})
			w.Get(t, ann, "/puzzles").Want(t, http.StatusOK, "missed this one before")
			Equal(t, w.giveUp(ann, again).BetterLine, solution.BetterLine)
		}
	})
}

func TestAStrangerBecomesAPlayerOnlyByAnswering(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		first := w.puzzleOf(stranger)
		w.Get(t, stranger, "/puzzles").Want(t, http.StatusOK, first.ID, "coach’s games")
		w.answer(stranger, answerTo(first, ""))
		for body, want := range map[string]string{
			answerTo(first, "u"):                       "u is not allowed",
			answerTo(first, "q9"):                      "bad_request",
			answerTo(first, strings.Repeat("d ", 201)): "at most 200 moves",
			`{"id":"nothing"}`:                         "conflict",
		} {
			w.Post(t, stranger, puzzleRoute, body).Want(t, http.StatusBadRequest, want)
		}
		Answer{Body: string(w.export())}.Without(t, "player/", "puzzles/")

		reply := w.Post(t, stranger, puzzleRoute, fmt.Sprintf(`{"id":%q,"gives_up":true}`, first.ID)).Want(t, http.StatusOK, `"wrong"`)
		newcomer := Player{Token: Must(http.ParseSetCookie(reply.Header.Get("Set-Cookie"))).Value}
		Equal(t, w.puzzleOf(newcomer).ID != first.ID, true)
	})
}

func TestALostDailyBecomesAPuzzleOnlyOnceItIsOpen(t *testing.T) {
	seed, moves, piles := gameWithAPuzzle()
	atNoon(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		Check(t, store.Save(t.Context(), w.store, "daily/"+today+"/hardest", seed))
		_, socket := w.BeginDaily(t, ann, "hardest", today)
		socket.Play(1, 1, moves...)
		game := socket.Phase(1, "finished").Game
		socket.Close()
		for _, moment := range []string{today + "T13:00:00Z", tomorrow + "T23:00:00Z"} {
			w.SkipTo(moment)
			set := w.puzzleOf(ann)
			Equal(t, []string{set.Game, set.Level}, []string{"", "hardest"})
			w.Get(t, ann, "/me/export").Want(t, http.StatusOK).Without(t, seed)
			w.solveNext(ann)
		}

		w.SkipTo("2027-03-29T01:00:01Z")
		own := w.puzzleOf(ann)
		Equal(t, []string{own.Game, fmt.Sprint(own.Piles)}, []string{game, piles})
		w.Get(t, ann, "/puzzles").Want(t, http.StatusOK, `href="/g/`+game).Without(t, seed)
		w.solveNext(ann)
		Equal(t, w.puzzleOf(ann).Game, "")
	})
}

func TestPuzzlesAreExportedMergedAndDeletedWithTheirPlayer(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, records := w.NewPlayer(t, "Ann"), w.NewPlayer(t, "Bob"), puzzles.NewRecords(w.store)
		w.solveNext(ann)
		w.giveUp(ann, w.puzzleOf(ann))
		w.Get(t, ann, "/me/export").Want(t, http.StatusOK, `"puzzles":{"run":0,"best_run":1,"answered":2`, `"waiting_puzzles":[{`)
		for range 2 {
			Check(t, records.Merge(t.Context(), ann.ID, bob.ID))
		}
		merged := Must(records.Of(t.Context(), bob.ID))
		Equal(t, []int{merged.BestRun, len(merged.Waiting), merged.Waiting[0].Due}, []int{1, 1, 3})

		Answer{Body: string(w.export())}.Want(t, 0, "puzzles/"+ann.ID)
		w.Submit(t, ann, "/me/delete", "").Want(t, http.StatusOK)
		// A request that was under way leaves nothing either.
		Check(t, records.Merge(t.Context(), bob.ID, ann.ID))
		Answer{Body: string(w.export())}.Without(t, ann.ID)
	})
}

func TestDamagedProgressStartsAfresh(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.NewPlayer(t, "Ann")
		Must(w.store.Restart(t.Context(), "puzzles/"+ann.ID, 0, []byte("{")))
		Equal(t, w.solveNext(ann).Run, 1)
	})
}
