//go:build integration

package e2e

import (
	"path"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// tour takes a browser through every page and state, and calls stop at each.
func tour(t *testing.T, stop func(p *page, name string)) {
	server, b := serve(t, NewBackend(t, "bolt"), "--rate-limit=false"), startBrowser(t)
	visitor := b.open(desktop, server.URL)
	visitor.expectConsole("404")
	show := func(name, address string) {
		visitor.visit(server.URL + address)
		stop(visitor, name)
	}
	for name, address := range map[string]string{
		"home": "/", "rules": "/rules", "puzzle": "/puzzles", "practice-form": "/play", "you-empty": "/me", "problem": "/r/NOSUCHROOM",
	} {
		show(name, address)
	}
	solver := b.open(desktop, server.URL+"/puzzles")
	solver.click("#give-up")
	solver.click("#lines-forward")
	stop(solver, "puzzle-answer")
	visitor.visit(server.URL + "/watch")
	visitor.sees("#show .lane")
	visitor.click("#pause")
	visitor.sees("#pause", "Resume")
	stop(visitor, "exhibition")
	visitor.click("#open-preferences")
	stop(visitor, "preferences")

	you := tourRace(t, server.API, b, visitor, stop)
	you.click("#to-review")
	you.sees("#review[aria-busy=false]")
	you.click("#choices button")
	stop(you, "replay")
	you.click("#share-ghost")
	visitor.visit(you.value("#ghost-link"))
	stop(visitor, "ghost")
	link := strings.TrimPrefix(you.value("#ghost-link"), server.URL)
	server.RaceGhost(t, server.NewPlayer(t, "Stoat"), link, winning[:12]...)
	Eventually(t, "the sender is told", func() bool {
		you.visit(server.URL + link)
		return evaluate[bool](you, `document.querySelector("#challengers") !== null`)
	})
	stop(you, "ghost-raced")

	room, _ := publicRace(t, server.API, "Wren", "Stoat", "Vole")
	publicRace(t, server.API, "Otter", "Heron")
	visitor.visit(server.URL + "/watch")
	visitor.sees("#gallery figure")
	visitor.sees(".live-game")
	stop(visitor, "live")
	visitor.visit(server.URL + "/r/" + room.WatchCode + "/overlay")
	visitor.sees(".lane")
	stop(visitor, "overlay")

	tourDaily(t, server.API, you, stop)
	you.visit(server.URL + "/me")
	stop(you, "you")
	you.visit(server.URL)
	you.sees("#todays-daily", "streak")
	stop(you, "home-returning")
	you.visit(server.URL + "/me")
	you.click("#link")
	you.sees("#device-link")
	stop(you, "link")

	visitor.visit(server.URL)
	visitor.click("#learn")
	visitor.sees("#tip", "Tap the 3 of hearts")
	stop(visitor, "guide")
	visitor.play(1, "x3", "d", "x1", "x2")
	visitor.click("#hint")
	visitor.sees("#hint", "Play it")
	stop(visitor, "practice")
	visitor.press("?")
	stop(visitor, "keys")
	visitor.visit(server.URL)
	visitor.click("#quick")
	visitor.sees("#title", "Finding a rival")
	stop(visitor, "quick")
}

func tourRace(t *testing.T, server API, b *browser, visitor *page, stop func(*page, string)) *page {
	you, invite := b.host(desktop, server.URL, "Magpie")
	visitor.visit(invite)
	stop(visitor, "join")
	var rivals []*Socket
	for _, name := range []string{"Otter", "Heron", "Badger"} {
		rivals = append(rivals, server.Sit(t, server.NewPlayer(t, name), path.Base(invite)))
	}
	you.sees(".standing", "Badger")
	stop(you, "lobby")
	visitor.visit(you.value("#spectator-link"))

	you.click("#start")
	const shown = 37
	you.play(1, winning[:shown]...)
	for i, rival := range rivals {
		rival.Play(1, 1, winning[:[]int{44, 30, 19}[i]]...)
	}
	you.seesCount("Badger", After(Seed, engine.Hardest, winning[:19]).Left())
	stop(you, "race")
	stop(visitor, "watch")

	you.play(shown+1, winning[shown:]...)
	for _, rival := range rivals {
		rival.Send(`{"type":"resign","race":1}`)
	}
	you.inView("results")
	stop(you, "results")
	return you
}

func tourDaily(t *testing.T, server API, you *page, stop func(*page, string)) {
	for i, name := range []string{"Otter", "Heron", "Badger", "Wren", "Stoat", "Vole"} {
		_, rival := server.BeginDaily(t, server.NewPlayer(t, name), "easy", "")
		rival.PlayDownTo(1, 40+i*i%7)
		rival.Finish(1)
	}
	you.visit(server.URL + "/daily")
	stop(you, "daily-unplayed")
	you.click("button[value=easy]")
	you.sees("#start")
	stop(you, "daily-start")
	you.click("#start")
	you.playPlainly(1, 12)
	you.resign()
	you.sees("#to-leaderboard")
	stop(you, "daily-finish")
	you.click("#to-leaderboard")
	you.sees("[data-share]")
	stop(you, "leaderboard")
	you.visit(server.URL + "/daily")
	stop(you, "daily")
}
