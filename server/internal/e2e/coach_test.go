//go:build integration

package e2e

import (
	"testing"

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
