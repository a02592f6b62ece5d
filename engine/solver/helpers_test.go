package solver

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/acesup/acesup/engine"
)

var allLevels = []engine.Level{engine.Hardest, engine.Hard, engine.Easy, engine.Easiest}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func numbered(deal int) engine.Seed { return must(engine.ParseSeed(strconv.Itoa(deal))) }

func parseMoves(text string) []engine.Move {
	var moves []engine.Move
	for word := range strings.FieldsSeq(text) {
		moves = append(moves, must(engine.ParseMove(word)))
	}
	return moves
}

// acesLast moves a deal's aces to the last row, where a win leaves them undealt.
func acesLast(deal int) engine.Seed {
	deck := numbered(deal).Deck()
	var others, aces []engine.Card
	for _, card := range deck {
		if isAce(card) {
			aces = append(aces, card)
		} else {
			others = append(others, card)
		}
	}
	return must(engine.ParseSeed(engine.Deck(append(others, aces...)).String()))
}

// endgame is a game part played, which shortens the search.
type endgame struct {
	name  string
	game  engine.Game
	deck  engine.Deck
	level engine.Level
}

// endgameOf plays a deal greedily until stock cards remain.
func endgameOf(seed engine.Seed, level engine.Level, stock int) endgame {
	game := engine.NewGame(seed, level)
	for game.Position().Stock() > stock {
		mustApply(&game, shortestProgress(game)[0])
	}
	name := fmt.Sprintf("deal %v at %v with %d in the stock", seed, level, stock)
	return endgame{name, game, seed.Deck(), level}
}

func (e endgame) search(budget int) *search {
	return newSearch(e.game.Position(), e.deck, e.level, budget)
}

// replay returns every position of a line, or nil if the engine refuses a move.
func replay(game engine.Game, line []engine.Move) []engine.Position {
	positions := []engine.Position{game.Position()}
	for _, move := range line {
		if game.Apply(move) != nil {
			return nil
		}
		positions = append(positions, game.Position())
	}
	return positions
}

func endsWith(positions []engine.Position, left int) bool {
	if positions == nil {
		return false
	}
	last := positions[len(positions)-1]
	return last.Left() == left && last.Status() != engine.Playing
}

// checkLine holds a result's moves to all that Result promises.
func checkLine(t *testing.T, name string, game engine.Game, result Result) {
	t.Helper()
	positions := replay(game, result.Moves)
	if !endsWith(positions, result.Left) {
		t.Fatalf("%s: %v does not legally end the game with %d left", name, result.Moves, result.Left)
	}
	for i, move := range result.Moves {
		if slices.Contains(positions[:i+1], positions[i+1]) {
			t.Errorf("%s: move %d of %v repeats a position", name, i+1, result.Moves)
		}
		if kindOf(move) == shift && endsWith(replay(game, result.Moves[i+1:]), result.Left) {
			t.Errorf("%s: move %d of %v can be dropped", name, i+1, result.Moves)
		}
		mustApply(&game, move)
	}
}
