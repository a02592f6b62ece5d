package views

import (
	"fmt"
	"time"
)

// GroupDayView is one of a group's dailies.
type GroupDayView struct {
	GroupHead
	Day      time.Time
	DayLevel string
	// IsFirst means that the group was made on this day.
	IsFirst bool
	Scores  []GroupScore
	// IsSealed means that the viewer may not see its cards yet, so there are no Boards.
	IsSealed, CanBePlayed bool

	// Boards are as they stood at the end of Row. Page counts from 1.
	Boards    []GroupBoard
	Row, Page int
	HasMore   bool
	Parting   *Parting
}

func (v GroupDayView) pathTo(row, page int) string {
	return fmt.Sprintf("%s?row=%d&page=%d#boards", v.dayPath(v.Day), row, page)
}

// GroupBoard is one member's table at the end of a row. That is their last row, if they stopped before the one asked for.
type GroupBoard struct {
	GroupScore
	Row, Count int
	Piles      [4][]string
	// PartedOn is the first row that they ended differently from the winner, or 0.
	PartedOn int
}

func (b GroupBoard) note(askedRow int) string {
	note := fmt.Sprintf("%d left after row %d", b.Count, b.Row)
	if b.Row < askedRow {
		note = fmt.Sprintf("Ended on row %d", b.Row)
	}
	if b.PartedOn > 0 {
		note += fmt.Sprintf(" · parted on row %d", b.PartedOn)
	}
	return note
}

// Parting is where the viewer's game first differed from the winner's or, if they won, from the runner-up's.
// Row is 0 if the two ended every row alike.
type Parting struct {
	Row  int
	From GroupScore
}

func (p Parting) inWords() string {
	name := p.From.racer().isolatedName()
	switch p.Row {
	case 0:
		return "You and " + name + " ended every row with the same table."
	case 1:
		return "You parted from " + name + " on the very first row."
	}
	return fmt.Sprintf("You parted from %s on row %d. Until then your tables were the same.", name, p.Row)
}

// GroupResult is the viewer's ended attempt at a group's daily. Place is 0 if it was late, or is not in the table yet.
type GroupResult struct {
	Name, Path                       string
	Day                              time.Time
	IsLate                           bool
	Place, Entrants, Points, Waiting int
	Parting                          *Parting
}

func (r GroupResult) standing() string {
	switch {
	case r.IsLate:
		return "Played late, so it counts for your streak alone"
	case r.Place == 0:
		return "Your place is being worked out"
	case r.Entrants == 1 && r.Waiting > 0:
		return "You are the first to play, so the others will race you"
	case r.Waiting > 0:
		return fmt.Sprintf("%s of %d so far, for %s", ordinal(r.Place), r.Entrants, counted(r.Points, "point"))
	}
	return fmt.Sprintf("%s of %d, for %s", ordinal(r.Place), r.Entrants, counted(r.Points, "point"))
}
