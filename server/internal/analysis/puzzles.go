package analysis

import (
	"context"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/room"
)

// MissedPuzzles returns the rows in which a player missed a plan that was clearly best.
func (p *Pool) MissedPuzzles(ctx context.Context, game room.Terms, timed []room.TimedMove) (puzzles []coach.Puzzle, err error) {
	if busy := p.do(ctx, normal, func() { puzzles, err = coach.MissedPuzzles(game.Seed, game.Level, movesOf(timed)) }); busy != nil {
		return nil, busy
	}
	return puzzles, err
}

// DealPuzzles returns the puzzles in the coach's own game. The result is shared, and must not be changed.
func (p *Pool) DealPuzzles(ctx context.Context, seed engine.Seed, level engine.Level) ([]coach.Puzzle, error) {
	return shared(ctx, p, p.reviews.puzzles, keyOf(room.Terms{Seed: seed, Level: level}, nil), func() ([]coach.Puzzle, error) {
		return coach.DealPuzzles(seed, level), nil
	})
}

// JudgeAnswer runs the judging of an answer to a puzzle. Anyone can ask for one, so it does not go before a race's work.
func (p *Pool) JudgeAnswer(ctx context.Context, judge func()) error { return p.do(ctx, normal, judge) }
