package main

import (
	"fmt"
	"strings"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

type decile struct{ positions, said, won float64 }

// calibrationTable sets the win chances that the coach gave against how its games came out.
func calibrationTable(deals int) string {
	var levels [engine.Easiest + 1][10]decile
	for level := range engine.Easiest + 1 {
		for seed := range numbered(level, deals) {
			chances, result := chancesAfterEachDeal(seed, level)
			for _, chance := range chances {
				bin := &levels[level][min(int(chance*10), 9)]
				bin.positions++
				bin.said += chance
				bin.won += result
			}
		}
	}
	var text strings.Builder
	text.WriteString("| Chance | hardest | hard | easy | easiest |\n|---|---|---|---|---|\n")
	for tenth := range 10 {
		fmt.Fprintf(&text, "| %d to %d%% |", 10*tenth, 10*tenth+10)
		for level := range levels {
			bin := levels[level][tenth]
			percent := 100 / max(bin.positions, 1)
			fmt.Fprintf(&text, " %.1f / %.1f (%.0f) |", bin.said*percent, bin.won*percent, bin.positions)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// chancesAfterEachDeal plays a game at full strength, whose result is 1 for a win and otherwise 0.
// The last row is left out of the chances, since there they are exact and would flatter the table.
func chancesAfterEachDeal(seed engine.Seed, level engine.Level) (chances []float64, result float64) {
	game, planner := engine.NewGame(seed, level), plan.NewPlanner(level)
	for game.Position().Status() == engine.Playing {
		board := table.From(game.Position())
		best := planner.Best(&board)
		if board.Unseen != 0 {
			chances = append(chances, best.Outlook.Win)
		}
		for _, step := range best.Steps {
			check(game.Apply(step.Move()))
		}
	}
	if game.Position().Status() == engine.Won {
		result = 1
	}
	return chances, result
}
