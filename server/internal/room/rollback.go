package room

import "time"

const (
	// Every node that had the room open reports the same loss, within this time of the first.
	repeatedReportWindow = 5 * time.Second
	// A loss usually follows an outage, so those who need to hear of it are still on their way back.
	rollbackNoticeWindow = 30 * time.Second
)

func (r *Room) noteRollback(Event) (effect, error) {
	if !r.reached(r.RolledBackAt.Add(repeatedReportWindow)) {
		return nil, ErrNoChange
	}
	return func() { r.RolledBackAt = r.Now }, nil
}

// WasJustRolledBack reports whether someone who arrives now may have seen moves that the store has lost.
func (r *Room) WasJustRolledBack(now time.Time) bool {
	return now.Before(r.RolledBackAt.Add(rollbackNoticeWindow))
}
