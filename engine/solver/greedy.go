package solver

import (
	"slices"

	"github.com/acesup/acesup/engine"
)

// playGreedily ends the game without a search, so that even the smallest budget has a line to give.
func playGreedily(game engine.Game) Result {
	var line []engine.Move
	for game.Position().Status() == engine.Playing {
		for _, move := range shortestProgress(game) {
			mustApply(&game, move)
			line = append(line, move)
		}
	}
	left := game.Position().Left()
	return Result{Left: left, Exact: left == 0, Moves: line}
}

// shortestProgress returns a removal, or else the deal, or else the fewest shifts that lead to a
// removal. A game still being played always has one of the three.
func shortestProgress(game engine.Game) []engine.Move {
	type route struct {
		game   engine.Game
		shifts []engine.Move
	}
	seen := map[engine.Position]bool{game.Position(): true}
	for queue := []route{{game: game}}; ; queue = queue[1:] {
		here := queue[0]
		legal := here.game.Position().AppendLegal(nil)
		// Sorted by notation, the deal comes first and removals last.
		for _, move := range slices.Backward(legal) {
			if kindOf(move) != shift {
				return append(here.shifts, move)
			}
		}
		for _, move := range legal {
			there := route{here.game, append(slices.Clone(here.shifts), move)}
			mustApply(&there.game, move)
			if position := there.game.Position(); !seen[position] {
				seen[position] = true
				queue = append(queue, there)
			}
		}
	}
}
