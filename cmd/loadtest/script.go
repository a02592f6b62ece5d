package main

import (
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

// script is one racer's whole game, fixed beforehand so that no move waits for an answer.
type script []step

// newScript fills the duration with legal moves, each at a random moment of its interval.
// A game that has not ended by the last interval is resigned in it.
func newScript(seed engine.Seed, level engine.Level, duration time.Duration, random *rand.Rand) script {
	history := engine.NewHistory(seed, level, engine.UndoToDeal)
	steps := script{{position: history.Position(), status: string(engine.Playing)}}
	nextDue := func() time.Duration {
		return time.Duration(len(steps)-1)*moveInterval + time.Duration(random.Int64N(int64(moveInterval)))
	}
	count := int(duration/moveInterval) - 1
	for _, move := range fitted(casualGame(seed, level, random), count, random) {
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

// changesCount reports whether step i is news to rivals.
func (s script) changesCount(i int) bool {
	return i > 0 && (s[i].position.Left() != s[i-1].position.Left() || s[i].status != s[i-1].status)
}
