package engine

import (
	"fmt"
	"strings"
)

// Move is one step of a game. Moves are comparable; the zero value is never legal.
type Move struct {
	kind moveKind
	// from and to count piles from 0. A pair keeps its lower pile in from.
	from, to uint8
}

// moveKind is the letter that begins a move's notation.
type moveKind byte

const (
	deal    moveKind = 'd'
	shift   moveKind = 'm'
	pair    moveKind = 'p'
	undo    moveKind = 'u'
	discard moveKind = 'x'
)

// tableMoves lists every move but undo, in the order of their notation.
var tableMoves = listTableMoves()

func listTableMoves() []Move {
	var shifts, pairs, discards []Move
	for from := range uint8(pileCount) {
		discards = append(discards, Move{kind: discard, from: from})
		for to := range uint8(pileCount) {
			if from != to {
				shifts = append(shifts, Move{shift, from, to})
			}
			if from < to {
				pairs = append(pairs, Move{pair, from, to})
			}
		}
	}
	moves := append([]Move{{kind: deal}}, shifts...)
	return append(append(moves, pairs...), discards...)
}

var movesByNotation = indexMoves()

func indexMoves() map[string]Move {
	index := map[string]Move{string(undo): {kind: undo}}
	for _, move := range tableMoves {
		index[move.String()] = move
	}
	return index
}

// ParseMove reads d, x2, m24, p13 or u, ignoring case and surrounding space.
// It checks the notation only: a game judges whether the move is legal.
func ParseMove(text string) (Move, error) {
	move, ok := movesByNotation[strings.ToLower(strings.TrimSpace(text))]
	if !ok {
		return Move{}, fmt.Errorf(
			"%.20q is not a move: write d, x2, m24, p13 (lower pile first) or u, with piles 1 to 4", text)
	}
	return move, nil
}

// String writes the move in the notation that ParseMove reads.
func (m Move) String() string {
	switch m.kind {
	case deal, undo:
		return string(m.kind)
	case discard:
		return string([]byte{byte(m.kind), '1' + m.from})
	case shift, pair:
		return string([]byte{byte(m.kind), '1' + m.from, '1' + m.to})
	}
	return "?"
}

// MarshalText writes the move as String does.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads the move as ParseMove does.
func (m *Move) UnmarshalText(text []byte) (err error) {
	*m, err = ParseMove(string(text))
	return err
}
