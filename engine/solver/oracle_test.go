package solver

import "github.com/acesup/acesup/engine"

// oracle is the plain exhaustive search that the solver is checked and timed against.
// It knows the rules only through the engine, and prunes nothing but repeats.
type oracle struct {
	seen map[engine.Position]bool
	best int
}

func fewestLeft(game engine.Game) int {
	search := oracle{seen: map[engine.Position]bool{}, best: game.Position().Left()}
	search.explore(game)
	return search.best
}

func (o *oracle) explore(game engine.Game) {
	position := game.Position()
	if o.best == 0 || o.seen[position] {
		return
	}
	o.seen[position] = true
	o.best = min(o.best, position.Left())
	var room [16]engine.Move
	legal := position.AppendLegal(room[:0])
	// Removals sort last, and trying them first finds a win sooner.
	for i := len(legal) - 1; i >= 0; i-- {
		next := game
		mustApply(&next, legal[i])
		o.explore(next)
	}
}
