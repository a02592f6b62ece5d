//go:build integration

package e2e

import (
	"fmt"
	"testing"

	"github.com/acesup/acesup/engine"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestOnePressRacesABot(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann := b.open(phone, server.URL)
	ann.click("#bot")
	ann.sees("#level", "easy", "winnable")
	ann.playPlainly(1, 3)
	ann.sees(".lane", "Club bot")
	ann.await(`Number(document.querySelector(".lane:not(.you) .count").innerText) < 48`)
	evaluate[bool](ann, `window.counts = new Set();
		new MutationObserver(([{ target }]) => counts.add(target.textContent))
			.observe(document.querySelector(".lane:not(.you) .count"), { childList: true }); true`)
	ann.resign()
	ann.sees("#title", "Club bot", "wins")
	// The bot ran the rest of its race in view, and did not jump to its end.
	Equal(t, evaluate[int](ann, "counts.size") > 3, true)
	Equal(t, evaluate[int](ann, `document.querySelectorAll(".invite, #invite").length`), 0)

	ann.sees("#advice")
	ann.click("[data-strength=expert]")
	ann.sees(".standing", "Expert bot")
	ann.click("#start")
	ann.acknowledged(0)
	ann.sees(".lane", "Expert bot")
}

func TestAHintInTheBrowser(t *testing.T) {
	t.Parallel()
	ann := startBrowser(t).open(desktop, serve(t, NewBackend(t, "bolt")).URL+"/play?level=hardest")
	ann.click("#deal")
	ann.acknowledged(0)
	ann.sees("#level", "any shuffle")
	for n := 1; n <= 6; n++ {
		ann.click("#hint")
		ann.sees("#hint", "Play it")
		ann.sees(".advised")
		Equal(t, ann.text("#tip") != "", true)
		ann.press("h")
		ann.acknowledged(n)
	}
	ann.sees("#level", "assisted")
}

func TestAReviewInTheBrowser(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	_, ann, bob := duel(t, server.API, server.API)
	board := ann.Play(1, 1, "x2")
	for board.Status == "playing" {
		board = ann.Play(1, board.N+1, PlainMove(board.Piles))
	}
	game := bob.Finish(1).Game
	reader := startBrowser(t).open(desktop, server.URL+"/g/"+game)
	reader.sees("#verdict", "0% after the last move", "this deal can be cleared")
	reader.sees("#skill", "−")
	reader.sees(boardOf(ann), "Chance to clear")
	Equal(t, evaluate[int](reader, `document.querySelectorAll("#rows li").length`), 13)

	var move int
	Must(fmt.Sscanf(reader.text("#choices strong"), "Move %d", &move))
	reader.click("#choices button")
	reader.sees(boardOf(ann), "Better: move")
	reader.sees(boardOf(ann) + " .arrow")
	reader.sees(boardOf(ann) + " .advised")

	reader.click("#retry button")
	reader.acknowledged(move - 1)
	played := server.AwaitGame(t, game).MovesOf(ann.ID)
	reader.seesCards("#board", After(Seed, engine.Hardest, played[:move-1]))
}

func TestALostPracticeGameIsOnePressFromItsReview(t *testing.T) {
	t.Parallel()
	ann := startBrowser(t).practising(phone, serve(t, NewBackend(t, "bolt")).API, "hardest", deckStarting("2C"))
	for n := 1; !evaluate[bool](ann, `document.querySelector("#review-now").checkVisibility()`); n++ {
		ann.playPlainly(n, n)
		ann.still()
	}
	ann.sees("#tip", "Undo")
	ann.click("#review-now")
	ann.sees("#verdict", "whole deck known")
}
