package coach

import (
	"fmt"
	"slices"

	"github.com/acesup/acesup/engine"
)

// These searches use the engine's rules and nothing of the coach's, so they can check it.

// waysToEndTheRow returns a shortest line to each board on which the row can end, whatever the order of its
// piles. It looks at no more boards than the limit.
func waysToEndTheRow(start engine.Game, limit int) (ways [][]engine.Move) {
	type branch struct {
		game engine.Game
		line []engine.Move
	}
	key := func(game *engine.Game) string {
		piles := game.Position().Piles()
		slices.SortFunc(piles[:], slices.Compare)
		return fmt.Sprintf("%x", piles)
	}
	branches, seen := []branch{{game: start}}, map[string]bool{key(&start): true}
	for i := 0; i < min(len(branches), limit); i++ {
		here := branches[i]
		legal := here.game.Position().AppendLegal(nil)
		if len(legal) == 0 || legal[0] == dealMove {
			ways = append(ways, here.line)
		}
		for _, move := range legal {
			if next := here.game; move != dealMove && next.Apply(move) == nil && !seen[key(&next)] {
				seen[key(&next)] = true
				branches = append(branches, branch{next, append(slices.Clip(here.line), move)})
			}
		}
	}
	return ways
}

// winsOnLastDeal counts the orders of the last four cards on which dealing after the moves can be won.
func winsOnLastDeal(seed engine.Seed, level engine.Level, moves []engine.Move) (wins int) {
	for order := range 24 {
		deck := seed.Deck()
		for last, digits := deck[48:], order; len(last) > 1; last, digits = last[1:], digits/len(last) {
			last[0], last[digits%len(last)] = last[digits%len(last)], last[0]
		}
		history := engine.NewHistory(must(engine.ParseSeed(deck.String())), level, engine.UndoFreely)
		for _, move := range append(slices.Clip(moves), dealMove) {
			if err := history.Apply(move); err != nil {
				panic(err)
			}
		}
		if canWin(history, map[engine.Position]bool{}) {
			wins++
		}
	}
	return wins
}

func canWin(history *engine.History, seen map[engine.Position]bool) bool {
	position := history.Position()
	if position.Left() == 0 || seen[position] {
		return position.Left() == 0
	}
	seen[position] = true
	// Removals come last in the list, and are the likeliest to win.
	for _, move := range slices.Backward(position.AppendLegal(nil)) {
		if history.Apply(move) == nil && canWin(history, seen) {
			return true
		}
		_ = history.Apply(undoMove)
	}
	return false
}
