//go:build integration

package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestAReviewInTheBrowser(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	_, ann, bob := duel(t, server.API, server.API)
	board := ann.Play(1, 1, "x2")
	for board.Status == "playing" {
		board = ann.Play(1, board.N+1, PlainMove(board.Piles))
	}
	game := bob.Finish(1).Game
	var review struct {
		Accuracy  int
		LuckWords string `json:"luck_words"`
		Choices   []coach.Choice
	}
	server.Get(t, Player{}, "/api/v1/games/"+game+"/review/"+ann.ID).Want(t, http.StatusOK).Into(t, &review)
	reader := startBrowser(t).open(desktop, server.URL+"/g/"+game)
	reader.sees("#verdict", "this deal can be cleared")
	Equal(t, []string{reader.text("#accuracy"), reader.text("#luck")}, []string{strconv.Itoa(review.Accuracy), review.LuckWords})
	reader.sees(boardOf(ann), "Chance to clear")
	Equal(t, evaluate[int](reader, `document.querySelectorAll("#rows li").length`), 13)

	choice := review.Choices[1]
	before := server.AwaitGame(t, game).MovesOf(ann.ID)[:choice.Index]
	reader.click("#choices li:nth-child(2) button")
	reader.sees(boardOf(ann), "Better: move")
	reader.sees(boardOf(ann) + " .arrow")
	reader.sees("#better-line", choice.Reason)
	reader.sees("#played-line", choice.Drawback)
	for figure, line := range map[string]string{"#better-line": choice.BetterLine, "#played-line": choice.PlayedLine} {
		reader.seesCards(figure, After(Seed, engine.Hardest, slices.Concat(before, strings.Fields(strings.TrimSuffix(line, "d")))))
	}

	reader.click("#forward")
	reader.click("#try-choice")
	reader.acknowledged(choice.Index)
	reader.seesCards("#board", After(Seed, engine.Hardest, before))
}

// coachPuzzles returns the first puzzles that a newcomer is set.
func coachPuzzles(count int) (puzzles []coach.Puzzle) {
	for deal := 1; len(puzzles) < count; deal++ {
		found := coach.DealPuzzles(Must(engine.ParseSeed(fmt.Sprint("puzzle ", deal))), engine.Easy)
		puzzles = append(puzzles, found[:min(1, len(found))]...)
	}
	return puzzles
}

// answer drags the shifts, since a tap would discard a card that is beaten.
func (p *page) answer(moves []string) {
	p.t.Helper()
	for i, move := range moves {
		p.acknowledged(i)
		if move[0] == 'm' {
			p.drag(pile(int(move[1]-'0')), pile(int(move[2]-'0')), func() {})
		} else {
			p.tapMove(move)
		}
	}
}

// solvePuzzles gets one right and the next wrong, and calls stop at each stage.
func solvePuzzles(t *testing.T, stop func(p *page, stage string)) {
	puzzles := coachPuzzles(3)
	ann := startBrowser(t).open(phone, serve(t, NewBackend(t, "bolt")).URL)
	ann.click(`a[href="/puzzles"]`)
	ann.seesCards("#board", Must(puzzles[0].Position()))
	stop(ann, "set")
	solution := Must(puzzles[0].Solution())
	ann.answer(strings.Fields(solution.BetterLine))
	ann.sees("#verdict", "Right!")
	ann.sees("#played-line", solution.Drawback)
	Equal(t, ann.text("#run"), "1")
	stop(ann, "right")

	ann.click("#next")
	ann.seesCards("#board", Must(puzzles[1].Position()))
	evaluate[bool](ann, `window.realFetch = fetch; fetch = () => Promise.reject(new TypeError()); true`)
	ann.answer(strings.Fields(strings.Trim(fmt.Sprint(puzzles[1].Trap), "[]")))
	ann.sees("#problem", "could not be checked")
	evaluate[bool](ann, `fetch = realFetch; true`)
	// Chromium takes a tap just after a drag for the stopping of a scroll.
	ann.tabTo("#send-again")
	ann.press(kb.Enter)
	ann.sees("#verdict", "Not quite", "come back later")
	ann.sees("#better-line", Must(puzzles[1].Judge(puzzles[1].Trap)).Reason)
	Equal(t, []string{ann.text("#run"), ann.text("#best-run"), ann.text("#problem")}, []string{"0", "1", ""})
	stop(ann, "wrong")

	ann.click("#next")
	ann.seesCards("#board", Must(puzzles[2].Position()))
	ann.keyMove(strings.Fields(Must(puzzles[2].Solution()).BetterLine)[0])
	ann.acknowledged(1)
}

func TestPuzzlesInTheBrowser(t *testing.T) {
	t.Parallel()
	solvePuzzles(t, func(*page, string) {})
}
