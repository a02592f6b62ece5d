//go:build integration

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/acesup/acesup/engine"
	. "github.com/acesup/acesup/server/internal/testkit"
)

type screen struct {
	width, height int64
	touch         bool
}

var (
	desktop = screen{1440, 900, false}
	phone   = screen{390, 844, true}

	smallPhone         = screen{320, 568, true}
	smallPhoneSideways = screen{568, 320, true}
)

// doubleTapPixels is that of static/js/table/choices.js.
const doubleTapPixels = 12

// browser is one headless Chromium.
type browser struct {
	t   testing.TB
	ctx context.Context
}

func startBrowser(t testing.TB, more ...chromedp.ExecAllocatorOption) *browser {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], more)
	options = append(options, chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(Patience))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	if path := os.Getenv("CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(stopAllocator)
	t.Cleanup(stop)
	Check(t, chromedp.Do(ctx))
	return &browser{t, ctx}
}

func onEachStore(t *testing.T, test func(t *testing.T, server *program, b *browser)) {
	OnEachBackend(t, func(t *testing.T, backend *Backend) { test(t, serve(t, backend), startBrowser(t)) })
}

// page is a tab with cookies of its own. Any console error fails the test.
type page struct {
	t      testing.TB
	ctx    context.Context
	screen screen
	// lastX and lastY are where the latest click landed.
	lastX, lastY float64

	mu       sync.Mutex
	expected []string
}

func (b *browser) open(on screen, url string) *page {
	b.t.Helper()
	ctx, closeTab := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext())
	p := &page{t: b.t, ctx: ctx}
	console := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range console {
			if err == nil && (message.Type == "error" || message.IsException()) && !p.isExpected(message.Text) {
				b.t.Errorf("console: %v", message)
			}
		}
	})
	b.t.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	p.resize(on)
	p.visit(url)
	return p
}

// expectConsole allows the errors that the browser itself logs about a failure that the test causes.
func (p *page) expectConsole(texts ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.expected = append(p.expected, texts...)
}

// expectOutage allows the texts, failed sockets, and the 426 that answers the page's probe once the server is back.
func (p *page) expectOutage(texts ...string) {
	p.expectConsole(append(texts, "WebSocket", "status of 426")...)
}

func (p *page) isExpected(message string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.ContainsFunc(p.expected, func(text string) bool { return strings.Contains(message, text) })
}

func run[T any](p *page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, Patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	_, err := run(p, chromedp.Steps(steps...))
	Check(p.t, err)
}

func (p *page) visit(url string) {
	p.t.Helper()
	p.do(chromedp.Navigate(url))
}

func (p *page) resize(to screen) {
	p.t.Helper()
	var options []chromedp.EmulateViewportOption
	if p.screen = to; to.touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	p.do(chromedp.EmulateViewport(to.width, to.height, options...))
}

