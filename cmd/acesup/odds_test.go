package main

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestOddsCountsTheCoachsWins(t *testing.T) {
	wins := strings.Count(output(t, strings.Fields("coach --level easy 1 2 3 4 5 6 7 8")...), ": won")
	got := output(t, "odds", "--level", "easy", "--deals", "8")
	for _, want := range []string{fmt.Sprintf("expert  won %d, ", wins), "club ", "novice ", "95% interval", "ms a game"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from %q", want, got)
		}
	}
}

func TestOddsIntervalIsWilsons(t *testing.T) {
	for _, test := range []struct{ wins, games, low, high float64 }{
		{50, 100, 0.4038, 0.5962},
		{0, 10, 0, 0.2775},
		{10, 10, 0.7225, 1},
	} {
		low, high := oddsResult{wins: test.wins, games: test.games}.interval()
		if math.Abs(low-test.low) > 1e-4 || math.Abs(high-test.high) > 1e-4 {
			t.Errorf("%+v: got %v to %v", test, low, high)
		}
	}
}
