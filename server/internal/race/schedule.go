package race

import (
	"slices"
	"time"
)

// In a public room, a racer who neither deals nor reaches a new lowest count is warned, then timed out.
const (
	stallWarning = 45 * time.Second
	stallLimit   = 60 * time.Second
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
		for _, racer := range r.Race.Racers {
			if due, ok := r.nextChange(racer); ok {
				deadlines = append(deadlines, r.Race.StartsAt.Add(due))
			}
		}
	}
	if heir, at := r.standIn(); heir != nil {
		deadlines = append(deadlines, at)
	}
	if at, _, ok := r.SelfStart(); ok {
		deadlines = append(deadlines, at)
	}
	if len(deadlines) == 0 {
		return time.Time{}, false
	}
	return slices.MinFunc(deadlines, time.Time.Compare), true
}

// Running reports whether a race has been started and has not ended.
func (r *Room) Running() bool { return r.Phase == Countdown || r.Phase == Racing }

// IsLive reports whether there is a race to watch: one that its players have not all left.
func (r *Room) IsLive() bool {
	isHere := func(seat *Seat) bool { return seat.Connected() && r.Race.Racer(seat.ID).isPlaying() }
	return r.Phase == Countdown || r.Phase == Racing && find(r.Seats, isHere) != nil
}

// advance makes every change that is due at r.Now.
func (r *Room) advance() {
	if r.Phase == Countdown && r.reached(r.Race.StartsAt) {
		r.dealIn()
	}
	if r.Phase == Racing {
		r.advanceRacers()
		if r.reached(r.Race.EndsAt()) || find(r.Race.Racers, (*Racer).isPersonPlaying) == nil {
			r.finish()
		}
	}
	if heir, at := r.standIn(); heir != nil && r.reached(at) {
		r.Host = heir.ID
		r.revision++
	}
}

// nextChange returns when a racer next changes without a move of their own.
func (r *Room) nextChange(racer *Racer) (time.Duration, bool) {
	switch {
	case !racer.isPlaying():
		return 0, false
	case racer.script != nil:
		return racer.nextCue(), true
	case r.isWarned(racer):
		return r.idleSince(racer) + stallLimit, true
	}
	return r.idleSince(racer) + stallWarning, r.timesOutStalls()
}

func (r *Room) advanceRacers() {
	until := min(r.elapsed(), r.Race.TimeLimit)
	for _, racer := range r.Race.Racers {
		racer.followScript(until)
		if limit := r.idleSince(racer) + stallLimit; r.isWarned(racer) && limit <= until {
			racer.giveUp(Timeout, limit)
		}
	}
}

func (r *Room) timesOutStalls() bool { return r.Public && !r.Race.Relaxed }

func (r *Room) idleSince(racer *Racer) time.Duration {
	return max(racer.lastProgress, r.Recovered.Sub(r.Race.StartsAt))
}

// IdlesThrough reports whether idle timers are running that may have started before a moment.
func (r *Room) IdlesThrough(moment time.Time) bool {
	return r.Running() && r.timesOutStalls() && moment.After(r.Race.StartsAt) && moment.After(r.Recovered)
}

func (r *Room) isWarned(racer *Racer) bool {
	return r.timesOutStalls() && racer.isPersonPlaying() && r.elapsed() >= r.idleSince(racer)+stallWarning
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
		if seat.Connected() || seat.Script != nil || r.Mode != Friends {
			racer := r.Race.add(seat.ID, seat.Kind)
			racer.script = seat.Script
			racer.playOpening(r.Race.opening)
		}
	}
	if find(r.Race.Racers, (*Racer).isPersonPlaying) == nil {
		if r.Race.Racers = nil; r.Race.KnownDeal && !r.Next.hasSeed() {
			r.Next.Seed = r.Race.Seed
		}
		r.enter(Lobby)
		return
	}
	r.enter(Racing)
}

// finish times out whoever is still playing and gives the places. No one waits for a script: it is run to its end.
func (r *Room) finish() {
	for _, racer := range r.Race.Racers {
		until := min(r.elapsed(), r.Race.TimeLimit)
		if racer.script != nil {
			until = r.Race.TimeLimit
			racer.followScript(until)
		}
		if racer.isPlaying() {
			racer.giveUp(Timeout, until)
		}
	}
	r.Race.givePlaces()
	if r.Mode == Friends {
		r.Series.score(r.Race, r.Next.FirstTo)
	}
	r.finished = append(r.finished, r.Race)
	r.enter(Finished)
}
