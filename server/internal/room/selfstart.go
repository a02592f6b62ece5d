package room

import (
	"slices"
	"time"
)

// waitBeforeBots is how long someone waits alone in a quick match before bots fill in.
const waitBeforeBots = 10 * time.Second

// HasRoomForMatch reports whether a newcomer would be dealt in, with time to connect.
func (r *Room) HasRoomForMatch(now time.Time) bool {
	const timeToConnect = 2 * time.Second
	inTime := r.Phase == Lobby || r.Phase == Countdown && r.Race.Number == 1 && r.Race.StartsAt.Sub(now) > timeToConnect
	return inTime && len(r.Seats) < MaxFollowed
}

// SelfStart returns when the room starts its race by itself, if it is going to, and whether
// there is by then still no rival.
func (r *Room) SelfStart() (at time.Time, alone, ok bool) {
	if !r.Mode.Rules().StartsItself || r.Phase != Lobby {
		return at, false, false
	}
	var arrivals []time.Time
	rivals := -1
	for _, seat := range r.Seats {
		if seat.Connected() || seat.Kind != "" {
			rivals++
		}
		for _, since := range seat.Nodes {
			arrivals = append(arrivals, since)
		}
	}
	if len(arrivals) == 0 {
		return at, false, false
	}
	at = slices.MinFunc(arrivals, time.Time.Compare)
	if r.InLobbySince.After(at) {
		at = r.InLobbySince
	}
	if rivals == 0 {
		at = at.Add(waitBeforeBots)
	}
	return at, rivals == 0, true
}

// allWantARematch reports whether all the strangers who are still in a matchmade room are ready for another race.
func (r *Room) allWantARematch() bool {
	if !r.Mode.Rules().Matchmade || r.ShownPhase() != Finished || r.inFormat1 {
		return false
	}
	isUnready := func(seat *Seat) bool { return seat.Connected() && !seat.Ready }
	return find(r.Seats, (*Seat).Connected) != nil && find(r.Seats, isUnready) == nil
}
