package coach

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/acesup/acesup/engine"
)

// positionsOfGames plays several games of a level at once, mostly taking cards, as a room's racers do.
func positionsOfGames(level engine.Level, count int) (positions []engine.Position) {
	random, games := rand.New(rand.NewPCG(1, 2)), make([]engine.Game, count)
	for i := range games {
		seed, _ := engine.ParseSeed(strconv.Itoa(1 + i/2))
		games[i] = engine.NewGame(seed, level)
	}
	for range 70 {
		for i := range games {
			if legal := games[i].Position().AppendLegal(nil); len(legal) > 0 {
				_ = games[i].Apply(legal[max(random.IntN(len(legal)), random.IntN(2)*(len(legal)-1))])
				positions = append(positions, games[i].Position())
			}
		}
	}
	return positions
}

func TestAnAssessorsMemoryChangesNoChance(t *testing.T) {
	var assessor Assessor
	for level := range engine.Easiest + 1 {
		for _, p := range positionsOfGames(level, 4) {
			if got, want := assessor.Chance(p), Chance(p); got != want {
				t.Fatalf("%v %v: the chance is %v, want %v", level, p.Piles(), got, want)
			}
			if got, want := assessor.ChanceOnDealing(p), ChanceOnDealing(p); got != want {
				t.Fatalf("%v %v: the chance on dealing is %v, want %v", level, p.Piles(), got, want)
			}
		}
	}
}

func BenchmarkFollowingGames(b *testing.B) {
	for _, level := range []engine.Level{engine.Hardest, engine.Easy} {
		positions := positionsOfGames(level, 8)
		follow := func(chance func(engine.Position) float64) {
			for _, p := range positions {
				chance(p)
			}
		}
		b.Run(level.String()+"/afresh", func(b *testing.B) {
			for b.Loop() {
				follow(Chance)
			}
		})
		b.Run(level.String()+"/assessor", func(b *testing.B) {
			for b.Loop() {
				follow(new(Assessor).Chance)
			}
		})
	}
}
