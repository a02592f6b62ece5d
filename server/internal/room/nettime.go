package room

import (
	"cmp"
	"time"
)

// MaxRowCredit is the most that one row can take off a racer's time. It bounds what faking a slow link can gain.
const MaxRowCredit = 500 * time.Millisecond

// netClock is the store's clock less the time that a racer spent waiting for rows.
// It follows from the racer's moves, so a snapshot need not hold it.
type netClock struct {
	// credit is the sum for all rows so far, and latestCredit that of the latest row to get one.
	credit, latestCredit time.Duration
	// furthestRow does not go back when a deal is undone, so that no row is credited twice.
	furthestRow int
	// isRowFresh means that no move has followed the furthest row, which was dealt at dealtAt.
	isRowFresh bool
	dealtAt    time.Duration
}

// reading is a net time, and the credit that was taken off to give it.
type reading struct{ time, credit time.Duration }

func newNetClock() netClock { return netClock{furthestRow: 1, isRowFresh: true} }

// creditFor returns what a move earns. A socket that has only just connected has no round trip yet,
// so the row before stands in for it. Credits are whole milliseconds, as clients are told them.
func (c *netClock) creditFor(at, roundTrip time.Duration) time.Duration {
	if !c.isRowFresh {
		return 0
	}
	return max(0, min(cmp.Or(roundTrip, c.latestCredit), MaxRowCredit, at-c.dealtAt)).Truncate(time.Millisecond)
}

// advance takes in a move that left the racer on the given row, and reads the clock at that move.
func (c *netClock) advance(timed TimedMove, row int) reading {
	if c.isRowFresh {
		c.credit, c.latestCredit = c.credit+timed.Credit, timed.Credit
	}
	c.isRowFresh = row > c.furthestRow
	if c.isRowFresh {
		c.furthestRow, c.dealtAt = row, timed.At
	}
	return reading{timed.At - c.credit, c.credit}
}
