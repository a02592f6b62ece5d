package coach

import (
	"context"

	"github.com/acesup/acesup/engine/coach/internal/network"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// detourSearches bounds the searches spent on moves that were taken back, which feed the chart and no figure.
// Once they are used up, the chart stays level through any board that is new.
const detourSearches = 100

// chart returns the best outlook in reach of each of a record's boards.
//
// A shift that the next move could reverse changes nothing, and needs no search. So however long
// the record is, the line that stood takes about one search for each card.
func chart(ctx context.Context, r *record, planner *plan.Planner) ([]network.Outlook, error) {
	stands := make([]bool, len(r.moves))
	for _, index := range r.standing {
		stands[index] = true
	}
	c := charter{planner: planner, searched: map[uint64]network.Outlook{}}
	outlooks := []network.Outlook{planner.Outlook(&r.boards[0])}
	// line holds the outlooks along the moves that have not been taken back so far.
	line := []network.Outlook{outlooks[0]}
	for index := range r.moves {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		before, after := &r.boards[index], &r.boards[index+1]
		switch last := line[len(line)-1]; {
		case r.isUndo(index):
			line = line[:len(line)-1]
		case after.Reverses(before), !stands[index] && !c.mayDetourTo(after):
			line = append(line, last)
		default:
			line = append(line, c.search(after))
		}
		outlooks = append(outlooks, line[len(line)-1])
	}
	return outlooks, ctx.Err()
}

type charter struct {
	planner  *plan.Planner
	searched map[uint64]network.Outlook
	detours  int
}

// mayDetourTo reports whether the board's outlook can be afforded, and charges for it if it is new.
func (c *charter) mayDetourTo(board *table.Board) bool {
	if _, ok := c.searched[board.Key()]; ok {
		return true
	}
	c.detours++
	return c.detours <= detourSearches
}

func (c *charter) search(board *table.Board) network.Outlook {
	outlook, ok := c.searched[board.Key()]
	if !ok {
		outlook = c.planner.Outlook(board)
		c.searched[board.Key()] = outlook
	}
	return outlook
}
