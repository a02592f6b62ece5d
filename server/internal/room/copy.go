package room

import (
	"maps"
	"slices"
)

// Copy returns the room as it is now, for reading only. Later events leave it as it is.
// It shares whatever the fold never changes, and so costs far less than folding a race's moves again.
func (r *Room) Copy() *Room {
	copied := *r
	copied.Seating, copied.Race = r.copySeating(), r.Race.copy()
	copied.Crowds, copied.Series.Wins = maps.Clone(r.Crowds), maps.Clone(r.Series.Wins)
	copied.Unrecorded, copied.PastCups = slices.Clone(r.Unrecorded), slices.Clone(r.PastCups)
	return &copied
}

func (s *Seating) copySeating() Seating {
	copied := *s
	copied.Banned, copied.Known = slices.Clone(s.Banned), slices.Clone(s.Known)
	copied.BannedNames, copied.Aliases = maps.Clone(s.BannedNames), maps.Clone(s.Aliases)
	copied.Seats, copied.byID, copied.Departed = slices.Clone(s.Seats), maps.Clone(s.byID), maps.Clone(s.Departed)
	for i, seat := range s.Seats {
		own := *seat
		own.Nodes = maps.Clone(seat.Nodes)
		copied.Seats[i], copied.byID[seat.ID] = &own, &own
	}
	for player, seat := range s.Departed {
		copied.Departed[player] = new(*seat)
	}
	return copied
}

func (r *Race) copy() *Race {
	copied := *r
	copied.Racers, copied.byID = slices.Clone(r.Racers), maps.Clone(r.byID)
	for i, racer := range r.Racers {
		own := *racer
		own.history, own.undone = new(*racer.history), slices.Clone(racer.undone)
		copied.Racers[i], copied.byID[racer.ID] = &own, &own
	}
	return &copied
}
