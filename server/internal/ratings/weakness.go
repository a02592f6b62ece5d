package ratings

import (
	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/results"
)

// weaknessGames is how many of the latest games a weakness is found in.
const weaknessGames = 20

// Weakness is the kind of mistake that has cost a player most of late.
type Weakness struct {
	// Slip is coach.NoSlip if they made none.
	Slip coach.Slip
	// It was the costliest in Games of the latest OutOf. Latest is the newest of those.
	Games, OutOf int
	Latest       string
}

// WeaknessIn goes by the costliest kind in each rated game at a level, which is all that is kept.
func WeaknessIn(history results.History, level engine.Level) (worst Weakness) {
	var costs [slips]float64
	var kinds [slips]Weakness
	games := 0
	for _, played := range history {
		if n := noteOn(played); played.Level == level && n.bearing == rated && games < weaknessGames {
			kind := &kinds[n.grade.Slip]
			if kind.Games == 0 {
				kind.Slip, kind.Latest = n.grade.Slip, played.Game
			}
			costs[kind.Slip] += n.grade.SlipCost
			kind.Games++
			games++
		}
	}
	for slip, cost := range costs {
		if cost > costs[worst.Slip] {
			worst = kinds[slip]
		}
	}
	worst.OutOf = games
	return worst
}
