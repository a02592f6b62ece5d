package solver

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
)

func TestCardLayout(t *testing.T) {
	for r, rankLetter := range "23456789TJQKA" {
		for suit, suitLetter := range "CDHS" {
			card := must(engine.ParseCard(string([]rune{rankLetter, suitLetter})))
			if int(card) != (r+2)*suitCount+suit || isAce(card) != (rankLetter == 'A') {
				t.Errorf("%v is number %d", card, card)
			}
		}
	}
}

func TestRulesAgreeWithTheEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, level := range allLevels {
		for deal := 1; deal <= 15; deal++ {
			walkAtRandom(t, random, numbered(deal), level)
		}
	}
}

// walkAtRandom plays one game on both sets of rules, and compares them after every move.
func walkAtRandom(t *testing.T, random *rand.Rand, seed engine.Seed, level engine.Level) {
	t.Helper()
	const mostMoves = 200
	game, deck := engine.NewGame(seed, level), seed.Deck()
	r := rules{level: level, piles: newPileTree()}
	table := r.layoutOf(game.Position())
	for moves := 0; moves < mostMoves && game.Position().Status() == engine.Playing; moves++ {
		position := game.Position()
		steps := r.appendSteps(nil, &table)
		if position.Stock() > 0 && !table.blocksDeal() {
			steps = append(steps, step{kind: deal})
		}
		if got, want := sortedMoves(steps), position.AppendLegal(nil); !slices.Equal(got, want) {
			t.Fatalf("%v at %v offers %v, want %v", position.Piles(), level, got, want)
		}
		next := steps[random.IntN(len(steps))]
		if next.kind == deal {
			r.dealRow(&table, row(deck[len(deck)-position.Stock():]))
		} else {
			r.apply(&table, next)
		}
		mustApply(&game, next.move())
		if table != r.layoutOf(game.Position()) {
			t.Fatalf("%v on %v at %v gives another layout than the engine's", next.move(), position.Piles(), level)
		}
	}
}

func sortedMoves(steps []step) []engine.Move {
	var moves []engine.Move
	for _, s := range steps {
		moves = append(moves, s.move())
	}
	slices.SortFunc(moves, func(a, b engine.Move) int { return strings.Compare(a.String(), b.String()) })
	return moves
}
