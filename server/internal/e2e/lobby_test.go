//go:build integration

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// onFirstScreen fails unless the whole of each selector's first visible match shows without scrolling.
func (p *page) onFirstScreen(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.sees(selector)
		p.still()
		bottom := evaluate[float64](p, `[...document.querySelectorAll(%q)].find((e) => e.checkVisibility())
			.getBoundingClientRect().bottom + scrollY`, selector)
		if bottom > float64(p.screen.height) {
			p.t.Errorf("%s ends %g pixels down a screen of %d", selector, bottom, p.screen.height)
		}
	}
}

func TestAPhonesFirstScreenHasWhatMattersAtEachStageOfALargeRace(t *testing.T) {
	t.Parallel()
	raceStages(t, 12, func(p *page, stage string) {
		p.wantNoAxeViolation(stage)
		switch stage {
		case "lobby":
			p.onFirstScreen("#start", "#standings", ".stage .card")
		case "race":
			p.sees(".lane.you", "You", "th")
			p.sees(".lane", "1st")
			p.fits(14)
		case "waiting":
			p.sees("#detail", "so far", "can still pass you")
			p.onFirstScreen("#detail", "#track")
		case "finish":
			p.sees("#title", "Quinn", "wins")
			p.sees("#your-place", "of 12")
			p.sees("#detail", "cleared the table; you had 22 cards left")
			p.sees(".step[data-place='1']", "Quinn", "Cleared", ":")
			p.onFirstScreen("#title", "#your-place", "#detail", "#podium", "#start")
		}
	})
}

func TestTheWarmUpTeachesAGuestAndLeavesNothingInTheRace(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann, invite := b.host(phone, server.URL, "Ann")
	ann.onFirstScreen("#invite.primary", "#start", "#standings")
	bob := b.join(phone, invite, "Bob")
	ann.sees("#detail", "Bob", "still learning")
	for _, step := range [][2]string{{"x3", "Tap the 5 of hearts"}, {"d", "tap the stock"}, {"x3"}, {"m13", "fill a space"}} {
		if step[1] != "" {
			bob.sees("#tip", step[1])
		}
		bob.tapMove(step[0])
		bob.still()
	}
	ann.await(`!document.querySelector("#room").innerText.includes("still learning")`)

	ann.click("[value=easy]")
	ann.sees(".standing", "Bob", "still learning")
	ann.click("[value=hardest]")
	ann.click("#start")
	bob.acknowledged(0)
	bob.seesCards("#board", after(0))
	Equal(t, evaluate[int](bob, `document.querySelectorAll("#board .card").length`), 4)
	Equal(t, bob.shows("#alert"), false)
}

func TestDiscardsPileUpAndCanBeMadeByThemselves(t *testing.T) {
	t.Parallel()
	ann := startBrowser(t).practising(phone, serve(t, NewBackend(t, "bolt")).API, "hardest", Seed)
	discards := func(count int) {
		t.Helper()
		ann.await(`[...document.querySelectorAll("#board .gone")].filter((card) => card.checkVisibility({ opacityProperty: true })).length === %d`, count)
	}
	ann.play(1, "x2", "x4", "d")
	discards(2)
	ann.do(chromedp.Reload())
	ann.acknowledged(3)
	discards(2)
	ann.play(4, "u", "u")
	discards(1)
	ann.seesCards("#board", after(1))

	ann.click("#open-preferences")
	ann.click("[value=auto-discard]")
	ann.click("#preferences .close")
	ann.play(6, "x4")
	ann.tapMove("d")
	ann.sees("#left", "43")
	discards(5)
}
