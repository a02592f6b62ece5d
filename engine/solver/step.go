package solver

import "github.com/acesup/acesup/engine"

// step is a move whose parts can be read, which those of an engine.Move cannot.
type step struct {
	kind stepKind
	// from and to count piles from 0. A pair keeps its lower pile in from.
	from, to uint8
}

// stepKind is the letter that begins a move's notation.
type stepKind byte

const (
	deal    stepKind = 'd'
	shift   stepKind = 'm'
	pair    stepKind = 'p'
	discard stepKind = 'x'
)

func kindOf(move engine.Move) stepKind { return stepKind(move.String()[0]) }

func (s step) move() engine.Move {
	notation := []byte{byte(s.kind), '1' + s.from, '1' + s.to}
	switch s.kind {
	case deal:
		notation = notation[:1]
	case discard:
		notation = notation[:2]
	}
	move, err := engine.ParseMove(string(notation))
	if err != nil {
		panic("solver: " + err.Error())
	}
	return move
}
