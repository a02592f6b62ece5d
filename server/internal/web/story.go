package web

import (
	"net/http"
	"slices"

	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// stories tells a finished race to a big screen.
type stories struct{ games games }

func (h stories) routes() routes {
	return routes{"GET /api/v1/games/{id}/story": identified(h.games.inGame(h.get))}
}

func (h stories) get(c *call, game namedGame) error {
	story := protocol.Story{Level: game.Level, Rows: game.report.Rows}
	story.Winner = slices.MinFunc(game.report.Players, func(a, b protocol.Result) int { return a.Place - b.Place })
	var plays []room.Play
	for _, player := range game.Players {
		plays = append(plays, player.Play)
		if player.Left == 0 && player.Kind == "" {
			story.Cleared++
		}
	}
	story.LostOn = h.games.analysis.LostOn(game.Terms, plays)
	return c.answer(http.StatusOK, story, nil)
}
