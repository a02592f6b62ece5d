//go:build integration

package e2e

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/acesup/acesup/server/internal/testkit"
)

// fetches counts what the page has fetched. Sockets are not among that.
func (p *page) fetches() int {
	return evaluate[int](p, `performance.getEntriesByType("resource").filter((load) => load.initiatorType === "fetch").length`)
}

func TestThereIsAlwaysSomethingToWatch(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	watcher := b.open(phone, server.URL+"/watch")
	watcher.sees("#show[data-kind=exhibition]", "Expert bot", "Chance to clear")
	cards := `[...document.querySelectorAll("#gallery .board")].map((board) => board.ariaLabel).join()`
	watcher.await(`%s !== %q`, cards, evaluate[string](watcher, "%s", cards))

	host := server.NewPlayer(t, "Ann")
	room := server.NewRoom(t, host, `{"level":"hardest","seed":"2","countdown":8,"public":true}`)
	ann, bob := server.Sit(t, host, room.Code), server.Sit(t, server.NewPlayer(t, "Bob"), room.Code)
	inRoom := b.open(desktop, server.URL+"/r/"+room.WatchCode+"/watch")
	ann.Send(`{"type":"start"}`)
	inRoom.sees("#starts-in", "Starts in")
	watcher.sees("#show[data-kind=live]", "Starts in")
	ann.Board(ann.ID, 0)
	ann.Play(1, 1, winning[:10]...)
	bob.Play(1, 1, "x2", "x4", "d")
	watcher.sees(boardOf(ann), "held back", "after row 1")
	inRoom.sees(boardOf(ann), "after row 1")

	_, others := publicRace(t, server.API, "Cat", "Dan")
	watcher.sees("#live-races", "Cat")
	Equal(t, evaluate[int](watcher, `document.querySelectorAll(".live-game").length`), 1)
	ann.Play(1, 11, winning[10:]...)
	watcher.sees("#moment", "Ann", "cleared in")
	bob.Finish(1)
	watcher.sees("#title", "Ann", "wins in")
	watcher.sees("#title", "Cat", "against")
	watcher.sees("#recent-results", "Ann", "beat")
	for _, racer := range others {
		racer.Send(`{"type":"resign","race":1}`)
	}
	watcher.sees("#show[data-kind=rerun]", "Ann", "Review this race")
	Equal(t, watcher.fetches(), 0)
	Equal(t, evaluate[bool](watcher, `document.documentElement.outerHTML.includes(%q)`, room.Code), false)

	watcher.click("#play-next")
	watcher.sees("#title", "Finding a rival")
}

func TestALeaderboardIsPushedWithTheReadersOwnPlaceAndOutlivesARestart(t *testing.T) {
	t.Parallel()
	server := serve(t, NewBackend(t, "bolt"))
	enter := func(name string, left int) Player {
		_, player := server.BeginDaily(t, server.NewPlayer(t, name), "easy", "")
		player.PlayDownTo(1, left)
		player.Finish(1)
		return player.Player
	}
	ann := startBrowser(t).open(desktop, server.URL+"/rules")
	ann.expectOutage()
	evaluate[bool](ann, `document.cookie = "acesup=%s; path=/"; true`, enter("Ann", 47).Token)
	ann.visit(server.URL + "/daily")
	enter("Bob", 46)
	ann.sees("#top", "Bob")
	ann.sees("#top tr.you", "2", "Ann", "you")
	ann.sees("#own-place", "2nd of 2")

	server.kill()
	server.restart()
	// These push her out of the five rows that everyone is sent.
	for i := range 5 {
		enter(fmt.Sprint("Rival ", i), 45)
	}
	ann.sees("#own-place", "7th of 7")
	ann.sees("#top tr.you:last-child td", "7")
	Equal(t, ann.fetches(), 0)

	evaluate[bool](ann, `document.querySelector("#streak").textContent = ""; true`)
	ann.comeBack()
	ann.sees("#streak", "1 day")
}

func TestSpectatorsAreToldOfASlipOnceItCanHelpNoOne(t *testing.T) {
	t.Parallel()
	server, b := serve(t, NewBackend(t, "bolt")), startBrowser(t)
	host := server.NewPlayer(t, "Ann")
	room := server.NewRoom(t, host, `{"level":"easy","seed":"9","countdown":0,"public":true}`)
	ann, bob := server.Sit(t, host, room.Code), server.Sit(t, server.NewPlayer(t, "Bob"), room.Code)
	ann.Send(`{"type":"start"}`)
	ann.Board(ann.ID, 0)
	// These only ever discard, which on row 11 costs most of the chance.
	moves := strings.Fields("x4 d x1 x1 x3 d x1 x2 x2 d d x1 x4 x4 d x3 x3 x3 x4 d x1 d x1 x3 x4 d x4 d x4 x4 d x2 x2 x2 x2 x2 d")
	last := len(moves) - 1
	ann.Play(1, 1, moves...)
	bob.Play(1, 1, moves[:last]...)
	pages := []*page{b.open(phone, server.URL+"/watch"), b.open(desktop, server.URL+"/r/"+room.WatchCode+"/watch")}
	for _, watcher := range pages {
		watcher.sees(boardOf(ann), "after row 10")
		Equal(t, evaluate[string](watcher, `document.querySelector("#moment").textContent`), "")
	}
	bob.Play(1, len(moves), moves[last])
	for _, watcher := range pages {
		watcher.sees("#moment", "slipped on row 11: chance 79% to 24%")
	}
}
