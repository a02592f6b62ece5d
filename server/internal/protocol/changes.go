package protocol

import (
	"reflect"
	"slices"
)

// Changes turns the room that a compact socket has into a later one. A seat is an index into the room's players.
type Changes struct {
	Type string `json:"type"`
	// Counts holds, for each racer who only played on, their seat, count, time and credit, and then any new splits.
	Counts [][]int64 `json:"counts,omitzero"`
	// Seats holds everyone who is new or changed in another way, by seat.
	Seats map[int]Player `json:"seats,omitempty"`
}

// IsEmpty reports whether the two rooms had the same players.
func (c Changes) IsEmpty() bool { return len(c.Counts)+len(c.Seats) == 0 }

// ChangesBetween reports false if the rooms differ in more than Changes can say. It passes over
// the time and the audience, which have messages of their own.
func ChangesBetween(before, after Room) (changes Changes, ok bool) {
	if len(after.Players) < len(before.Players) || !reflect.DeepEqual(before.frame(), after.frame()) {
		return changes, false
	}
	changes = Changes{Type: "changes", Seats: map[int]Player{}}
	for seat, player := range after.Players {
		var was Player
		if seat < len(before.Players) {
			was = before.Players[seat]
		}
		switch {
		case was == player:
		case was.ID != "" && was.ID != player.ID:
			return changes, false
		case onlyPlayedOn(was, player):
			changes.Counts = append(changes.Counts, countOf(seat, was, player))
		default:
			changes.Seats[seat] = player
		}
	}
	return changes, true
}

// SeatsDiffer reports whether progress alone would not turn one room's players into the other's.
func SeatsDiffer(before, after Room) bool {
	return !slices.EqualFunc(before.Players, after.Players, func(was, player Player) bool {
		wasDealtIn := was.Row > 0
		if wasDealtIn {
			was.Standing = player.Standing
		}
		return was == player
	})
}

func (r Room) frame() Room {
	r.Players, r.Now, r.Audience = nil, 0, 0
	return r
}

func onlyPlayedOn(was, player Player) bool {
	if was.Row == 0 || player.Row < was.Row {
		return false
	}
	copy(was.Splits[was.Row-1:], player.Splits[was.Row-1:])
	was.Left, was.Time, was.Credit, was.Row = player.Left, player.Time, player.Credit, player.Row
	return was == player
}

func countOf(seat int, was, player Player) []int64 {
	count := []int64{int64(seat), int64(player.Left), player.Time, player.Credit}
	for _, split := range player.Splits[was.Row-1 : player.Row-1] {
		count = append(count, int64(split))
	}
	return count
}
