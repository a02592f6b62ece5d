//go:build integration

package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// dropMoves makes the page's socket swallow moves, as a network does that has just died. A reload ends it.
func (p *page) dropMoves() {
	evaluate[bool](p, `{
		const send = WebSocket.prototype.send;
		WebSocket.prototype.send = function (text) { if (JSON.parse(text).type !== "move") send.call(this, text); };
		true;
	}`)
}

func TestUnsentMovesOutliveAReloadOrAreReportedLost(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "bolt")
	ann := alone(startBrowser(t), phone, serveWithClock(t, backend).URL)
	ann.dropMoves()
	for _, move := range winning[:3] {
		ann.keyMove(move)
	}
	ann.do(chromedp.Reload())
	ann.acknowledged(3)
	ann.seesCards("#board", after(3))

	ann.dropMoves()
	ann.keyMove(winning[3])
	ann.keyMove(winning[4])
	backend.Skip(time.Hour)
	ann.sees("#alert", "Your last 2 moves did not count")
}

func TestThePageTellsTheTruthWhileTheServerIsAway(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann := alone(b, smallPhone, server.URL)
	watcher := b.open(phone, evaluate[string](ann, `document.querySelector("#spectator-link").value`))
	watcher.inView("watch")
	host, _ := b.host(desktop, server.URL, "Bob")
	for _, p := range []*page{ann, watcher, host} {
		p.expectOutage("ERR_CONNECTION")
	}
	evaluate[bool](ann, `window.attempts = { sockets: 0, probes: 0 };
		WebSocket = new Proxy(WebSocket, { construct: (real, args) => (attempts.sockets++, new real(...args)) });
		fetch = new Proxy(fetch, { apply: (real, _, args) => (attempts.probes++, real(...args)) });
		true`)
	const tableTop = `document.querySelector("#table").getBoundingClientRect().top`
	top := evaluate[float64](ann, tableTop)

	server.kill()
	Equal(t, watcher.text("#alert"), "Connection lost. Reconnecting…")
	host.sees("[name=time_limit]:disabled")
	ann.sees("#alert", "if the game is still on")
	Equal(t, evaluate[float64](ann, tableTop), top)
	Equal(t, evaluate[bool](ann, `document.querySelector("#alert").getBoundingClientRect().bottom <=
		document.querySelector(".hud").getBoundingClientRect().top`), true)
	ann.sees("#resign[aria-disabled=true]")
	ann.do(chromedp.Click("#resign"))
	ann.sees("#alert", "not sent")

	ann.await(`attempts.probes >= 2`)
	Equal(t, evaluate[int](ann, `attempts.sockets`), 0)
	server.restart()
	ann.resign()
	ann.inView("results")
}
