package analysis

import (
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
)

// storiesKept is how many games' answers a pool remembers. Each is 13 numbers.
const storiesKept = 256

// LostOn counts, for each row, the people who lost the deal on it. That is the row over which their
// chance to clear fell furthest, from the end of the row before to the end of that one. Someone who
// stopped with at least half of the best chance that they ever had lost it on no row.
//
// It is worked out once for a game, one position at a time, so that other work gets its turns.
func (p *Pool) LostOn(game room.Terms, plays []room.Play) [room.Rows]int {
	counts, _ := p.stories.Get(game.ID, func() (counts [room.Rows]int, _ error) {
		// Racers on one deal often reach the same position.
		known := map[engine.Position]float64{}
		for _, play := range plays {
			if play.Kind != "" || play.Status == room.Won {
				continue
			}
			var chances []float64
			for _, position := range checkpoints(game, play) {
				if _, isKnown := known[position]; !isKnown {
					known[position] = p.chance(position, noRest)
				}
				chances = append(chances, known[position])
			}
			if row, isLost := furthestFall(chances); isLost {
				counts[row]++
			}
		}
		return counts, nil
	})
	return counts
}

// checkpoints returns the opening position, and then the last one on each row that the racer reached.
func checkpoints(game room.Terms, play room.Play) []engine.Position {
	history := engine.NewHistory(game.Seed, game.Level, engine.UndoFreely)
	positions := []engine.Position{history.Position(), history.Position()}
	for _, timed := range play.Moves {
		// The moves of a stored game are legal.
		_ = history.Apply(timed.Move)
		row := room.Rows - history.Position().Stock()/room.RowSize
		positions = append(positions[:row], history.Position())
	}
	return positions
}

// furthestFall takes the chances at the checkpoints, and counts rows from 0.
func furthestFall(chances []float64) (row int, isLost bool) {
	for i := range len(chances) - 1 {
		if chances[i]-chances[i+1] > chances[row]-chances[row+1] {
			row = i
		}
	}
	return row, chances[len(chances)-1] < slices.Max(chances)/2
}
