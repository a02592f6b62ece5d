package web

import (
	"context"
	"slices"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

const (
	// coachPatience is how long the rest of a result may be kept waiting for the grade and the advice.
	coachPatience = 3 * time.Second
	// leastChance is the smallest chance, or loss of one, that is worth telling of.
	leastChance = 0.01
)

// adviceFor picks the most useful thing from the review of a game that was not cleared. It rests only on what the
// player saw. It is nil if the coach is busy, or if the only faults are in moves that a retried game began with.
func adviceFor(ctx context.Context, pool *analysis.Pool, game *results.Game, player results.Player) *views.Advice {
	// A best count of 0 spares the search of the whole deck, whose result is not used.
	review, err := pool.Review(ctx, game.Terms, player.Play, 0)
	if err != nil {
		return nil
	}
	var choice coach.Choice
	costliest := slices.IndexFunc(review.Choices, func(choice coach.Choice) bool { return player.Moves[choice.Index].At > 0 })
	if costliest >= 0 {
		choice = review.Choices[costliest]
	}
	advice := &views.Advice{Retry: &views.Retry{Game: game.ID, Player: player.ID}}
	switch givenUp := review.Chances[len(player.Moves)]; {
	case givenUp >= max(leastChance, choice.Cost):
		advice.Retry.N, advice.RanOutOfTime = len(player.Moves), player.Status == room.Timeout
	case costliest >= 0:
		advice.Retry.N = choice.Index
		advice.Choice = &views.Choice{Played: choice.Played.String(), Better: choice.Better.String(), Reason: choice.Reason, Cost: choice.Cost, Cards: choice.Cards}
	case len(review.Choices) > 0:
		return nil
	default:
		advice.Row = unluckiestRow(review.Rows)
		return advice
	}
	advice.Chance = review.Chances[advice.Retry.N]
	advice.Row, advice.Tops = tableAfter(game, player.LineUpTo(advice.Retry.N))
	return advice
}

// unluckiestRow counts from 1, and is 0 if no deal took much away.
func unluckiestRow(rows []coach.Row) (unluckiest int) {
	worst := -leastChance
	for i, row := range rows {
		if row.Luck < worst {
			unluckiest, worst = i+1, row.Luck
		}
	}
	return unluckiest
}

func tableAfter(game *results.Game, line []engine.Move) (row int, tops [4]string) {
	table := engine.NewGame(game.Seed, game.Level)
	for _, move := range line {
		// The review has played these moves already, so they are legal.
		_ = table.Apply(move)
	}
	for i, pile := range table.Position().Piles() {
		if len(pile) > 0 {
			tops[i] = pile[len(pile)-1].String()
		}
	}
	return room.Rows - table.Position().Stock()/room.RowSize, tops
}
