package results

import (
	"time"

	"github.com/acesup/acesup/server/internal/room"
)

// The pace is that of cards cleared, since undos and idle moves would let anyone change a pace of
// moves. It is in net time, or a script could hide its speed behind a faked slow link.
const (
	fastestHumanCard = 100 * time.Millisecond
	// A lucky burst of keys can clear a few cards at any pace.
	fewestCardsJudged = 12
)

func (r Result) isInhuman() bool {
	cleared := room.StartingCount - r.Left
	return cleared >= fewestCardsJudged && r.Time < time.Duration(cleared)*fastestHumanCard
}

// markAutomated marks a daily that was played faster than a person can.
func (g *Game) markAutomated() {
	for i := range g.Players {
		g.Players[i].Automated = g.Mode.Rules().Dated && g.Players[i].isInhuman()
	}
}
