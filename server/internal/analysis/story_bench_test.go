package analysis

import (
	"math/rand/v2"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
)

// Racers who move at random share few positions, so this is about the most that a story can cost.
func BenchmarkTheStoryOfAFullRace(b *testing.B) {
	for _, level := range []engine.Level{engine.Hardest, engine.Easy, engine.Easiest} {
		seed, _ := engine.ParseSeed("2")
		random, plays := rand.New(rand.NewPCG(1, 1)), make([]room.Play, room.MaxSeats)
		for i := range plays {
			for game := engine.NewHistory(seed, level, engine.UndoFreely); game.Position().Status() == engine.Playing; {
				legal := game.Position().AppendLegal(nil)
				move := legal[random.IntN(len(legal))]
				_ = game.Apply(move)
				plays[i].Moves = append(plays[i].Moves, room.TimedMove{Move: move})
			}
		}
		b.Run(level.String(), func(b *testing.B) {
			for b.Loop() {
				NewPool().LostOn(room.Terms{Seed: seed, Level: level}, plays)
			}
		})
	}
}
