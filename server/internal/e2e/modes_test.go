//go:build integration

package e2e

import (
	"fmt"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/acesup/acesup/server/internal/app"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// serveWithClock runs the app inside the test, where the backend's clock can be set.
func serveWithClock(t *testing.T, backend *Backend, tweaks ...func(*app.Options)) API {
	s, options := backend.Open(t), app.DefaultOptions()
	for _, tweak := range tweaks {
		tweak(&options)
	}
	running := Must(app.Start(t.Context(), s, options))
	server := httptest.NewServer(running)
	t.Cleanup(func() {
		server.Close()
		running.Close()
		Check(t, s.Close())
	})
	return API{URL: server.URL}
}

// piles reads the table as a screen reader would.
func (p *page) piles() (piles [][]string) {
	shorten := strings.NewReplacer("10", "T", "jack", "J", "queen", "Q", "king", "K", "ace", "A",
		" of clubs", "C", " of diamonds", "D", " of hearts", "H", " of spades", "S", ", on ", " ", "empty", "")
	for _, label := range evaluate[[]string](p, `[...document.querySelectorAll(".pile")].map((pile) => pile.ariaLabel)`) {
		cards := strings.Fields(shorten.Replace(label[len("Pile 1: "):]))
		slices.Reverse(cards)
		piles = append(piles, cards)
	}
	return piles
}

// playPlainly makes moves numbered from first to last on an unknown deal.
func (p *page) playPlainly(first, last int) {
	p.t.Helper()
	for n := first; n <= last; n++ {
		p.acknowledged(n - 1)
		p.play(n, PlainMove(p.piles()))
	}
}

func (p *page) text(selector string) string {
	p.t.Helper()
	p.sees(selector)
	return evaluate[string](p, `document.querySelector(%q).innerText`, selector)
}

// comeBack is a return to the tab, which refreshes its live parts at once.
func (p *page) comeBack() { evaluate[bool](p, `document.dispatchEvent(new Event("visibilitychange"))`) }

func TestTheDailyInABrowser(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "bolt")
	backend.SkipTo("2027-03-27T23:30:00Z")
	server, b := serveWithClock(t, backend), startBrowser(t)
	leftOpen := b.open(desktop, server.URL+"/daily")
	leftOpen.sees("#day", "Saturday 27 March", "30 min")

	dated := b.open(phone, server.URL+"/daily/2027-03-27")
	ann := b.open(phone, server.URL+"/daily")
	ann.fill("[name=name]", "Ann")
	ann.click("button[value=hardest]")
	ann.sees("#title", "hardest daily of 2027-03-27")
	ann.click("#start")
	ann.playPlainly(1, 8)
	piles, left := ann.piles(), ann.text("#left")

	backend.SkipTo("2027-03-28T00:01:00Z")
	ann.visit(server.URL + "/daily")
	ann.acknowledged(8)
	Equal(t, ann.piles(), piles)
	leftOpen.sees("#day", "Sunday 28 March")

	dated.sees("#day", "Yesterday’s deals")
	dated.fill("[name=name]", "Bob")
	dated.click("button[value=easy]")
	dated.sees(".headline", "easy daily of 2027-03-27", "not ranked")
	dated.sees("#tip", "Tap the 5 of hearts")

	leftOpen.visit(server.URL + "/daily/2027-03-27/hardest")
	leftOpen.sees("#ranking", "No one has a score")
	ann.resign()
	leftOpen.sees("#ranking", "1 player", "Ann", left)
	leftOpen.sees(".histogram rect")

	ann.click("#to-leaderboard")
	ann.sees("tr.you", "Ann")
	ann.sees("#own", left+" cards left in", "1st of 1")
	ann.click("#next-daily a")
	ann.sees("#streak", "1 day")
	ann.sees(".calendar .played", "27")
	ann.sees("button[value=hardest]", "Play")
}

func publicRace(t *testing.T, server API, names ...string) (Room, []*Socket) {
	host := server.NewPlayer(t, names[0])
	room := server.NewRoom(t, host, `{"level":"hardest","seed":"2","countdown":0,"public":true}`)
	racers := []*Socket{server.Sit(t, host, room.Code)}
	for _, name := range names[1:] {
		racers = append(racers, server.Sit(t, server.NewPlayer(t, name), room.Code))
	}
	racers[0].Send(`{"type":"start"}`)
	for _, racer := range racers {
		racer.Board(racer.ID, 0)
	}
	return room, racers
}

func boardOf(racer *Socket) string { return fmt.Sprintf("[data-player=%q]", racer.ID) }

