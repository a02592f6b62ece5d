package views

import (
	"fmt"
	"slices"
	"time"
)

// CupView is a cup as it stands, its leader first.
type CupView struct {
	ID, Level string
	StartedAt time.Time
	Rounds    int
	IsOver    bool
	// Games holds the ID of each round that has been counted.
	Games []string
	Table []CupRow
}

// CupRow is one player's total. Their Left is the sum over all rounds.
type CupRow struct {
	Racer
	Points int
	// ByRound is nil for a round that the player missed.
	ByRound []*int
}

// Headline is the cup in a few words.
func (v CupView) Headline() string {
	isTied := len(v.Table) > 1 && v.Table[1].Place == 1
	switch {
	case len(v.Table) == 0 && v.IsOver:
		return "This cup ended with no result"
	case len(v.Table) == 0:
		return "This cup has just begun"
	case isTied && v.IsOver:
		return "The cup is shared"
	case isTied:
		return "The lead is shared"
	case v.IsOver:
		return v.Table[0].Name + " won the cup"
	}
	return v.Table[0].Name + " leads the cup"
}

func (v CupView) progress() string {
	switch played := len(v.Games); {
	case !v.IsOver:
		return fmt.Sprintf("%d of %s played", played, counted(v.Rounds, "round"))
	case played < v.Rounds:
		return fmt.Sprintf("Ended after %d of %s", played, counted(v.Rounds, "round"))
	}
	return counted(v.Rounds, "round")
}

// podium is empty until the table is final.
func (v CupView) podium() []CupRow {
	if !v.IsOver {
		return nil
	}
	return v.Table[:min(len(v.Table), 3)]
}

// you returns the viewer's row, or nil.
func (v CupView) you() *CupRow {
	if index := slices.IndexFunc(v.Table, func(row CupRow) bool { return row.IsYou }); index >= 0 {
		return &v.Table[index]
	}
	return nil
}

func (v CupView) standing(row *CupRow) string {
	return fmt.Sprintf("%s of %d", ordinal(row.Place), len(v.Table))
}
