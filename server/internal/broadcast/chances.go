package broadcast

import (
	"context"
	"sync"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/protocol"
	"github.com/acesup/acesup/server/internal/room"
)

// Coach works out chances to clear, which may be slow.
type Coach interface {
	Chance(position engine.Position) float64
	JudgeRow(ctx context.Context, row room.PlayedRow) ([2]float64, error)
}

// judgedRow keeps a row's chances from being worked out again for each move of the next row.
type judgedRow struct {
	room.PlayedRow
	chances func() protocol.RowChances
}

// judgedPosition does the same for a board that is sent again with a new status.
type judgedPosition struct {
	engine.Position
	chance func() float64
}

// withChances returns the work of making a board with the chances that it may have. The caller holds
// the lock, which the work does not need.
func (b *Broadcaster) withChances(sight room.Sight) func() any {
	row, wanted := b.told.rows[sight.Player], b.rowsWanted
	if row.PlayedRow != sight.LastRow {
		row = judgedRow{sight.LastRow, sync.OnceValue(func() protocol.RowChances {
			chances, err := b.coach.JudgeRow(wanted, sight.LastRow)
			if err != nil {
				return protocol.RowChances{}
			}
			return protocol.RowChancesOf(sight.LastRow.Number, chances)
		})}
		b.told.rows[sight.Player] = row
	}
	position := b.told.positions[sight.Player]
	if position.Position != sight.Position {
		position = judgedPosition{sight.Position, sync.OnceValue(func() float64 { return b.coach.Chance(sight.Position) })}
		b.told.positions[sight.Player] = position
	}
	return func() any {
		board := protocol.BoardOf(sight)
		if row.Number > 0 {
			board.LastRow = row.chances()
		}
		if sight.HasChance {
			return board.WithChance(position.chance())
		}
		return board
	}
}

// updateRowsWanted gives up the rows of a race that is over or replaced, since those that still wait
// for the coach would hold up its result. The caller holds the lock.
func (b *Broadcaster) updateRowsWanted(isNewRace bool) {
	isOver := b.state.Phase == room.Finished
	if isOver || isNewRace {
		b.abandonRows()
	}
	if !isOver && b.rowsWanted.Err() != nil {
		b.rowsWanted, b.abandonRows = context.WithCancel(context.Background())
	}
}