func TestSpectatingInABrowser(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	watcher := b.open(desktop, server.URL+"/watch")
	room, racers := publicRace(t, server.API, "Ann", "Bob")
	racers[0].Play(1, 1, winning[:10]...)
	watcher.sees("h1", "Ann", "against")

	watcher.visit(server.URL + "/watch?follow=1")
	watcher.sees("#footnote", "fair room")
	watcher.sees("#spectators", "1")
	watcher.sees(boardOf(racers[0]), "held back")
	racers[1].Play(1, 1, winning[:10]...)
	watcher.seesCards(boardOf(racers[0]), after(10))

	overlay := b.open(phone, server.URL+"/r/"+room.Code+"/overlay")
	overlay.seesCount("Bob", after(10).Left())
	Equal(t, evaluate[string](overlay, `getComputedStyle(document.body).backgroundColor`), "rgba(0, 0, 0, 0)")
	Equal(t, evaluate[bool](overlay, `(location.href + document.documentElement.outerHTML).includes(%q)`, room.Code), false)

	// When the race ends the watcher is taken to the next, which is too large to show whole.
	for _, racer := range racers {
		racer.Send(`{"type":"resign","race":1}`)
	}
	_, crowd := publicRace(t, server.API, strings.Split("ABCDEFGHIJ", "")...)
	watcher.await(`document.querySelectorAll("#gallery figure").length === 8`)
	crowd[8].Play(1, 1, "x2")
	watcher.seesCards(boardOf(crowd[8]), after(1))
	watcher.click(".standing:last-child .follow")
	watcher.seesCards(boardOf(crowd[9]), after(0))
	crowd[0].Close()
	watcher.sees(".standing.away", "timing out")
}

func TestAStallIsWarnedOfInTheBrowser(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "bolt")
	server := serveWithClock(t, backend)
	ann := startBrowser(t).open(desktop, server.URL)
	ann.fill("[name=name]", "Ann")
	ann.click("[name=public]")
	ann.click("#create")
	ann.click("#start")
	ann.acknowledged(0)
	backend.Skip(45 * time.Second)
	ann.sees("#stall", "timed out")
	ann.playPlainly(1, 1)
	ann.await(`document.querySelector("#stall").textContent === ""`)
}

func TestPracticeInABrowser(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann := b.open(phone, server.URL+"/play?level=hardest&seed=%232")
	ann.click("#deal")
	ann.play(1, winning[:6]...)
	ann.do(chromedp.KeyEvent("uuuu"))
	ann.seesCards("#board", after(2))
	ann.do(chromedp.KeyEvent("rr"))
	ann.click("#redo")
	ann.seesCards("#board", after(5))
	ann.visit(server.URL + "/play")
	ann.seesCards("#board", after(5))

	ann.click("#more")
	Equal(t, ann.value("#deal-link"), server.URL+"/play?level=hardest&seed=2")
	watcher := b.open(desktop, ann.value("#watch-link"))
	watcher.seesCards("#gallery", after(5))
	ann.do(chromedp.KeyEvent(kb.Escape))

	ann.click("#restart")
	ann.seesCards("#board", after(0))
	ann.play(19, winning...)
	ann.sees("#title", "Cleared in")
	ann.click("#start")
	ann.acknowledged(0)
	ann.visit(server.URL + "/me")
	ann.sees("#history", "Cleared", "Practice", "assisted")
}

func TestReplaysGhostsAndYourPageInABrowser(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t, "bolt")
	server, b := serveWithClock(t, backend), startBrowser(t)
	ann, invite := b.host(desktop, server.URL, "Ann")
	bob := server.Sit(t, server.NewPlayer(t, "Bob"), path.Base(invite))
	ann.click("#start")
	// A replay goes by net time, so the turns are further apart than a network credit can move them.
	ann.play(1, winning[:3]...)
	backend.Skip(2 * time.Second)
	bob.Play(1, 1, "x2", "u", "x2")
	backend.Skip(2 * time.Second)
	ann.play(4, winning[3:12]...)
	bob.Send(`{"type":"resign","race":1}`)
	ann.resign()

	ann.click("#to-review")
	const annsBoard = "#gallery figure:first-child"
	ann.seesCards(annsBoard, after(0))
	for range 4 {
		ann.click("#forward")
	}
	ann.seesCards(annsBoard, after(3))
	ann.seesCards(boardOf(bob), after(1))
	ann.do(chromedp.KeyEvent(kb.ArrowRight))
	ann.seesCards(boardOf(bob), after(0))
	ann.click("#play")
	ann.seesCards(annsBoard, after(12))
	ann.do(chromedp.Focus("#scrub"), chromedp.KeyEvent(kb.Home))
	ann.seesCards(annsBoard, after(0))
	Equal(t, evaluate[int](ann, `document.querySelectorAll("#counts polyline").length`), 2)
	Equal(t, evaluate[string](ann, `document.querySelector("#play-deal").href`), server.URL+"/play?level=hardest&seed=2")

	ann.click("#share-ghost")
	cat := b.join(phone, ann.value("#ghost-link"), "Cat")
	cat.click("#start")
	cat.seesCount("Ann", after(12).Left())
	cat.sees(".lane[data-avatar$=ghost]", "Ann")
	cat.seesCards("#board", after(0))

	ann.visit(server.URL + "/me")
	ann.click("#link")
	tablet := b.open(phone, ann.value("#device-link"))
	tablet.click("#use-link")
	tablet.sees("#history", "1st of 2")
	tablet.click("#ask-delete")
	tablet.click("#delete")
	tablet.sees("h1", "Your data is deleted")
	ann.visit(server.URL + "/me")
	ann.sees("h1", "Your games will be here")
}
