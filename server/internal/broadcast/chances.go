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

// withChances returns the work of making a board with the chances that it may have. The caller holds
// the lock, which the work does not need.
func (b *Broadcaster) withChances(sight room.Sight) func() any {
	row := b.told.rows[sight.Player]
	if row.PlayedRow != sight.LastRow {
		row = judgedRow{sight.LastRow, sync.OnceValue(func() protocol.RowChances {
			// This context never ends, so the work is always done.
			chances, _ := b.coach.JudgeRow(context.Background(), sight.LastRow)
			return protocol.RowChancesOf(sight.LastRow.Number, chances)
		})}
		b.told.rows[sight.Player] = row
	}
	return func() any {
		board := protocol.BoardOf(sight)
		if row.Number > 0 {
			board.LastRow = row.chances()
		}
		if sight.HasChance {
			return board.WithChance(b.coach.Chance(sight.Position))
		}
		return board
	}
}
