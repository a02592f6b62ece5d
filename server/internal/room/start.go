package room

import (
	"time"

	"github.com/acesup/acesup/engine"
)

// shortestCountdown is what remains of a countdown however long the search for its deal took.
const shortestCountdown = time.Second

var errRaceRunning = refuse(raceRunning, "someone is still playing this race, or left only a moment ago")

// IsStartedBy reports whether a start would begin a race, and not just mark someone ready.
func (r *Room) IsStartedBy(event Event) bool {
	return event.ByRoom || event.Player == r.Host && (!r.Mode.Rules().Matchmade || r.inFormat1 && r.Phase != Lobby)
}

// SettingsFor returns the settings that a start would begin its race on.
func (r *Room) SettingsFor(start Event) (Settings, error) {
	if !r.Mode.Rules().HostChooses {
		return r.Next, nil
	}
	return r.nextWith(start.Change)
}

func (r *Room) start(event Event) (effect, error) {
	rules := r.Mode.Rules()
	switch {
	case event.Race <= r.Race.Number, r.Phase == Countdown:
		return nil, ErrNoChange
	case event.Race > r.Race.Number+1:
		return nil, refuse(staleRace, "the next race is number %d, not %d", r.Race.Number+1, event.Race)
	case !r.IsStartedBy(event):
		return r.markReady(event.Player)
	case rules.PlayedOnce && r.Phase == Racing:
		return nil, ErrNoChange
	case rules.PlayedOnce && r.Phase == Finished:
		return nil, refuse(closed, "this game can be played only once")
	case rules.Dated && r.reached(r.Challenge().Closes()):
		return nil, ErrDayClosed
	case r.Phase == Racing && !rules.Casual && !r.isAbandoned():
		return nil, errRaceRunning
	case r.lacksRacers():
		return nil, refuse(forbidden, "no one is here to race: wait until a player has joined")
	}
	settings, err := r.SettingsFor(event)
	if err != nil {
		return nil, err
	}
	return func() {
		if r.Phase == Racing {
			if rules.Casual {
				r.Race.Racers[0].giveUp(Resignation, r.elapsed())
			}
			r.finish()
		}
		r.adopt(settings)
		r.beginCountdown(event)
	}, nil
}

func (r *Room) markReady(player string) (effect, error) {
	seat := r.Seat(player)
	if seat != nil && r.Mode.Rules().Matchmade && r.isAbandoned() {
		return func() {
			r.finish()
			seat.Ready = true
		}, nil
	}
	if seat == nil || seat.Ready || r.Running() {
		return nil, ErrNoChange
	}
	return func() { seat.Ready = true }, nil
}

func (r *Room) beginCountdown(event Event) {
	next, rules := r.Next, r.Mode.Rules()
	r.Race = &Race{Number: event.Race, FinishWithin: next.FinishWithin, opening: event.Opening, Terms: Terms{
		ID:        event.Game,
		Mode:      r.Mode,
		Day:       r.Day,
		Level:     next.Level,
		Seed:      event.Seed,
		KnownDeal: r.NextIsKnown(),
		Winnable:  event.Winnable || rules.Dated,
		Relaxed:   next.Relaxed,
		StartsAt:  r.Now.Add(max(next.Countdown-event.Searched, min(next.Countdown, shortestCountdown))),
		TimeLimit: next.TimeLimit,
		Public:    r.Public,

		TellsSender: rules.TellsSender && !r.inFormat1,
	}}
	if next.HasSeed() {
		r.Race.Seed, r.Next.Seed = next.Seed, engine.Seed{}
	}
	if rules.Dated {
		r.Race.Group, r.Race.Shift = r.Group, r.Shift
	}
	if rules.Casual {
		r.Race.StartsAt = r.Now
	}
	if next.Relaxed {
		r.Race.TimeLimit = max(next.TimeLimit, relaxedTimeLimit)
	}
	if r.Series.Champion != "" {
		r.Series = Series{}
	}
	r.beginRound()
	for _, rival := range event.Rivals {
		r.add(new(rival))
	}
	for _, seat := range r.Seats {
		seat.Ready, seat.Learning = false, false
		if seat.Kind == BotKind {
			seat.Script = event.Scripts[seat.ID]
		}
	}
	if r.inFormat1 {
		r.Owner = r.Host
	}
	r.enter(Countdown)
}

// dealIn begins the race for those who are here. If no person is, or a matched player has lost
// every rival, the room goes back to its lobby.
func (r *Room) dealIn() {
	r.unseat(func(seat *Seat) bool { return r.isSpare(seat) && !r.isJustLate(seat) })
	for _, seat := range r.Seats {
		if seat.Connected() && !seat.Presents || seat.Script != nil || !r.Mode.Rules().IsShared() {
			racer := r.Race.add(seat.ID, seat.Kind)
			racer.script, racer.awaySince = seat.Script, seat.AwaySince
			racer.playOpening(r.Race.opening)
		}
	}
	isAlone := r.Mode.Rules().Matchmade && len(r.Race.Racers) < 2 && !r.inFormat1
	if r.Race.hasPersonPlaying() && !isAlone {
		r.enter(Racing)
		return
	}
	r.Race.Racers, r.Race.byID = nil, nil
	if r.Race.KnownDeal && !r.Next.HasSeed() {
		r.Next.Seed = r.Race.Seed
	}
	r.enter(Lobby)
}
