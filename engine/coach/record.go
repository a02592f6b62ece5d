package coach

import (
	"fmt"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// A record is a played game, reduced to what the player saw.
type record struct {
	moves []engine.Move
	// boards[i] is the board before moves[i], and the last is the one that the record ends on.
	boards []table.Board
	// standing holds the indexes of the moves that were not taken back.
	standing []int
}

func replay(seed engine.Seed, level engine.Level, moves []engine.Move) (record, error) {
	history := engine.NewHistory(seed, level, engine.UndoFreely)
	r := record{moves: moves, boards: []table.Board{table.From(history.Position())}}
	for index, move := range moves {
		if err := history.Apply(move); err != nil {
			return record{}, fmt.Errorf("move %d: %w", index+1, err)
		}
		r.boards = append(r.boards, table.From(history.Position()))
		if r.isUndo(index) {
			r.standing = r.standing[:len(r.standing)-1]
		} else {
			r.standing = append(r.standing, index)
		}
	}
	return r, nil
}

// stepOf reads any move but an undo.
func stepOf(move engine.Move) table.Step {
	text := move.String()
	step := table.Step{Kind: table.Kind(text[0])}
	if len(text) > 1 {
		step.From = text[1] - '1'
	}
	if len(text) > 2 {
		step.To = text[2] - '1'
	}
	return step
}

func (r *record) isUndo(index int) bool { return r.moves[index].String() == "u" }

func (r *record) isDeal(index int) bool {
	return r.boards[index+1].RowsToCome() < r.boards[index].RowsToCome()
}

// A playedRow is the standing moves from one deal up to and including the next.
type playedRow struct {
	// start indexes the board as it was dealt.
	start int
	moves []int
}

func (r *record) rows() []playedRow {
	rows := []playedRow{{}}
	for _, index := range r.standing {
		row := &rows[len(rows)-1]
		row.moves = append(row.moves, index)
		if r.isDeal(index) {
			rows = append(rows, playedRow{start: index + 1})
		}
	}
	return rows
}
