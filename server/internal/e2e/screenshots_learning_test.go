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

// TestScreenshotsOfLearning shows the review of a club player's lost race, puzzles and the strategy.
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

	solvePuzzles(t, func(p *page, stage string) {
		if stage != "set" {
			p.sees("#lines-play", "Play both")
		}
		p.shootWhole("puzzle-" + stage)
	})
}
