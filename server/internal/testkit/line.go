package testkit

import (
	"slices"

	"github.com/acesup/acesup/engine"
)

// The deal that most tests race on. It opens QD QC KC 3C and can be won at hardest.
const (
	Seed     = "2"
	Settings = `{"level":"hardest","seed":"2","countdown":0}`
)

// WinningLine returns moves that win a deal, or nil. It takes every discard at once, as taps do.
func WinningLine(seed string, level engine.Level) []string {
	return searchWin(engine.NewGame(Must(engine.ParseSeed(seed)), level), map[engine.Position]bool{})
}

func searchWin(game engine.Game, seen map[engine.Position]bool) []string {
	position := game.Position()
	if position.Status() == engine.Won {
		return []string{}
	}
	if seen[position] {
		return nil
	}
	seen[position] = true
	moves := position.AppendLegal(nil)
	if first := slices.IndexFunc(moves, func(m engine.Move) bool { return m.String()[0] == 'x' }); first >= 0 {
		moves = moves[first : first+1]
	}
	for _, move := range moves {
		next := game
		if next.Apply(move) == nil {
			if rest := searchWin(next, seen); rest != nil {
				return append([]string{move.String()}, rest...)
			}
		}
	}
	return nil
}

// After returns the position that moves lead to.
func After(seed string, level engine.Level, moves []string) engine.Position {
	history := engine.NewHistory(Must(engine.ParseSeed(seed)), level, engine.UndoFreely)
	for _, move := range moves {
		if err := history.Apply(Must(engine.ParseMove(move))); err != nil {
			panic(err)
		}
	}
	return history.Position()
}
