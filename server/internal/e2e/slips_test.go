//go:build integration

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// recordRequests notes what the page sends from now on, apart from its pings.
func (p *page) recordRequests() {
	evaluate[bool](p, `{
		window.requests = [];
		const send = WebSocket.prototype.send;
		WebSocket.prototype.send = function (text) {
			const { type, move } = JSON.parse(text);
			if (type !== "ping") requests.push(move ?? type);
			send.call(this, text);
		};
		true;
	}`)
}

func (p *page) requests() string { return evaluate[string](p, `requests.join(" ")`) }

func TestNeverMindMakesNoMove(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	// On this deal the first pile can be discarded at once, and then the stock can be dealt.
	for name, slip := range map[string]func(p *page){
		"a tap beside a sheet": func(p *page) {
			hint := p.pointOn("#hint")
			for _, opener := range []string{"#open-preferences", "#more"} {
				p.click(opener)
				p.sees("[aria-label=Close]")
				p.doubleClick(hint.x, hint.y+16)
				p.await(`!document.querySelector("dialog[open]")`)
				hint.x += 2 * doubleTapPixels
			}
		},
		"keys behind a sheet": func(p *page) { p.press("?1dh" + kb.Escape) },
		"a card put back": func(p *page) {
			p.slide(p.pointOn(pile(1)), p.pointOn(pile(3)), p.pointOn(pile(1)))
		},
		"a card dropped below its pile": func(p *page) {
			below := p.pointOn(pile(1))
			p.slide(point{below.x, below.y - 70}, below)
		},
		"a finger slid off the stock": func(p *page) {
			stock := p.pointOn(".stock")
			p.slide(stock, point{stock.x - 120, stock.y})
			Equal(p.t, evaluate[string](p, `document.querySelector("#toast").textContent`), "")
		},
		"a tap on the tip": func(p *page) {
			p.slide(point{p.pointOn(pile(1)).x, p.pointOn("#tip").y})
			p.await(`document.querySelector("#tip").textContent === ""`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			ann := (&browser{t, b.ctx}).practising(smallPhone, server.API, "hardest", "106")
			ann.recordRequests()
			slip(ann)
			Equal(t, ann.requests(), "")
			ann.press("1")
			Equal(t, ann.requests(), "x1")
		})
	}
}

func TestTappingHintNeitherPlaysUnreadNorEndsTheGame(t *testing.T) {
	t.Parallel()
	ann := startBrowser(t).practising(smallPhone, serve(t, NewBackend(t, "bolt")).API, "hardest", deckStarting("2C"))
	ann.recordRequests()
	// The second tap comes the moment that the hint shows, however slow the machine is.
	evaluate[bool](ann, `new Promise((done) => {
		const hint = document.querySelector("#hint");
		const tap = () => hint.dispatchEvent(new MouseEvent("click", { detail: 1 }));
		const shown = new MutationObserver(() => { shown.disconnect(); done(tap()); });
		shown.observe(hint, { childList: true });
		tap();
	})`)
	Equal(t, ann.requests(), "hint")
	Eventually(t, "a later tap plays the hint", func() bool {
		ann.click("#hint")
		return ann.requests() != "hint"
	})

	hint := ann.pointOn("#hint")
	ann.playUntilStuck(2)
	Equal(t, evaluate[string](ann, `document.elementFromPoint(%g, %g).id`, hint.x, hint.y), "hint")
}

// playUntilStuck makes plain moves by key, numbered from first, until a practice game offers its review.
func (p *page) playUntilStuck(first int) {
	p.t.Helper()
	p.acknowledged(first - 1)
	for n := first; !evaluate[bool](p, `document.querySelector("#tip").textContent.includes("No more moves")`); n++ {
		p.keyMove(PlainMove(p.piles()))
		p.acknowledged(n)
	}
	p.sees("#review-now")
}

// Pressing anything else sends the seed, and the answer comes before the hand lets go.
func TestTheAnswerToASeedMovesNothingFromUnderTheMouse(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	for _, size := range []screen{desktop, {320, 568, false}} {
		ann, _ := b.host(size, server.URL, "Ann")
		const height = `document.querySelector("#rare-settings").offsetHeight`
		untouched := evaluate[int](ann, height)
		for i, step := range []struct{ keys, answer string }{
			{"", "#known-deal"},
			{"147483648", "#settings-error"},
			{strings.Repeat(kb.Backspace, 9), "#known-deal"},
		} {
			ann.fill("[name=seed]", kb.End+step.keys)
			ann.clickSlowly("[name=locked]", func() {
				ann.sees(step.answer)
				Equal(t, evaluate[int](ann, height), untouched)
			})
			ann.await(`document.querySelector("[name=locked]").checked === %t`, i%2 == 0)
		}
	}
}
