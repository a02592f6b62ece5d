// Package review judges finished games on request, a few at a time.
package review

import (
	"context"
	"runtime"

	"github.com/acesup/acesup/engine/solver"

	"golang.org/x/sync/semaphore"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/fault"
	race "github.com/acesup/acesup/server/internal/room"
)

// At most about 200 ms, and enough to prove nearly every deal.
const solverBudget = 400_000

var errBusy = fault.New(fault.Unavailable, "many games are being reviewed just now: try again in a moment")

// Review is one racer's game as the API gives it.
type Review struct {
	coach.Report
	Hindsight Hindsight `json:"hindsight"`
}

// Hindsight is the fewest cards that could be left with the whole deck known. Unless it is
// exact, it is only the best that was found.
type Hindsight struct {
	Left  int  `json:"left"`
	Exact bool `json:"exact"`
}

// Desk is safe for concurrent use.
type Desk struct{ slots *semaphore.Weighted }

// NewDesk returns a desk that leaves at least half of the processors to live games.
func NewDesk() *Desk { return &Desk{semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2)))} }

// Review waits its turn for as long as the context allows.
func (d *Desk) Review(ctx context.Context, game *race.Race, racer *race.Racer) (Review, error) {
	if d.slots.Acquire(ctx, 1) != nil {
		return Review{}, errBusy
	}
	defer d.slots.Release(1)
	moves := make([]engine.Move, len(racer.Moves))
	for i, timed := range racer.Moves {
		moves[i] = timed.Move
	}
	report, err := coach.Review(ctx, game.Seed, game.Level, moves)
	if err != nil {
		return Review{}, orBusy(ctx, err)
	}
	hindsight, err := bestPossible(ctx, game)
	return Review{report, hindsight}, orBusy(ctx, err)
}

func orBusy(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return errBusy
	}
	return err
}

func bestPossible(ctx context.Context, game *race.Race) (Hindsight, error) {
	best := race.StartingCount
	for _, racer := range game.Racers {
		best = min(best, racer.Left())
	}
	if best == 0 || game.Winnable {
		return Hindsight{Exact: true}, nil
	}
	solved, err := solver.Solve(ctx, game.Seed, game.Level, solverBudget)
	return Hindsight{min(best, solved.Left), solved.Exact}, err
}
