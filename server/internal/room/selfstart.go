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
	inTime := r.Phase == Lobby || r.Phase == Countdown && r.Race.StartsAt.Sub(now) > timeToConnect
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

// Waiter returns the person for whom bots would fill in, or "" if no one is here.
func (r *Room) Waiter() string {
	if index := slices.IndexFunc(r.Seats, (*Seat).Connected); index >= 0 {
		return r.Seats[index].ID
	}
	return ""
}

// rematchAt returns when a matchmade room goes back to its lobby, if all who are still in it are
// ready for another race. It waits for someone who may only be reloading.
func (r *Room) rematchAt() (at time.Time, ok bool) {
	if !r.Mode.Rules().Matchmade || r.ShownPhase() != Finished || r.inFormat1 {
		return at, false
	}
	for _, seat := range r.Seats {
		switch {
		case seat.Ready:
			ok = ok || seat.Connected()
		case seat.Connected():
			return at, false
		case seat.AwaySince.After(at):
			at = seat.AwaySince
		}
	}
	return at.Add(Grace), ok
}
