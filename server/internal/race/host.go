package race

import (
	"slices"
	"time"

	"github.com/acesup/acesup/server/internal/fault"
)

const maxBanned = 200

// checkHost refuses an action to all but the host of a room of friends. Among the strangers
// of a quick match no one has that power.
func (r *Room) checkHost(event Event, action string) error {
	switch {
	case event.ByRoom:
		return nil
	case r.Mode != Friends || r.IsQuickMatch():
		return fault.New(fault.Forbidden, "no one can %s in this kind of room", action)
	case event.Player != r.Host:
		return onlyHost(action)
	}
	return nil
}

func onlyHost(action string) error {
	return fault.New(fault.Forbidden, "only the host can %s", action)
}

func (r *Room) remove(event Event) (func(), error) {
	if err := r.checkHost(event, "remove a player"); err != nil {
		return nil, err
	}
	removed := r.Seat(event.Target)
	switch {
	case event.Target == r.Host || event.Target == r.Owner:
		return nil, fault.New(fault.Forbidden, "the room's host cannot be removed")
	case removed == nil:
		return nil, ErrNoChange
	}
	return func() {
		r.Seats = slices.DeleteFunc(r.Seats, func(seat *Seat) bool { return seat == removed })
		delete(r.Series.Wins, removed.ID)
		if r.Series.Champion == removed.ID {
			r.Series = Series{}
		}
		if removed.Kind == "" {
			r.Banned = append(r.Banned[max(0, len(r.Banned)+1-maxBanned):], removed.ID)
		}
		// A finished race is a record, and never changes.
		if racer := r.Race.Racer(removed.ID); racer != nil && r.Phase == Racing {
			if racer.Removed = true; racer.isPlaying() {
				racer.giveUp(Resignation, r.elapsed())
			}
		}
	}, nil
}

func (r *Room) lock(event Event) (func(), error) {
	if err := r.checkHost(event, "lock the room"); err != nil {
		return nil, err
	}
	if r.Locked == event.Locked {
		return nil, ErrNoChange
	}
	return func() { r.Locked = event.Locked }, nil
}

// handOver gives the role away for good. A stand-in can pass on only the standing in.
func (r *Room) handOver(event Event) (func(), error) {
	if err := r.checkHost(event, "hand over the room"); err != nil {
		return nil, err
	}
	heir := r.Seat(event.Target)
	if heir == nil || !heir.Connected() {
		return nil, fault.New(fault.Forbidden, "the new host must be a person who is in the room now")
	}
	return func() {
		if r.Owner == r.Host {
			r.Owner = heir.ID
		}
		r.Host, heir.Ready = heir.ID, false
	}, nil
}

// standIn returns who will stand in for an absent host and when, or nil if no one will.
func (r *Room) standIn() (*Seat, time.Time) {
	host := r.Seat(r.Host)
	if host.Connected() {
		return nil, time.Time{}
	}
	return find(r.Seats, (*Seat).Connected), host.AwaySince.Add(Grace)
}
