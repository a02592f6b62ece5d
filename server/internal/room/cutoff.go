package room

import "time"

// This file holds the ways in which a race ends before its time limit while people are still playing.

// lastCall is how long those still playing have once the host chooses to end the race.
const lastCall = 15 * time.Second

var errHostIsPlaying = refuse(raceRunning, "finish your own game before you end the race")

// canStop is false while the host is playing, who could otherwise stop the race whenever they led.
func (r *Room) canStop() bool { return r.Phase == Racing && !r.Race.Racer(r.Host).IsPlaying() }

func (r *Room) canEndSoon() bool { return r.canStop() && (r.Race.Cutoff == 0 || r.Race.IsCutByClear) }

func (r *Room) endSoon(event Event) (effect, error) {
	switch {
	case event.Race == r.Race.Number && r.canEndSoon():
		return func() { r.Race.Cutoff, r.Race.IsCutByClear = min(r.Race.limit(), r.elapsed()+lastCall), false }, nil
	case r.Race.Racer(r.Host).IsPlaying():
		return nil, errHostIsPlaying
	}
	return nil, ErrNoChange
}

func (r *Room) endRound(event Event) (effect, error) {
	switch {
	case event.Race != r.Race.Number || r.Phase != Racing:
		return nil, ErrNoChange
	case !r.canStop():
		return nil, errHostIsPlaying
	}
	return r.stopRace, nil
}

func (r *Room) stopRace() {
	r.Race.Cutoff = min(r.Race.limit(), r.elapsed())
	r.finish()
}

// noteClear starts the last countdown once a person has cleared the table, unless the race ends sooner anyway.
func (r *Room) noteClear() {
	race := r.Race
	if race.FinishWithin == 0 || race.IsCutByClear {
		return
	}
	for _, racer := range race.Racers {
		if racer.Status == Won && racer.Kind == "" && racer.StoppedAt+race.FinishWithin < race.limit() {
			race.Cutoff, race.IsCutByClear = racer.StoppedAt+race.FinishWithin, true
			r.revision++
		}
	}
}
