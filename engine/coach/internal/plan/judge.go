package plan

import (
	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/network"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

const (
	lastRowShortlist = 6
	// Pairs make the last row harder for the network to foresee, so more boards are tried there.
	lastRowShortlistWithPairs = 24
	sampledShortlist          = 3
	// The next row is sampled when no more than sampledRows are to come and the win chance is above leastHope.
	sampledRows = 6
	leastHope   = 0.01
)

// shortlistSize returns how many of a row's boards get a look-ahead.
// Where aces move, each imagined row takes too long to search for a sample to be worth its time.
func shortlistSize(board *table.Board) int {
	switch rows := board.RowsToCome(); {
	case rows == 1 && board.Level >= engine.Easiest:
		return lastRowShortlistWithPairs
	case rows == 1:
		return lastRowShortlist
	case rows <= sampledRows && board.Level < engine.Easy:
		return sampledShortlist
	}
	return 0
}

// A judge gives the outlook of dealing on a board. Its answers depend on the board's key alone.
type judge struct {
	evaluator        network.Evaluator
	glanced, studied map[uint64]network.Outlook
	endgame          table.Endgame
	reach            table.Reach
}

func newJudge(level engine.Level) judge {
	return judge{
		evaluator: network.Evaluator{Network: network.Trained(level)},
		glanced:   map[uint64]network.Outlook{},
		studied:   map[uint64]network.Outlook{},
	}
}

// glance asks the network.
func (j *judge) glance(board *table.Board) network.Outlook {
	outlook, ok := j.glanced[board.Key()]
	if !ok {
		// Sums of floats depend on their order, so the piles must come in a standard one.
		sorted := board.Sorted()
		outlook = j.evaluator.Judge(&sorted)
		j.glanced[board.Key()] = outlook
	}
	return outlook
}

// study looks ahead where that pays, and otherwise asks the network.
func (j *judge) study(board *table.Board) network.Outlook {
	outlook, ok := j.studied[board.Key()]
	switch {
	case ok:
		return outlook
	case board.Crowded():
		return j.glance(board)
	case board.RowsToCome() == 1:
		outlook = j.tryEveryLastRow(board)
	case shortlistSize(board) > 0 && j.glance(board).Win > leastHope:
		outlook = j.sampleNextRow(board.Sorted())
	default:
		return j.glance(board)
	}
	j.studied[board.Key()] = outlook
	return outlook
}
