package main

import (
	"fmt"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
)

// saltTable shows how many of the deals that a salted coach wins are also won by the plain one.
func saltTable(deals int) string {
	text := "| Level | Salted wins | Also won without salt |\n|---|---|---|\n"
	for level := range engine.Easiest + 1 {
		var salt uint64
		var wins, shared float64
		for seed := range numbered(level, deals) {
			salt++
			if _, left := coach.Play(seed, level, coach.Style{Salt: salt}); left > 0 {
				continue
			}
			wins++
			if _, left := coach.Play(seed, level, coach.Style{}); left == 0 {
				shared++
			}
		}
		text += fmt.Sprintf("| %s | %.0f | %.1f%% |\n", level, wins, 100*shared/max(wins, 1))
	}
	return text
}
