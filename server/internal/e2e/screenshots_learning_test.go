//go:build integration && screenshots

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	. "github.com/acesup/acesup/server/internal/testkit"
)

// shootWhole takes the first screen on a desktop and a phone, and then all of the page on each.
func (p *page) shootWhole(name string) {
	for _, size := range []screen{desktop, phone} {
		p.resize(size)
		p.shoot(fmt.Sprintf("%s-%d", name, size.width))
		p.resize(screen{size.width, evaluate[int64](p, "document.documentElement.scrollHeight"), size.touch})
		p.shoot(fmt.Sprintf("%s-%d-whole", name, size.width))
	}
	p.resize(phone)
}

// loseBeforeTheLastDeal gives a player a lost game with the rarest kind of puzzle.
func loseBeforeTheLastDeal(t *testing.T, api API, player Player) {
	for number := 1; ; number++ {
		seed := Must(engine.ParseSeed(fmt.Sprint(number)))
		moves, _ := coach.Play(seed, engine.Hard, coach.Style{Strength: coach.Novice})
		if missed := Must(coach.MissedPuzzles(seed, engine.Hard, moves)); len(missed) > 0 && missed[0].Goal == coach.BestLastDeal {
			socket := api.Sit(t, player, api.NewRoom(t, player, fmt.Sprintf(`{"level":"hard","seed":"%d","countdown":0}`, number)).Code)
			socket.Send(`{"type":"start"}`)
			socket.Next("board")
			for i, move := range moves {
				socket.SendMove(1, i+1, move.String())
			}
			socket.Phase(1, "finished")
			return
		}
	}
}

// TestScreenshotsOfLearning shows the review of a lost race, puzzles and the strategy.
func TestScreenshotsOfLearning(t *testing.T) {
	server := serve(t, NewBackend(t, "bolt"))
	host := server.NewPlayer(t, "Ann")
	ann := server.Sit(t, host, server.NewRoom(t, host, `{"level":"easy","seed":"7","countdown":0}`).Code)
	ann.Send(`{"type":"add_bot","strength":"novice"}`)
	ann.Send(`{"type":"start"}`)
	ann.Board(ann.ID, 0)
	moves, _ := coach.Play(Must(engine.ParseSeed("7")), engine.Easy, coach.Style{Strength: coach.Novice})
	ann.Play(1, 1, strings.Fields(strings.Trim(fmt.Sprint(moves), "[]"))...)
	reader := startBrowser(t).open(desktop, server.URL+"/g/"+ann.Phase(1, "finished").Game)
	reader.sees("#comparison")
	reader.shootWhole("review")
	reader.click("#choices button")
	reader.sees("#lines-play", "Play both")
	reader.shootWhole("review-played-out")
	reader.visit(server.URL + "/rules")
	reader.shootWhole("strategy")

	reader.visit(server.URL + "/puzzles")
	reader.click("#give-up")
	reader.sees("#verdict", "The answer")
	loseBeforeTheLastDeal(t, server.API, Player{Token: reader.token()})
	reader.click("#next")
	reader.sees("#source", "a game that you played")
	reader.shootWhole("puzzle-own")
	reader.resize(screen{844, 390, true})
	reader.shoot("puzzle-sideways")

	solvePuzzles(t, func(p *page, stage string) {
		if stage != "set" {
			p.sees("#lines-play", "Play both")
		}
		p.shootWhole("puzzle-" + stage)
	})
}
