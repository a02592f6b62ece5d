//go:build integration

package e2e

import (
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// openWith opens a page in which a script runs before each document's own.
func (b *browser) openWith(script string, on screen, url string) *page {
	p := b.open(on, "about:blank")
	Must(chromedp.Call(p.ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script}))
	p.visit(url)
	return p
}

func TestBrowsersThatLackSomethingPlayOrAreToldWhy(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	const warnings = `[...document.querySelectorAll(".warning")].filter((warning) => warning.checkVisibility()).length`

	ann := b.openWith(`for (const area of ["localStorage", "sessionStorage"]) {
		Object.defineProperty(window, area, { get() { throw new DOMException("denied", "SecurityError"); } });
	}`, phone, server.URL)
	Equal(t, evaluate[int](ann, warnings), 0)
	ann.click("#learn")
	ann.play(1, "x3", "d")

	Must(chromedp.Call(ann.ctx, emulation.SetDocumentCookieDisabled, emulation.SetDocumentCookieDisabledParams{Disabled: true}))
	ann.visit(server.URL)
	ann.sees(".warning", "blocking cookies")

	b.openWith(`delete window.HTMLDialogElement`, phone, server.URL).sees(".warning", "Safari 15.4, Chrome 103, Firefox 115")

	styles := strings.TrimPrefix(evaluate[string](ann, `document.querySelector("[href$='common.css']").href`), server.URL)
	server.Get(t, stranger, styles).Want(t, http.StatusOK, "-webkit-user-select").Without(t, "&")
	server.Get(t, stranger, path.Dir(styles)+"/room.css").Want(t, http.StatusOK, "min-width:860px").Without(t, ">=")
}

func TestAWaitingPlayersScreenStaysAwakeAndTheirHiddenTabCalls(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	host := server.NewPlayer(t, "Bob")
	room := server.NewRoom(t, host, Settings)
	bob := server.Sit(t, host, room.Code)
	// A headless browser has no screen to lock and no hidden tabs, so both are stood in for.
	ann := startBrowser(t).openWith(`window.locks = 0;
		WakeLock.prototype.request = async () => (locks++, { release: () => locks-- });
		window.hide = (hidden) => {
			Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
			return document.dispatchEvent(new Event("visibilitychange"));
		};`, phone, server.URL+"/r/"+room.Code)
	ann.fill("[name=name]", "Ann"+kb.Enter)
	ann.inView("lobby")
	ann.await(`locks === 1`)
	title := evaluate[string](ann, "document.title")

	evaluate[bool](ann, `requestAnimationFrame = () => 0; hide(true)`)
	ann.await(`locks === 0`)
	bob.Send(`{"type":"start"}`)
	ann.await(`document.title.startsWith("Your race is on")`)
	evaluate[bool](ann, `hide(false)`)
	ann.await(`locks === 1 && document.title === %q`, title)
}

func TestCardsAndNamesSurviveForcedColoursAndTranslators(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann, invite := b.host(desktop, server.URL, "Magpie")
	bob := b.join(phone, invite, "Otter")
	// This lists the names and ranks that a translator is allowed to rewrite.
	const translatable = `[...document.body.querySelectorAll("*")]
		.filter((e) => [...e.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /Magpie|Otter|^[JQKA]$/.test(node.data)))
		.filter((e) => !e.closest("[translate=no], .place")).map((e) => e.outerHTML)`
	bob.sees("#title", "Magpie")
	Equal(t, evaluate[[]string](bob, translatable), []string{})
	ann.click("#start")
	ann.play(1, "x2")
	Equal(t, evaluate[[]string](ann, translatable), []string{})

	const cards = `[...document.querySelectorAll("#board .card:not(.gone)")].map((card) => {
		const { color, backgroundColor, boxShadow } = getComputedStyle(card);
		return [color, backgroundColor, boxShadow].join();
	})`
	const bar = `getComputedStyle(document.querySelector(".you .compared")).backgroundColor`
	usual, usualBar := evaluate[[]string](ann, cards), evaluate[string](ann, bar)
	ann.prefer("forced-colors", "active")
	ann.await(`matchMedia("(forced-colors: active)").matches`)
	Equal(t, evaluate[[]string](ann, cards), usual)
	Equal(t, evaluate[string](ann, bar), usualBar)
}

func TestAScreenReaderIsToldOfTipsQuestionsAndTheEnd(t *testing.T) {
	t.Parallel()
	ann := startBrowser(t).practising(desktop, serve(t, NewBackend(t, "bolt")).API, "hardest", deckStarting("2C"))
	ann.sees("[aria-live=polite] #tip", "tap the stock")
	ann.keyMove("d")
	ann.acknowledged(1)
	ann.tabTo("#restart")
	ann.press(kb.Enter)
	ann.acknowledged(2)
	ann.still()
	Equal(t, evaluate[string](ann, `document.activeElement.id`), "restart")

	ann.press("n")
	Equal(t, ann.said(), "New deal: sure? Press again to confirm.")
	ann.playUntilStuck(3)
	Equal(t, strings.HasPrefix(ann.said(), "No more moves"), true)
	ann.press("1")
	Equal(t, ann.said(), "There are no more moves")
}

// spills lists the visible matches whose text is cut off or runs outside them.
func (p *page) spills(selector string) []string {
	p.still()
	return evaluate[[]string](p, `[...document.querySelectorAll(%q)].filter((element) => {
		const text = document.createRange();
		text.selectNodeContents(element);
		const inner = text.getBoundingClientRect();
		const outer = (element.closest("figure") ?? element).getBoundingClientRect();
		return element.checkVisibility() && (inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom);
	}).map((element) => element.textContent)`, selector)
}

func TestWordsFitTheSmallestScreens(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "bolt")
	server, b := serveWithClock(t, backend), startBrowser(t)
	ann := b.practising(smallPhoneSideways, server, "hardest", Seed)
	Equal(t, ann.spills(".controls > button"), []string{})
	Equal(t, evaluate[bool](ann, `{
		const tag = document.querySelector("#level");
		const { font, paddingLeft } = getComputedStyle(tag);
		const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font });
		ruler.measureText("hardest…").width <= tag.clientWidth - 2 * parseFloat(paddingLeft);
	}`), true)
	ann.fits(12)

	// The bot's caption is the longest, and its board is the one beside the edge of the screen.
	host := server.NewPlayer(t, "Wolfgang Amadeus Mozart")
	room := server.NewRoom(t, host, `{"level":"hardest","seed":"2","countdown":0,"time_limit":20}`)
	racer := server.Sit(t, host, room.Code)
	racer.Send(`{"type":"add_bot","strength":"novice"}`)
	racer.Send(`{"type":"start"}`)
	racer.Board(racer.ID, 0)
	racer.Play(1, 1, winning[:30]...)
	ann.visit(server.URL + "/r/" + room.WatchCode + "/watch")
	ann.sees("#gallery figure", "bot")
	captionsFit := func() {
		for _, size := range []screen{smallPhoneSideways, smallPhone} {
			ann.resize(size)
			Equal(t, ann.spills("figcaption .note"), []string{})
			Equal(t, evaluate[int64](ann, "document.documentElement.scrollWidth"), size.width)
		}
	}
	captionsFit()

	backend.Skip(time.Hour)
	ann.visit(server.URL + "/g/" + racer.Phase(1, "finished").Game)
	ann.sees("#review[aria-busy=false] #luck")
	ann.do(chromedp.Focus("#scrub"), chromedp.KeyEvent(kb.End))
	ann.sees(boardOf(racer), "out of time")
	captionsFit()
}
