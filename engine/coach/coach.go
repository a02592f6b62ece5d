// Package coach plays Aces Up without seeing the stock. It gives win chances and hints, plays whole
// games at three strengths, and reviews a played game for luck and skill.
//
// Every decision is made from an engine.Position, which knows which cards are unseen but not their order.
// The package is pure, with no I/O, clock or randomness of its own, and is safe for concurrent use.
package coach

import (
	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// Chance returns the chance that the coach wins from here if the unseen cards are shuffled at random.
// It is 1 for a won game and 0 for a stuck one, and exact once the stock is empty.
func Chance(p engine.Position) float64 {
	board := table.From(p)
	return plan.NewPlanner(p.Level()).Outlook(&board).Win
}

// ChanceOnDealing is Chance for a player who deals now, whatever else could be done first.
// With an empty stock it is Chance.
func ChanceOnDealing(p engine.Position) float64 {
	if p.Stock() == 0 {
		return Chance(p)
	}
	board := table.From(p)
	return plan.NewPlanner(p.Level()).Dealing(&board).Win
}

// Advice is a move, with its reason in a few plain words for a player.
type Advice struct {
	Move   engine.Move `json:"move"`
	Reason string      `json:"reason"`
}

// Hint returns the best move, or false if the game is over. When a win is out of reach it plays for
// the fewest cards left. Following every hint gives the same game as Play at full strength.
func Hint(p engine.Position) (Advice, bool) {
	if p.Status() != engine.Playing {
		return Advice{}, false
	}
	board := table.From(p)
	return advise(&board, plan.NewPlanner(p.Level()).Best(&board)), true
}

func advise(board *table.Board, best plan.Plan) Advice {
	return Advice{best.Steps[0].Move(), explain(board, best.Steps)}
}
