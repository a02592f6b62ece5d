package coach

import (
	"slices"
	"sync"
	"testing"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

var styles = []Style{{}, {Salt: 7}, {Strength: Club}, {Strength: Club, Salt: 8}, {Strength: Novice, Salt: 9}}

func TestDecksAlikeUpToARowArePlayedAlikeUpToIt(t *testing.T) {
	forLevels(t, func(t *testing.T, level engine.Level) {
		for rows := 1; rows <= 12; rows++ {
			for _, style := range []Style{{}, styles[1+rows%4]} {
				seed := testSeed(rows)
				one, _ := Play(seed, level, style)
				other, _ := Play(alikeUpTo(seed, rows), level, style)
				if one, other = firstRows(one, rows), firstRows(other, rows); !slices.Equal(one, other) {
					t.Errorf("%+v on %d rows played %v and %v", style, rows, one, other)
				}
			}
		}
	})
}

func TestGamesAreLegalWholeAndNeverRepeatABoard(t *testing.T) {
	forLevels(t, func(t *testing.T, level engine.Level) {
		for number := range 20 {
			seed, style := testSeed(number), styles[number%len(styles)]
			moves, left := Play(seed, level, style)
			line := positions(t, seed, level, moves)
			if last := line[len(moves)]; last.Status() == engine.Playing || last.Left() != left {
				t.Errorf("%v, %+v: %s with %d left, and Play said %d", seed, style, last.Status(), last.Left(), left)
			}
			seen := map[uint64]bool{}
			for _, p := range line {
				board := table.From(p)
				seen[board.Key()] = true
			}
			if len(seen) != len(line) {
				t.Errorf("%v, %+v: shuttles in %v", seed, style, moves)
			}
		}
	})
}

func TestStrengthsAreOrderedAndTheExpertWins(t *testing.T) {
	games := [...]int{250, 150, 50, 30}
	// About half of the usual wins at the hard levels, and well over the club player's at the easy ones.
	leastWins := [...]int{4, 6, 39, 26}
	forLevels(t, func(t *testing.T, level engine.Level) {
		var wins, cards [Novice + 1]int
		for strength := range Novice + 1 {
			for number := range games[level] {
				_, left := Play(testSeed(number), level, Style{Strength: strength})
				cards[strength] += left
				if left == 0 {
					wins[strength]++
				}
			}
		}
		if wins[Expert] < leastWins[level] || wins[Expert] <= wins[Novice] {
			t.Errorf("wins in %d games: %v", games[level], wins)
		}
		if cards[Expert] >= cards[Club] || cards[Club] >= cards[Novice] {
			t.Errorf("cards left in %d games: %v", games[level], cards)
		}
	})
}

func TestSaltVariesTheGameAndRepeatsIt(t *testing.T) {
	forLevels(t, func(t *testing.T, level engine.Level) {
		const games = 6
		varied := 0
		for number := range games {
			plain, _ := Play(testSeed(number), level, Style{})
			var salted [2][]engine.Move
			var players sync.WaitGroup
			for i := range salted {
				players.Go(func() { salted[i], _ = Play(testSeed(number), level, Style{Salt: 1}) })
			}
			players.Wait()
			if !slices.Equal(salted[0], salted[1]) {
				t.Errorf("one salt played %v and %v", salted[0], salted[1])
			}
			if !slices.Equal(plain, salted[0]) {
				varied++
			}
		}
		if varied < 2 {
			t.Errorf("salt changed %d games of %d", varied, games)
		}
	})
}
