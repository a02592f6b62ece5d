//go:build integration

package e2e

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	qr "github.com/piglig/go-qr"

	. "github.com/acesup/acesup/server/internal/testkit"
)

func TestFriendsRaceInTheirBrowsers(t *testing.T) {
	onEachStore(t, func(t *testing.T, server *program, b *browser) {
		ann, invite := b.host(desktop, server.URL, "Ann")
		bob := b.join(phone, invite, "<i>Bob</i>")
		watcher := b.open(desktop, ann.value("#spectator-link"))
		bob.click("#start")
		ann.sees(".standing", "<i>Bob</i>", "ready")
		ann.click("#start")
		bob.sees("#banner")
		bob.sees("#level", "hardest", "known deal")

		ann.play(1, winning[:20]...)
		bob.seesCount("Ann", after(20).Left())
		bob.play(1, winning[:5]...)
		ann.seesCount("<i>Bob</i>", after(5).Left())
		watcher.seesCount("Ann", after(20).Left())
		watcher.seesCards("#gallery figure:first-child", after(20))
		watcher.seesCards("#gallery figure:last-child", after(5))

		ann.do(chromedp.Reload())
		ann.seesCards("#board", after(20))
		bob.resize(screen{844, 390, true})
		bob.seesCards("#board", after(5))
		bob.resize(phone)
		ann.play(21, winning[20:]...)
		ann.do(chromedp.Reload())
		ann.sees("#title", "You cleared the table")
		ann.seesCards("#gallery figure:last-child", after(5))
		bob.seesCount("Ann", 0)

		bob.resign()
		ann.sees("#title", "You win")
		bob.sees(".headline", "Ann", "wins", "You came 2nd")
		watcher.sees(".standing.winner", "Ann")

		ann.click("#start")
		for _, p := range []*page{ann, bob} {
			p.acknowledged(0)
			p.sees("#left", "48")
			p.await(`document.querySelectorAll("#board .card").length === 4`)
		}
		Equal(t, evaluate[string](bob, "location.href"), invite)
		watcher.await(`document.querySelectorAll("#gallery .card").length === 8`)
	})
}

func TestBrowsersReconnectByThemselvesAfterKill9(t *testing.T) {
	onEachStore(t, func(t *testing.T, server *program, b *browser) {
		ann, invite := b.host(desktop, server.URL, "Ann")
		bob := b.join(phone, invite, "Bob")
		ann.click("#start")
		ann.play(1, winning[0])
		ann.expectOutage("ERR_CONNECTION")
		bob.expectOutage("ERR_CONNECTION")

		server.kill()
		ann.sees("#connection", "Reconnecting")
		// A move made while the server is away shows at once, and is stored when it returns.
		ann.tapMove(winning[1])
		ann.seesCards("#board", after(2))
		server.restart()
		ann.play(3, winning[2:10]...)
		ann.seesCards("#board", after(10))
		bob.seesCount("Ann", after(10).Left())
		bob.sees("#connection", "Live")
	})
}

// alone starts a race with one browser in it.
func alone(b *browser, on screen, home string) *page {
	p, _ := b.host(on, home, "Ann")
	p.click("#start")
	p.acknowledged(0)
	return p
}

func TestASilentNetworkIsNoticedAndNoMoveIsLost(t *testing.T) {
	proxy := StartProxy(t, serve(t, NewBackend(t, "bolt")).address())
	ann := alone(startBrowser(t), phone, "http://"+proxy.Address)
	ann.expectOutage()
	proxy.Silence()
	for _, move := range winning[:3] {
		ann.tapMove(move)
	}
	ann.sees("#alert", "Connection lost")
	proxy.Restore()
	ann.acknowledged(3)
	ann.seesCards("#board", after(3))
}

func TestTapsKeysAndRefusals(t *testing.T) {
	ann := alone(startBrowser(t), desktop, serve(t, NewBackend(t, "bolt")).URL)
	ann.click(".stock")
	ann.sees("#toast", "Discard the queen of clubs first")
	ann.do(chromedp.KeyEvent("24u4d"))
	ann.acknowledged(5)
	ann.seesCards("#board", after(3))

	// The card beneath could go too.
	x, y := ann.centre(`[data-pile="0"]`)
	ann.doubleClick(x, y)
	ann.doubleClick(ann.centre("#resign"))
	ann.do(chromedp.KeyEvent("u"))
	ann.acknowledged(7)
	ann.seesCards("#board", after(3))
}

func TestTheLobby(t *testing.T) {
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann, invite := b.host(desktop, server.URL, "Ann")

	ann.fill("[name=seed]", "147483648")
	ann.click("#start")
	ann.sees("#settings-error", "1 to 2147483647")
	ann.inView("lobby")

	// Plain HTTP on a LAN has no clipboard.
	evaluate[bool](ann, `delete Navigator.prototype.clipboard`)
	ann.click("#invite")
	ann.sees(".headline .hint", "selected")
	Equal(t, evaluate[string](ann, "getSelection().toString()"), invite)

	picture := Must(run(ann, chromedp.Screenshot(".invite img")))
	Equal(t, Must(qr.Decode(Must(png.Decode(bytes.NewReader(picture))))), invite)

	bob := b.open(phone, server.URL)
	bob.fill("#code", strings.ToLower(evaluate[string](ann, `document.querySelector(".invite strong").innerText`)))
	bob.click("#follow")
	bob.sees("#join")
	bob.fill("[name=name]", "Bob")
	bob.click("#join")
	ann.click("[value=easiest]")
	bob.sees("#footnote", "easiest")
	Equal(t, bob.shows("#settings"), false)
	ann.click(".manage")
	ann.click(".remove")
	ann.sees(".remove[data-armed]", "Sure?")
	bob.inView("lobby")
	ann.click(".remove")
	bob.sees("#detail", "The host removed you")

	ann.sees("#removed", "Bob")
	ann.click("#removed button")
	ann.await(`document.querySelector("#removed").hidden`)
	bob.click("#try-again")
	bob.inView("lobby")
}
