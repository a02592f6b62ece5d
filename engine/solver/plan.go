package solver

import (
	"math"

	"github.com/acesup/acesup/engine"
)

// plan says what one pass may leave out.
type plan struct {
	// width is the most states kept after each deal.
	width int
	// eager takes every discard at once, and does not branch on it.
	eager bool
}

const unlimited = math.MaxInt

// plansFor lists the passes to try, in order. The narrow ones find most wins cheaply and leave a good
// line in case the budget runs out. The last leaves nothing out, except at hardest, where a proof is quicker.
func plansFor(level engine.Level) []plan {
	if level == engine.Hardest {
		return []plan{{4, true}}
	}
	if eagerIsSafe(level) {
		return []plan{{4, true}, {64, true}, {unlimited, true}}
	}
	return []plan{
		{4, true}, {16, true}, {64, true}, {256, true}, {1024, true},
		{16, false}, {256, false}, {4096, false}, {unlimited, false},
	}
}

// eagerIsSafe reports whether taking every discard at once loses nothing. From easy on it can:
// a card hidden under an ace, or kept for a pair, may be worth more than its removal.
func eagerIsSafe(level engine.Level) bool { return level < engine.Easy }
