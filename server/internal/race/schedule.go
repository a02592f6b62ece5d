package race

import (
	"slices"
	"time"
)

// Deadline returns the next time at which the room changes by itself, if there is one.
// Some node must then append an event, since only stamps move a room's clock.
func (r *Room) Deadline() (time.Time, bool) {
	var deadlines []time.Time
	if r.Phase == Countdown {
		deadlines = append(deadlines, r.Race.StartsAt)
	}
	if r.Phase == Racing {
		deadlines = append(deadlines, r.Race.EndsAt())
	}
	if heir, at := r.handOver(); heir != nil {
		deadlines = append(deadlines, at)
	}
	if len(deadlines) == 0 {
		return time.Time{}, false
	}
	return slices.MinFunc(deadlines, time.Time.Compare), true
}

// Running reports whether a race has been started and has not ended.
func (r *Room) Running() bool { return r.Phase == Countdown || r.Phase == Racing }

// advance makes every change that is due at r.Now.
func (r *Room) advance() {
	if r.Phase == Countdown && r.reached(r.Race.StartsAt) {
		r.dealIn()
	}
	if r.Phase == Racing && (r.reached(r.Race.EndsAt()) || find(r.Race.Racers, (*Racer).isPlaying) == nil) {
		r.finish()
	}
	if heir, at := r.handOver(); heir != nil && r.reached(at) {
		r.Host = heir.ID
		r.revision++
	}
}

func (r *Room) reached(moment time.Time) bool { return !r.Now.Before(moment) }

func (r *Room) elapsed() time.Duration { return r.Now.Sub(r.Race.StartsAt) }

func (r *Room) enter(phase Phase) {
	r.Phase = phase
	r.revision++
}

func (r *Room) dealIn() {
	r.Seats = slices.DeleteFunc(r.Seats, r.isSpare)
	for _, seat := range r.Seats {
		if seat.Connected() {
			r.Race.add(seat.ID, seat.Name)
		}
	}
	if len(r.Race.Racers) == 0 {
		r.enter(Lobby)
		return
	}
	r.enter(Racing)
}

// finish times out whoever is still playing and gives the places.
func (r *Room) finish() {
	for _, racer := range r.Race.Racers {
		if racer.isPlaying() {
			racer.stop(Timeout, min(r.elapsed(), r.Race.TimeLimit))
		}
	}
	r.Race.givePlaces()
	r.finished = append(r.finished, r.Race)
	r.enter(Finished)
}
