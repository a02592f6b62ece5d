//go:build integration

package e2e

import (
	"net/http"
	"path"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// shows reports whether an element that the page has is visible now.
func (p *page) shows(selector string) bool {
	p.t.Helper()
	return evaluate[bool](p, `document.querySelector(%q).checkVisibility()`, selector)
}

func TestTheHostEndsARelaxedRaceThatAFriendIdlesIn(t *testing.T) {
	t.Parallel()
	backend, b := NewBackend(t, "bolt"), startBrowser(t)
	server := serveWithClock(t, backend)
	ann, invite := b.host(desktop, server.URL, "Ann")
	bob := b.join(smallPhone, invite, "Bob")
	evaluate[bool](ann, `{
		const limit = document.querySelector("[name=time_limit]");
		limit.value = "relaxed";
		limit.dispatchEvent(new Event("change", {bubbles: true}));
	}`)
	ann.click("#start")
	bob.sees("#level", "relaxed")
	ann.acknowledged(0)
	ann.resign()
	ann.click("#end-soon")
	Equal(t, ann.shows("#end"), false)
	ann.click("#end-soon[data-armed]")

	bob.sees("#alert", "ending the race")
	bob.sees("#clock.urgent")
	bob.await(`document.querySelector("#speech").textContent.includes("The race ends in")`)
	Equal(t, evaluate[bool](bob, `document.querySelector("#alert").getBoundingClientRect().bottom <=
		document.querySelector(".hud").getBoundingClientRect().top`), true)
	ann.sees("#detail", "cut short")
	Equal(t, ann.shows("#end-soon"), false)
	backend.Skip(15 * time.Second)
	bob.inView("results")
	Equal(t, bob.shows("#alert"), false)
}

func TestASpectatorKeepsTheWayToASeatOnlyIfTheyCameByTheInvite(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	room := server.NewRoom(t, server.NewPlayer(t, "Ann"), Settings)
	watch := server.URL + "/r/" + room.WatchCode + "/watch"
	bob := b.open(phone, server.URL+"/r/"+room.Code+"/watch?from=chat")
	bob.sees("#take-seat")
	Equal(t, evaluate[string](bob, "location.href"), watch+"?from=chat")
	bob.do(chromedp.Reload())
	bob.click("#take-seat")
	bob.sees("#join")
	Equal(t, path.Base(evaluate[string](bob, "location.href")), room.Code)

	bob.visit(watch)
	bob.inView("lobby")
	Equal(t, bob.shows("#take-seat"), false)
	Equal(t, evaluate[bool](bob, `document.documentElement.outerHTML.includes(%q)`, room.Code), false)
}

func TestARenameAndADeletionReachEveryPartOfTheScreen(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	ann := server.NewPlayer(t, "Annabel")
	room := server.NewRoom(t, ann, Settings)
	host := server.Sit(t, ann, room.Code)
	server.Sit(t, server.NewPlayer(t, "Bob"), room.Code)
	host.Send(`{"type":"start"}`)
	watcher := b.open(desktop, server.URL+"/r/"+room.WatchCode+"/watch")
	overlay := b.open(phone, server.URL+"/r/"+room.WatchCode+"/overlay")
	isCalled := func(name string) {
		t.Helper()
		watcher.sees(boardOf(host), name)
		watcher.seesCount(name, 48)
		overlay.seesCount(name, 48)
		watcher.await(`document.title.includes(%q)`, name)
	}
	isCalled("Annabel")
	server.Submit(t, ann, "/me/name", "name=Zelda").Want(t, http.StatusSeeOther)
	isCalled("Zelda")
	server.Submit(t, ann, "/me/delete", "").Want(t, http.StatusOK)
	watcher.sees(boardOf(host), "Anonymous")
	overlay.seesCount("Anonymous", 48)
	watcher.await(`!(document.title + document.body.innerText).includes("Zelda")`)
}
