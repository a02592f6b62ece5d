package room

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
		deadlines = append(deadlines, r.Race.StartsAt.Add(r.Race.nextChange(r.idleTimer())))
	}
	if at, allAway := r.abandonedAt(); allAway && !r.reached(at) {
		deadlines = append(deadlines, at)
	}
	if seat, at := r.standIn(); seat != nil {
		deadlines = append(deadlines, at)
	}
	if at, ok := r.rematchAt(); ok {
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
	_, allAway := r.abandonedAt()
	return r.Running() && !allAway
}

// stillAfter is how long a race can go without a move before there is nothing to see in it.
const stillAfter = 30 * time.Second

// IsStill reports whether no one in the running race has moved for a while.
func (r *Room) IsStill(now time.Time) bool {
	var latest time.Duration
	for _, racer := range r.Race.Racers {
		if len(racer.Moves) > 0 {
			latest = max(latest, racer.Moves[len(racer.Moves)-1].At)
		}
	}
	return now.Sub(r.Race.StartsAt) > latest+stillAfter
}

// IsInUse reports whether the room must be kept however long ago its latest event was.
// A daily's room is the player's one attempt, so it lasts as long as that can be played.
func (r *Room) IsInUse(now time.Time) bool {
	return r.Running() || len(r.Unrecorded) > 0 || len(r.UnstoredCups()) > 0 || find(r.Seats, (*Seat).Connected) != nil ||
		r.Mode.Rules().Dated && now.Before(r.Challenge().Opens())
}

// advance makes every change that is due at r.Now.
func (r *Room) advance() {
	if r.Phase == Countdown && r.reached(r.Race.StartsAt) {
		r.dealIn()
	}
	if r.Phase == Racing {
		r.noteClear()
		r.Race.advance(r.idleTimer())
		if r.reached(r.Race.EndsAt()) || !r.Race.hasPersonPlaying() {
			r.finish()
		}
	}
	if at, ok := r.rematchAt(); ok && r.reached(at) {
		r.returnToLobby()
	}
	if seat, at := r.standIn(); seat != nil && r.reached(at) {
		r.Host = seat.ID
		r.revision++
	}
	// The ways to end a race change with time and with moves, and players must be told of them.
	manages := r.Mode.Rules().HostManages
	if ways := [3]bool{r.isAbandoned(), manages && r.canEndSoon(), manages && r.canStop()}; ways != r.waysToEnd {
		r.waysToEnd = ways
		r.revision++
	}
}

func (r *Room) reached(moment time.Time) bool { return !r.Now.Before(moment) }

func (r *Room) elapsed() time.Duration { return r.Now.Sub(r.Race.StartsAt) }

func (r *Room) enter(phase Phase) {
	r.Phase = phase
	if phase == Lobby {
		r.InLobbySince = r.Now
	}
	r.revision++
}

func (r *Room) returnToLobby() {
	r.Race = &Race{Number: r.Race.Number}
	r.enter(Lobby)
}

// nextChange returns how long after its start the race next changes without a move from a person.
func (r *Race) nextChange(idle idleTimer) time.Duration {
	next := r.limit()
	for _, racer := range r.Racers {
		switch {
		case !racer.IsPlaying():
		case racer.script != nil:
			next = min(next, racer.nextScriptedAt())
		case idle.isWarning(racer):
			next = min(next, idle.timeOut(racer))
		case idle.running:
			next = min(next, idle.timeOut(racer)-stallWarning)
		}
	}
	return next
}

// advance makes the scripted moves that are due, and times out those who have stalled.
func (r *Race) advance(idle idleTimer) {
	until := min(idle.now, r.limit())
	for _, racer := range r.Racers {
		if racer.script != nil {
			racer.followScript(until)
		} else if idle.running && racer.isPersonPlaying() && idle.timeOut(racer) <= until {
			racer.giveUp(Timeout, idle.timeOut(racer))
		}
	}
}
