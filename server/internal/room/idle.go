package room

import "time"

// In a public room, a racer who neither deals nor reaches a new lowest count is warned, then timed out.
// One who leaves is warned at once, since a fair room shows no one's boards beyond theirs.
const (
	stallLimit   = 60 * time.Second
	stallWarning = 15 * time.Second
)

// idleTimer measures how long racers have made no progress. Its spans count from the start of the race.
type idleTimer struct {
	running bool
	// hurriesLeavers is false after an outage, when everyone has been away and needs time to return.
	hurriesLeavers bool
	startsAt       time.Time
	// recovered is when the latest outage ended. No one could move before that.
	now, recovered time.Duration
}

func (r *Room) idleTimer() idleTimer {
	recovered := r.Recovered.Sub(r.Race.StartsAt)
	return idleTimer{r.Public && !r.Race.Relaxed, recovered <= 0 && !r.inFormat1, r.Race.StartsAt, r.elapsed(), recovered}
}

// timeOut returns when a racer is timed out unless they make progress.
func (t idleTimer) timeOut(racer *Racer) time.Duration {
	limit := max(racer.lastProgress, t.recovered) + stallLimit
	if t.hurriesLeavers && !racer.awaySince.IsZero() {
		return min(limit, racer.awaySince.Sub(t.startsAt)+stallWarning)
	}
	return limit
}

func (t idleTimer) isWarning(racer *Racer) bool {
	return t.running && racer.isPersonPlaying() && t.now >= t.timeOut(racer)-stallWarning
}

// StallsAt returns when a racer will be timed out, if they are being warned of it.
func (r *Room) StallsAt(racer *Racer) (at time.Time, warned bool) {
	idle := r.idleTimer()
	if !idle.isWarning(racer) {
		return at, false
	}
	return r.Race.StartsAt.Add(idle.timeOut(racer)), true
}

// IdlesThrough reports whether idle timers are running that may have started before a moment.
func (r *Room) IdlesThrough(moment time.Time) bool {
	return r.Running() && r.idleTimer().running && moment.After(r.Race.StartsAt) && moment.After(r.Recovered)
}
