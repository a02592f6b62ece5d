package coach

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func testSeed(number int) engine.Seed {
	return must(engine.ParseSeed(fmt.Sprint("coach test ", number)))
}

func parseMoves(text string) []engine.Move {
	var moves []engine.Move
	for word := range strings.FieldsSeq(text) {
		moves = append(moves, must(engine.ParseMove(word)))
	}
	return moves
}

var dealMove, undoMove = must(engine.ParseMove("d")), must(engine.ParseMove("u"))

func forLevels(t *testing.T, test func(t *testing.T, level engine.Level)) {
	for level := range engine.Easiest + 1 {
		t.Run(level.String(), func(t *testing.T) { test(t, level) })
	}
}

// positions returns the opening position and the one after each move.
func positions(t testing.TB, seed engine.Seed, level engine.Level, moves []engine.Move) []engine.Position {
	t.Helper()
	history := engine.NewHistory(seed, level, engine.UndoFreely)
	all := []engine.Position{history.Position()}
	for _, move := range moves {
		if err := history.Apply(move); err != nil {
			t.Fatalf("%v: %v", seed, err)
		}
		all = append(all, history.Position())
	}
	return all
}

// deckStarting returns a deck that begins with the given cards.
func deckStarting(first string) engine.Seed {
	cards := strings.Fields(first)
	for _, card := range testSeed(0).Deck() {
		if !slices.Contains(cards, card.String()) {
			cards = append(cards, card.String())
		}
	}
	return must(engine.ParseSeed(strings.Join(cards, " ")))
}

// alikeUpTo returns a deck with the same first rows, and the other cards shuffled.
func alikeUpTo(seed engine.Seed, rows int) engine.Seed {
	deck := seed.Deck()
	rest := deck[4*rows:]
	for deck == seed.Deck() {
		rand.New(rand.NewPCG(uint64(rows), 1)).Shuffle(len(rest), func(a, b int) { rest[a], rest[b] = rest[b], rest[a] })
	}
	return must(engine.ParseSeed(deck.String()))
}

// firstRows returns the moves made on the first rows, with the deal that ends the last of them.
func firstRows(moves []engine.Move, rows int) []engine.Move {
	for i, move := range moves {
		if move == dealMove {
			if rows--; rows == 0 {
				return moves[:i+1]
			}
		}
	}
	return moves
}

// wander plays up to limit random moves. weight says how likely each is, by its letter.
func wander(seed engine.Seed, level engine.Level, limit int, weight map[byte]int) []engine.Move {
	random := rand.New(rand.NewPCG(uint64(level), uint64(seed.Deck()[0])))
	history := engine.NewHistory(seed, level, engine.UndoFreely)
	var moves []engine.Move
	for len(moves) < limit {
		legal := history.Position().AppendLegal(nil)
		if history.Undoable() > 0 {
			legal = append(legal, undoMove)
		}
		var choices []engine.Move
		for _, move := range legal {
			choices = append(choices, slices.Repeat([]engine.Move{move}, weight[move.String()[0]])...)
		}
		if len(choices) == 0 {
			break
		}
		move := choices[random.IntN(len(choices))]
		if err := history.Apply(move); err != nil {
			panic(err)
		}
		moves = append(moves, move)
	}
	return moves
}

// Ways to wander.
var (
	careless  = map[byte]int{'x': 8, 'p': 8, 'm': 1, 'd': 2}
	hoarding  = map[byte]int{'x': 1, 'm': 1, 'd': 200}
	shuttling = map[byte]int{'x': 1, 'p': 1, 'm': 100, 'd': 1}
	undoing   = map[byte]int{'x': 3, 'p': 3, 'm': 1, 'd': 3, 'u': 5}
)
