package room

import "time"

// In a public room, a racer who neither deals nor reaches a new lowest count is warned, then timed out.
const (
	stallWarning = 45 * time.Second
	stallLimit   = 60 * time.Second
)

// idleTimer measures how long racers have made no progress. Its times count from the start of the race.
type idleTimer struct {
	running bool
	// recovered is when the latest outage ended. No one could move before that.
	now, recovered time.Duration
}

func (r *Room) idleTimer() idleTimer {
	return idleTimer{r.Public && !r.Race.Relaxed, r.elapsed(), r.Recovered.Sub(r.Race.StartsAt)}
}

func (t idleTimer) since(racer *Racer) time.Duration { return max(racer.lastProgress, t.recovered) }

func (t idleTimer) isWarning(racer *Racer) bool {
	return t.running && racer.isPersonPlaying() && t.now >= t.since(racer)+stallWarning
}

// StallsAt returns when a racer will be timed out, if they are being warned of it.
func (r *Room) StallsAt(racer *Racer) (at time.Time, warned bool) {
	idle := r.idleTimer()
	return r.Race.StartsAt.Add(idle.since(racer) + stallLimit), idle.isWarning(racer)
}

// IdlesThrough reports whether idle timers are running that may have started before a moment.
func (r *Room) IdlesThrough(moment time.Time) bool {
	return r.Running() && r.idleTimer().running && moment.After(r.Race.StartsAt) && moment.After(r.Recovered)
}
