package analysis

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/room"
)

// bots holds how well each bot plays, and how long it usually takes over a discard.
var bots = map[string]struct {
	strength coach.Strength
	pace     time.Duration
}{
	"expert": {coach.Expert, 650 * time.Millisecond},
	"club":   {coach.Club, 950 * time.Millisecond},
	"novice": {coach.Novice, 1400 * time.Millisecond},
}

// BotGame plays a whole game at a person's pace: uneven, and slower over new cards and real choices.
func (p *Pool) BotGame(ctx context.Context, seed engine.Seed, level engine.Level, strength string) (*room.Script, error) {
	const lookingAtNewCards, choosing, unevenness = 0.9, 0.8, 0.35
	bot := bots[strength]
	var moves []engine.Move
	err := p.do(ctx, urgent, func() { moves, _ = coach.Play(seed, level, coach.Style{Strength: bot.strength, Salt: secretSalt()}) })
	script := &room.Script{}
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
		script.StopsAt += time.Duration(float64(bot.pace) * effort * math.Exp(unevenness*rand.NormFloat64()))
		script.Moves = append(script.Moves, room.TimedMove{Move: move, At: script.StopsAt})
		justDealt = kind == 'd'
	}
	return script, err
}
