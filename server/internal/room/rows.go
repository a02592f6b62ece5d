package room

import "github.com/acesup/acesup/engine"

// PlayedRow is a row that a racer has dealt past. The zero value is no row.
type PlayedRow struct {
	// Number counts from 1.
	Number int
	// AsDealt is the table before the racer's choices, and AsLeft the one on which they dealt again.
	AsDealt, AsLeft engine.Position
}

// rowBefore returns the row that the racer played before the one on which the stock has this size.
func (r *Racer) rowBefore(stock int) PlayedRow {
	if stock >= StartingCount {
		return PlayedRow{}
	}
	earlier := stock/RowSize + 1
	return PlayedRow{Rows - earlier, r.asDealt[earlier], r.beforeDeal[earlier].Position}
}

// RowsPlayed returns the rows that a recorded game on these terms dealt past.
func (t *Terms) RowsPlayed(moves []TimedMove) (rows []PlayedRow) {
	racer := newRacer("", "", engine.NewHistory(t.Seed, t.Level, engine.UndoFreely))
	for _, timed := range moves {
		racer.play(timed)
	}
	for stock := StartingCount - RowSize; stock >= racer.Position().Stock(); stock -= RowSize {
		rows = append(rows, racer.rowBefore(stock))
	}
	return rows
}
