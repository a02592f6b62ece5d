package main

import (
	"math"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
)

// This is the simulation in small, so its margin is wider. It fails if the coach changes and the scale is left behind.
func TestAFewSimulatedPlayersAreRatedNearTheirBotsAndInOrder(t *testing.T) {
	t.Parallel()
	fields := simulate(engine.Easy, 4, 6)
	for i, bot := range room.BotStrengths {
		if rating := mean(fields[i].players, byRating); math.Abs(rating-float64(bot.Rating)) > 200 {
			t.Errorf("players as good as the %s bot are rated %.0f", bot.Name, rating)
		}
		if i > 0 && percentOrdered(fields[i-1].players, fields[i].players, byRating) < 95 {
			t.Errorf("%s: %v are not all above %v", bot.Name, fields[i].players, fields[i-1].players)
		}
	}
}

func TestNeverFillingASpaceAveragesUnder50(t *testing.T) {
	t.Parallel()
	for level := range engine.Easiest + 1 {
		if accuracy := meanAccuracy(playDeals(neverFilling, level, 0, 6)); accuracy >= 50 {
			t.Errorf("%v: %.1f", level, accuracy)
		}
	}
}
