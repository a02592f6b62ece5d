package race

import (
	"slices"
	"time"

	"github.com/acesup/acesup/server/internal/protocol"
)

// Report is a finished race as the API gives it, but for the players' names.
// It shows cards, so the caller must have checked who is asking about a sealed daily.
func (r *Race) Report(now time.Time) protocol.Game {
	game := protocol.Game{
		ID:         r.ID,
		Mode:       string(r.Mode),
		Level:      r.Level,
		Commitment: r.Commitment(),
		KnownDeal:  r.KnownDeal,
		Winnable:   r.Winnable,
		Relaxed:    r.Relaxed,
		StartsAt:   r.StartsAt.UnixMilli(),
		TimeLimit:  int(r.TimeLimit.Seconds()),
	}
	if !r.IsSealed(now) {
		game.Seed = r.Seed.String()
	}
	if r.Mode == Daily {
		game.Date = r.Day.String()
	}
	deals := 0
	for _, racer := range r.Racers {
		deals = max(deals, len(racer.beforeDeal))
		game.Players = append(game.Players, r.resultOf(racer))
	}
	deck := r.Seed.Deck()
	game.Rows = slices.Collect(slices.Chunk(deck[:rowSize*(1+deals)], rowSize))
	return game
}

func (r *Race) resultOf(racer *Racer) protocol.Result {
	result := protocol.Result{
		Standing:  r.standingOf(racer),
		Kind:      string(racer.Kind),
		Place:     racer.Place,
		StoppedAt: racer.StoppedAt.Milliseconds(),
		Moves:     make([]protocol.TimedMove, len(racer.Moves)),
	}
	for i, timed := range racer.Moves {
		result.Moves[i] = protocol.TimedMove{Move: timed.Move, At: timed.At.Milliseconds()}
	}
	return result
}
