package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/acesup/acesup/engine"
)

const resigned = "resigned"

var (
	deal, _ = engine.ParseMove("d")
	undo, _ = engine.ParseMove("u")
)

// step is one thing that a racer does, and the board that must follow.
type step struct {
	// move is the zero Move in a script's first step, which is the deal, and in a resignation.
	move engine.Move
	// due counts from the start of the run.
	due      time.Duration
	n        int
	position engine.Position
	undoable int
	status   string
}

func (s step) request(race int) []byte {
	if s.status == resigned {
		return fmt.Appendf(nil, `{"type":"resign","race":%d}`, race)
	}
	return fmt.Appendf(nil, `{"type":"move","race":%d,"n":%d,"move":"%s"}`, race, s.n, s.move)
}

func (s step) shows(player standing) bool {
	const rows, rowSize = 13, 4
	return s.position.Left() == player.Left && rows-s.position.Stock()/rowSize == player.Row && s.status == player.Status
}

// script is one racer's whole game, fixed beforehand so that no move waits for an answer.
type script []step

// newScript fills the duration with legal moves.
func newScript(seed engine.Seed, level engine.Level, duration time.Duration, random *rand.Rand) script {
	return scriptOf(seed, level, fitted(casualGame(seed, level, random), movesIn(duration), random), random)
}

// newDirectScript undoes nothing, so it may end early, and a standing tells how far it has got.
func newDirectScript(seed engine.Seed, level engine.Level, duration time.Duration, random *rand.Rand) script {
	moves := casualGame(seed, level, random)
	return scriptOf(seed, level, moves[:min(len(moves), movesIn(duration))], random)
}

// movesIn leaves the last interval for resigning.
func movesIn(duration time.Duration) int { return int(duration/moveInterval) - 1 }

// scriptOf makes each move at a random moment of its interval, and then resigns a game that has not ended.
func scriptOf(seed engine.Seed, level engine.Level, moves []engine.Move, random *rand.Rand) script {
	history := engine.NewHistory(seed, level, engine.UndoToDeal)
	steps := script{{position: history.Position(), status: string(engine.Playing)}}
	nextDue := func() time.Duration {
		return time.Duration(len(steps)-1)*moveInterval + time.Duration(random.Int64N(int64(moveInterval)))
	}
	for _, move := range moves {
		if err := history.Apply(move); err != nil {
			panic("loadtest: a scripted move is illegal: " + err.Error())
		}
		position := history.Position()
		steps = append(steps, step{move, nextDue(), len(steps), position, history.Undoable(), string(position.Status())})
	}
	if last := steps[len(steps)-1]; last.status == string(engine.Playing) {
		steps = append(steps, step{due: nextDue(), n: last.n, position: last.position, status: resigned})
	}
	return steps
}

// casualGame takes a card whenever it can, and otherwise makes any legal move.
func casualGame(seed engine.Seed, level engine.Level, random *rand.Rand) (moves []engine.Move) {
	// Aces can be moved about for ever at the easier levels.
	const longest = 200
	game := engine.NewGame(seed, level)
	for game.Position().Status() == engine.Playing && len(moves) < longest {
		legal := game.Position().AppendLegal(nil)
		choice := slices.IndexFunc(legal, func(move engine.Move) bool {
			trial := game
			return trial.Apply(move) == nil && trial.Position().Left() < game.Position().Left()
		})
		if choice < 0 {
			choice = random.IntN(len(legal))
		}
		_ = game.Apply(legal[choice])
		moves = append(moves, legal[choice])
	}
	return moves
}

// fitted cuts a game to count moves, or stretches it with moves that are undone and made again.
func fitted(moves []engine.Move, count int, random *rand.Rand) []engine.Move {
	for len(moves) < count {
		if i := random.IntN(len(moves) - 1); moves[i] != deal && moves[i] != undo {
			moves = slices.Insert(moves, i, moves[i], undo)
		}
	}
	return moves[:count]
}

func (s script) last() int { return len(s) - 1 }

// changesStanding is changesCount for rivals who are also shown the row.
func (s script) changesStanding(i int) bool { return s.changesCount(i) || s[i].move == deal }

// changesCount reports whether step i is news to rivals.
func (s script) changesCount(i int) bool {
	return i > 0 && (s[i].position.Left() != s[i-1].position.Left() || s[i].status != s[i-1].status)
}
