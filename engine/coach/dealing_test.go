package coach_test

import (
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
)

func TestDealingTooSoonHasALowerChanceThanPlayingOn(t *testing.T) {
	seed, _ := engine.ParseSeed("2")
	history := engine.NewHistory(seed, engine.Easy, engine.UndoFreely)
	deal, _ := engine.ParseMove("d")
	// This player takes plain discards and nothing else.
	mostLost := 0.0
	for history.Position().Stock() > 0 {
		position := history.Position()
		if history.Apply(deal) == nil {
			mostLost = max(mostLost, coach.Chance(position)-coach.ChanceOnDealing(position))
			continue
		}
		for _, move := range position.AppendLegal(nil) {
			if move.String()[0] == 'x' && history.Apply(move) == nil {
				break
			}
		}
	}
	if mostLost < 0.1 {
		t.Errorf("never filling a space cost at most %v in a row", mostLost)
	}
	if last := history.Position(); coach.ChanceOnDealing(last) != coach.Chance(last) {
		t.Error("the chances differ with no stock")
	}
}
