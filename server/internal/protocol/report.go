package protocol

import (
	"slices"
	"time"

	"github.com/acesup/acesup/server/internal/room"
)

// GameOf is a finished race as the API gives it, but for the players' names.
// It shows cards, so the caller must have checked who is asking about a sealed daily.
func GameOf(r *room.Race, now time.Time) Game {
	game := Game{
		ID:         r.ID,
		Date:       r.Day,
		Mode:       r.Mode.Rules().Name,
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
	deals := 0
	for _, racer := range r.Racers {
		deals = max(deals, racer.Deals())
		game.Players = append(game.Players, resultOf(r, racer))
	}
	deck := r.Seed.Deck()
	game.Rows = slices.Collect(slices.Chunk(deck[:4*(1+deals)], 4))
	return game
}

func resultOf(r *room.Race, racer *room.Racer) Result {
	result := Result{
		Standing:  Standing{ID: racer.ID, Left: racer.Left(), Status: racer.Status, Time: racer.Time().Milliseconds(), Assisted: r.IsAssisted(racer)},
		Kind:      string(racer.Kind),
		Place:     racer.Place,
		StoppedAt: racer.StoppedAt.Milliseconds(),
		Moves:     make([]TimedMove, len(racer.Moves)),
	}
	for i, timed := range racer.Moves {
		result.Moves[i] = TimedMove{Move: timed.Move, At: timed.At.Milliseconds()}
	}
	return result
}
