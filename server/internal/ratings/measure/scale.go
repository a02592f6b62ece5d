package main

import (
	"fmt"
	"strings"

	"github.com/acesup/acesup/engine"
)

// scaleTable gives a level's line of the table in ../scale.go. Its deals are never the simulation's.
func scaleTable(level engine.Level, players, games int) string {
	var accuracies []string
	for _, strength := range strengths {
		played := playDeals(bot(strength), level, mostGames, players*games)
		weighted := mean(played, func(g game) float64 { return g.grade.Weight * float64(g.grade.Accuracy) })
		accuracies = append(accuracies, fmt.Sprintf("%.1f", weighted/mean(played, func(g game) float64 { return g.grade.Weight })))
	}
	name := strings.ToUpper(level.String()[:1]) + level.String()[1:]
	return fmt.Sprintf("engine.%s: {%s},\n", name, strings.Join(accuracies, ", "))
}

// extremesTable gives the mean accuracy of the best and the laziest play.
func extremesTable(level engine.Level, players, games int) string {
	return fmt.Sprintf("%v: the coach %.1f, never filling a space %.1f\n", level,
		meanAccuracy(playDeals(plainCoach, level, 0, players*games)), meanAccuracy(playDeals(neverFilling, level, 0, players*games)))
}
