package room

import "time"

const (
	// PresenterGrace is how long players wait for a presenter before one of them stands in.
	PresenterGrace = 15 * time.Minute
	// afterCup is how long an event stays open once its cup is over, in case another follows.
	afterCup = 30 * time.Minute
)

// Presenter returns the seat of whoever runs the room without playing in it, or nil.
func (s *Seating) Presenter() *Seat {
	if owner := s.Seat(s.Owner); owner != nil && owner.Presents {
		return owner
	}
	return nil
}

// IsPresentedBy reports whether a player is the room's presenter.
func (s *Seating) IsPresentedBy(player string) bool { return s.Presenter() != nil && s.Owner == player }

// seatsTaken leaves out the presenter's.
func (s *Seating) seatsTaken() int {
	if s.Presenter() != nil {
		return len(s.Seats) - 1
	}
	return len(s.Seats)
}

// restartPresenterGrace is called as someone arrives. Time in which no one was waiting does not count,
// or whoever came first to an event that was made the day before would be its host.
func (r *Room) restartPresenterGrace() {
	if presenter := r.Presenter(); presenter != nil && find(r.Seats, (*Seat).Connected) == nil {
		presenter.AwaySince = r.Now
	}
}

func (s *Seating) lacksRacers() bool {
	return s.Presenter() != nil && find(s.Seats, func(seat *Seat) bool { return seat.Connected() && !seat.Presents }) == nil
}

// IsOpenEvent reports whether the room's short code leads to it.
func (r *Room) IsOpenEvent(now time.Time) bool {
	presenter := r.Presenter()
	if presenter == nil || r.Locked || r.Cup != nil && r.Cup.IsOver() && now.Sub(r.Cup.ChangedAt) > afterCup {
		return false
	}
	return presenter.Connected() || r.Running() || now.Sub(presenter.AwaySince) < PresenterGrace
}
