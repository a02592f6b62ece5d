//go:build integration && screenshots

package e2e

import (
	"path"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// practiseAs plays a new deal as a bot would.
func practiseAs(t *testing.T, server API, player Player, level engine.Level, strength coach.Strength) (page string) {
	page = server.Submit(t, player, "/play", "level="+level.String()).Location(t)
	socket := server.Sit(t, player, path.Base(page))
	defer socket.Close()
	room := socket.Sync()
	moves, _ := coach.Play(Must(engine.ParseSeed(room.Seed)), level, coach.Style{Strength: strength})
	for i, move := range moves {
		socket.SendMove(room.Race, i+1, move.String())
	}
	socket.Finish(room.Race)
	return page
}

// TestScreenshotsOfProgress shows the ratings of a player who has been improving.
func TestScreenshotsOfProgress(t *testing.T) {
	server := serve(t, NewBackend(t, "bolt"), "--rate-limit=false").API
	p, rival := startBrowser(t).hostUnknownDeal(server, desktop)
	shoot := func(name string, height int64) {
		for suffix, size := range map[string]screen{"desktop": desktop, "phone": phone} {
			size.height = max(size.height, height)
			p.resize(size)
			p.prefer("prefers-color-scheme", map[string]string{"desktop": "dark", "phone": "light"}[suffix])
			p.shoot(name + "-" + suffix)
		}
		p.resize(desktop)
	}
	you := Player{Token: p.token()}
	server.Get(t, you, "/api/v1/me").Into(t, &you)
	practiseAs(t, server, you, engine.Hardest, coach.Club)
	for game := range 15 {
		practiseAs(t, server, you, engine.Easy, []coach.Strength{coach.Novice, coach.Club, coach.Expert}[game/5])
	}
	p.visit(evaluate[string](p, "location.href"))
	p.sees(".standing .rating", "≈")
	shoot("rated-lobby", 0)
	for race := 1; race <= 3; race++ {
		p.click("#start")
		p.inView("play")
		p.playPlainly(1, 20)
		p.resign()
		rival.Finish(race)
		p.sees("#new-rating")
	}
	shoot("rated-finish", 1250)
	p.visit(server.URL + "/me")
	shoot("progress", 1500)
	p.visit(server.URL + practiseAs(t, server, you, engine.Easy, coach.Club))
	p.sees("#new-rating")
	shoot("rated-practice", 0)
}
