package analysis

import (
	"context"

	"github.com/acesup/acesup/engine/solver"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/room"
)

// solverBudget takes at most about 200 ms, and is enough to prove nearly every deal.
const solverBudget = 400_000

// Review is one racer's game as the API gives it.
type Review struct {
	coach.Report
	coach.Grade
	Hindsight Hindsight `json:"hindsight"`
}

// Hindsight is the fewest cards that could be left with the whole deck known. Unless it is
// exact, it is only the best that was found.
type Hindsight struct {
	Left  int  `json:"left"`
	Exact bool `json:"exact"`
}

// Review judges one player's moves, and waits its turn for as long as the context allows.
// fewestLeft is the best count that anyone in the game reached.
func (p *Pool) Review(ctx context.Context, game room.Terms, timed []room.TimedMove, fewestLeft int) (review Review, err error) {
	moves := make([]engine.Move, len(timed))
	for i := range timed {
		moves[i] = timed[i].Move
	}
	// Whatever makes waiting fail also ends the context.
	_ = p.do(ctx, normal, func() {
		review.Report, err = coach.Review(ctx, game.Seed, game.Level, moves)
		if err == nil {
			review.Hindsight, err = bestPossible(ctx, game, fewestLeft)
		}
	})
	if err == nil {
		review.Grade, err = p.Grade(ctx, game, timed)
	}
	if ctx.Err() != nil {
		return review, errBusy
	}
	return review, err
}

func bestPossible(ctx context.Context, game room.Terms, fewestLeft int) (Hindsight, error) {
	if fewestLeft == 0 || game.Winnable {
		return Hindsight{Exact: true}, nil
	}
	solved, err := solver.Solve(ctx, game.Seed, game.Level, solverBudget)
	return Hindsight{min(fewestLeft, solved.Left), solved.Exact}, err
}
