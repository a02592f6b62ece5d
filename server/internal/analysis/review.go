package analysis

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/engine/solver"
	"github.com/acesup/acesup/server/internal/recent"
	"github.com/acesup/acesup/server/internal/room"
)

// solverBudget takes at most about 200 ms, and is enough to prove nearly every deal.
const solverBudget = 400_000

// reviewsKept covers everyone at a full event. A usual review takes under 2 KB.
const reviewsKept = 512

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

// reviews holds the latest results. They are kept by the deal and the moves, so none names a player.
type reviews struct {
	played    *recent.Results[Review]
	hindsight *recent.Results[Hindsight]
	puzzles   *recent.Results[[]coach.Puzzle]
}

func newReviews() reviews {
	return reviews{recent.New[Review](reviewsKept), recent.New[Hindsight](reviewsKept), recent.New[[]coach.Puzzle](reviewsKept)}
}

// Review judges one player's moves, and waits its turn for as long as the context allows.
// fewestLeft is the best count that anyone in the game reached. The result is shared, and must not be changed.
func (p *Pool) Review(ctx context.Context, game room.Terms, play room.Play, fewestLeft int) (review Review, err error) {
	moves := movesOf(play.Moves)
	review, err = shared(ctx, p, p.reviews.played, keyOfPlay(game, play), func() (review Review, err error) {
		if review.Report, err = coach.Review(ctx, game.Seed, game.Level, moves); err == nil {
			review.Grade, err = p.grade(game, play)
		}
		return review, err
	})
	if err == nil {
		review.Hindsight, err = p.bestPossible(ctx, game, fewestLeft)
	}
	return review, err
}

func (p *Pool) bestPossible(ctx context.Context, game room.Terms, fewestLeft int) (Hindsight, error) {
	if fewestLeft == 0 || game.Winnable {
		return Hindsight{Exact: true}, nil
	}
	best, err := shared(ctx, p, p.reviews.hindsight, keyOf(game, nil), func() (Hindsight, error) {
		solved, err := solver.Solve(ctx, game.Seed, game.Level, solverBudget)
		return Hindsight{solved.Left, solved.Exact}, err
	})
	return Hindsight{min(fewestLeft, best.Left), best.Exact}, err
}

// shared does work in the pool, unless its result is kept. Those who wait for the same work hold no processor.
func shared[V any](ctx context.Context, p *Pool, kept *recent.Results[V], key string, work func() (V, error)) (V, error) {
	value, err := kept.Await(ctx, key, func() (value V, err error) {
		if busy := p.do(ctx, normal, func() { value, err = work() }); busy != nil {
			return value, busy
		}
		return value, err
	})
	if err != nil && ctx.Err() != nil {
		return value, errBusy
	}
	return value, err
}

func movesOf(timed []room.TimedMove) []engine.Move {
	moves := make([]engine.Move, len(timed))
	for i := range timed {
		moves[i] = timed[i].Move
	}
	return moves
}

func keyOf(game room.Terms, moves []engine.Move) string {
	hash := sha256.Sum256(fmt.Append(nil, game.Level, game.Seed.Deck(), moves))
	return string(hash[:])
}
