// Package solver finds the fewest cards that a deal can be played down to when the whole
// deck is known, and a line that gets there.
//
// It is pure: the same arguments give the same result, with no I/O, clock or randomness.
package solver

import (
	"context"
	"errors"
	"math"

	"github.com/acesup/acesup/engine"
)

const (
	defaultBudget = 5_000_000
	// largestBudget keeps the places of states within 32 bits.
	largestBudget = math.MaxInt32
)

// Result is the best play found for a deal.
type Result struct {
	// Left is the number of cards that Moves leaves, 0 for a win.
	Left int
	// Exact says that no line leaves fewer. Otherwise the budget ran out, and one might.
	Exact bool
	// Moves is a legal line from the opening to the end of the game, without idle moves.
	Moves []engine.Move
}

// Solve searches a deal with the whole deck known. It is safe for concurrent use, and the
// only error is that of ctx.
//
// The budget is the most states to store, and bounds both time and memory: a state costs up
// to about half a microsecond and 100 bytes. So 400,000 takes roughly 200 ms at worst, and
// still proves nearly every deal. A budget of 0 or less means five million.
func Solve(ctx context.Context, seed engine.Seed, level engine.Level, budget int) (Result, error) {
	if budget <= 0 {
		budget = defaultBudget
	}
	return solveFrom(ctx, engine.NewGame(seed, level), seed.Deck(), level, min(budget, largestBudget))
}

func solveFrom(ctx context.Context, game engine.Game, deck engine.Deck, level engine.Level, budget int) (Result, error) {
	s := newSearch(game.Position(), deck, level, budget)
	best, err := s.widen(ctx)
	if err == nil && !best.Exact && level == engine.Hardest {
		best, err = s.settle(ctx, game.Position(), deck, best)
	}
	if err != nil {
		return Result{}, err
	}
	if best.Left == unlimited {
		best = playGreedily(game)
	}
	best.Moves = dropIdleShifts(game, best.Moves)
	return best, nil
}

// widen makes ever wider passes until one wins, one leaves nothing out, or the budget is spent.
// Left is unlimited if not even the first pass could finish.
func (s *search) widen(ctx context.Context) (Result, error) {
	best := Result{Left: unlimited}
	for _, next := range plansFor(s.level) {
		end, err := s.pass(ctx, next, best.Left)
		if errors.Is(err, errBudgetSpent) {
			break
		}
		if err != nil {
			return Result{}, err
		}
		if end.left < best.Left {
			best.Left, best.Moves = end.left, s.lineOf(s.choicesTo(end))
		}
		if best.Left == 0 || s.leftNothingOut() {
			best.Exact = true
			break
		}
	}
	return best, nil
}

// settle spends the rest of the budget on proving the best result of an eager pass at hardest, or on beating it.
func (s *search) settle(ctx context.Context, start engine.Position, deck engine.Deck, best Result) (Result, error) {
	left, choices, err := prove(ctx, start, deck, best.Left, s.store.budget)
	if err != nil && !errors.Is(err, errBudgetSpent) {
		return Result{}, err
	}
	if left < best.Left {
		best.Left, best.Moves = left, s.lineOf(choices)
	}
	best.Exact = err == nil
	return best, nil
}