func evaluate[T any](p *page, format string, args ...any) T {
	p.t.Helper()
	value, err := run(p, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	Check(p.t, err)
	return value
}

// await polls a JavaScript condition. It may throw, or the page may navigate, while it is not yet true.
func (p *page) await(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(Patience); ; time.Sleep(10 * time.Millisecond) {
		if holds, _ := run(p, chromedp.Evaluate[bool]("Boolean("+condition+")")); holds {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s; the page says:\n%s", condition, evaluate[string](p, "document.body.innerText"))
		}
	}
}

// sees waits until a visible element holds all the texts.
func (p *page) sees(selector string, texts ...string) {
	p.t.Helper()
	p.await(`[...document.querySelectorAll(%q)].some((e) => e.checkVisibility() && %s.every((t) => e.innerText.includes(t)))`,
		selector, Must(json.Marshal(append([]string{}, texts...))))
}

func (p *page) value(selector string) string {
	p.t.Helper()
	p.sees(selector)
	return evaluate[string](p, `document.querySelector(%q).value`, selector)
}

// centre returns the middle of the first visible match, scrolled into view.
func (p *page) centre(selector string) (x, y float64) {
	p.t.Helper()
	p.sees(selector + ":not(:disabled, [aria-disabled=true])")
	point := evaluate[[2]float64](p, `{
		const element = [...document.querySelectorAll(%q)].find((e) => e.checkVisibility());
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector)
	return point[0], point[1]
}

// click uses a real mouse or finger. It lands away from the last click, so that it is no double tap
// even if its target has shifted a little.
func (p *page) click(selector string) {
	p.t.Helper()
	x, y := p.centre(selector)
	if math.Abs(x-p.lastX) <= doubleTapPixels && math.Abs(y-p.lastY) <= doubleTapPixels {
		x = p.lastX + math.Copysign(doubleTapPixels+1, x-p.lastX)
	}
	p.lastX, p.lastY = x, y
	if p.screen.touch {
		p.do(chromedp.TapXY(x, y))
	} else {
		p.do(chromedp.MouseClickXY(x, y))
	}
}

func (p *page) fill(selector, text string) {
	p.t.Helper()
	p.click(selector)
	p.do(chromedp.KeyEvent(text))
}

func (p *page) inView(view string) {
	p.t.Helper()
	p.sees(fmt.Sprintf(`#room[data-view=%q]`, view))
}

// join follows an invite as a newcomer.
func (b *browser) join(on screen, invite, name string) *page {
	b.t.Helper()
	p := b.open(on, invite)
	p.fill("[name=name]", name)
	p.click("#join")
	p.sees("#connection", "Live")
	return p
}

// host makes a room from the home page, set to the deal that `winning` wins.
func (b *browser) host(on screen, home, name string) (p *page, invite string) {
	b.t.Helper()
	p = b.open(on, home)
	p.fill("[name=name]", name)
	p.click("[value=hardest]")
	p.click("#create")
	p.inView("lobby")
	p.click("#room-more summary")
	p.fill("[name=seed]", Seed)
	return p, p.value("#play-link")
}

// token is the secret of the page's player, which no script can read.
func (p *page) token() string {
	cookies := Must(chromedp.Call(p.ctx, network.GetCookies, network.GetCookiesParams{})).Cookies
	return cookies[slices.IndexFunc(cookies, func(cookie *network.Cookie) bool { return cookie.Name == "acesup" })].Value
}

func (p *page) acknowledged(n int) {
	p.t.Helper()
	p.await(`document.querySelector("#board").dataset.n === "%d"`, n)
}

// tapMove makes a move as a player would: a tap on the card, and another if it asks where to.
func (p *page) tapMove(move string) {
	p.t.Helper()
	switch move {
	case "d":
		p.click(".stock")
	case "u":
		p.click("#undo")
	default:
		p.click(pile(int(move[1] - '0')))
		if evaluate[bool](p, `document.querySelector(".chosen") !== null`) {
			target := ".waste"
			if move[0] != 'x' {
				target = pile(int(move[2] - '0'))
			}
			p.click(target)
		}
	}
}

// play taps moves numbered from first, each once the one before is acknowledged.
func (p *page) play(first int, moves ...string) {
	p.t.Helper()
	for i, move := range moves {
		p.acknowledged(first + i - 1)
		p.tapMove(move)
	}
	p.acknowledged(first + len(moves) - 1)
}

// seesCount waits for a rival's lane on the track to show a count.
func (p *page) seesCount(name string, left int) {
	p.t.Helper()
	p.await(`[...document.querySelectorAll(".lane")].some((row) => row.checkVisibility() &&
		row.querySelector(".name").innerText === %q && row.querySelector(".count").innerText === "%d")`, name, left)
}

// seesCards waits until a board shows exactly the cards of a position.
func (p *page) seesCards(board string, position engine.Position) {
	p.t.Helper()
	piles := position.Piles()
	var cards []string
	for _, card := range slices.Concat(piles[:]...) {
		cards = append(cards, card.String())
	}
	slices.Sort(cards)
	p.await(`[...document.querySelectorAll(%q)].filter((card) => card.checkVisibility())
		.map((card) => card.dataset.rank + card.dataset.suit).sort().join() === %q`,
		board+" .card:not(.gone, .face-down)", strings.Join(cards, ","))
}

func (p *page) resign() {
	p.t.Helper()
	p.click("#resign")
	p.click("#resign[data-armed]")
}

func after(moves int) engine.Position { return After(Seed, engine.Hardest, winning[:moves]) }
