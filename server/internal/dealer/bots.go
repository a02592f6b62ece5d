package dealer

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	race "github.com/acesup/acesup/server/internal/room"
)

// How long each strength usually takes over a discard.
var paces = map[coach.Strength]time.Duration{
	coach.Expert: 650 * time.Millisecond,
	coach.Club:   950 * time.Millisecond,
	coach.Novice: 1400 * time.Millisecond,
}

// BotGame plays a whole game at a person's pace: uneven, and slower over new cards and real choices.
func BotGame(seed engine.Seed, level engine.Level, name string) *race.Script {
	strength := map[string]coach.Strength{"expert": coach.Expert, "club": coach.Club, "novice": coach.Novice}[name]
	const lookingAtNewCards, choosing, unevenness = 0.9, 0.8, 0.35
	moves, _ := coach.Play(seed, level, coach.Style{Strength: strength, Salt: secretSalt()})
	script := &race.Script{}
	justDealt := true
	for _, move := range moves {
		effort := 1.0
		kind := move.String()[0]
		if justDealt {
			effort += lookingAtNewCards
		}
		if kind == 'm' || kind == 'p' {
			effort += choosing
		}
		script.StopsAt += time.Duration(float64(paces[strength]) * effort * math.Exp(unevenness*rand.NormFloat64()))
		script.Moves = append(script.Moves, race.TimedMove{Move: move, At: script.StopsAt})
		justDealt = kind == 'd'
	}
	return script
}
