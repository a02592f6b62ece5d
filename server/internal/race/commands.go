package race

import (
	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
)

func (r *Room) configure(event Event) (func(), error) {
	if event.Player != r.Host {
		return nil, onlyHost("change the settings")
	}
	if r.Mode.isFixed() || r.IsQuickMatch() {
		return nil, fault.New(fault.Forbidden, "this game’s settings cannot be changed")
	}
	next, err := r.Next.With(event.Change)
	if err != nil {
		return nil, err
	}
	if next == r.Next {
		return nil, ErrNoChange
	}
	return func() { r.adopt(next) }, nil
}

// adopt begins a new series if its length changes.
func (r *Room) adopt(next Settings) {
	if next.FirstTo != r.Next.FirstTo {
		r.Series = Series{}
	}
	r.Next = next
}

// IsStartedBy reports whether a start would begin a race, and not just mark someone ready.
func (r *Room) IsStartedBy(event Event) bool {
	return event.ByRoom || event.Player == r.Host && (!r.IsQuickMatch() || r.Phase != Lobby)
}

func (r *Room) start(event Event) (func(), error) {
	switch {
	case event.Race <= r.Race.Number, r.Phase == Countdown:
		return nil, ErrNoChange
	case event.Race > r.Race.Number+1:
		return nil, fault.New(fault.StaleRace, "the next race is number %d, not %d", r.Race.Number+1, event.Race)
	case !r.IsStartedBy(event):
		return r.markReady(event.Player)
	case r.Mode.isFixed():
		return r.startOnce(event)
	case r.Phase == Racing && r.Mode != Practice && !r.abandoned():
		return nil, errRaceRunning
	}
	settings, err := r.Next.With(event.Change)
	if err != nil {
		return nil, err
	}
	return func() {
		if r.Phase == Racing {
			if r.Mode == Practice {
				r.Race.Racers[0].giveUp(Resignation, r.elapsed())
			}
			r.finish()
		}
		r.adopt(settings)
		r.begin(event)
	}, nil
}

// startOnce starts the only race of a daily or ghost room, on the settings that it was made with.
func (r *Room) startOnce(event Event) (func(), error) {
	switch {
	case r.Phase == Racing:
		return nil, ErrNoChange
	case r.Phase == Finished:
		return nil, fault.New(fault.Closed, "this game can be played only once")
	case r.Mode == Daily && r.reached(r.Day.Closes()):
		return nil, ErrDayClosed
	}
	return func() { r.begin(event) }, nil
}

func (r *Room) markReady(player string) (func(), error) {
	seat := r.Seat(player)
	if seat == nil || seat.Ready || r.Running() {
		return nil, ErrNoChange
	}
	return func() { seat.Ready = true }, nil
}

func (r *Room) begin(event Event) {
	r.Race = &Race{
		ID:        event.Game,
		Number:    event.Race,
		Mode:      r.Mode,
		Day:       r.Day,
		Level:     r.Next.Level,
		Seed:      event.Seed,
		Winnable:  event.Winnable || r.Mode == Daily,
		Relaxed:   r.Next.Relaxed,
		opening:   event.Opening,
		StartsAt:  r.Now.Add(r.Next.Countdown),
		TimeLimit: r.Next.TimeLimit,
	}
	if r.Next.hasSeed() {
		r.Race.Seed, r.Race.KnownDeal = r.Next.Seed, r.Next.isKnown(r.Mode)
		r.Next.Seed = engine.Seed{}
	}
	if r.Mode == Practice {
		r.Race.StartsAt = r.Now
	}
	if r.Next.Relaxed {
		r.Race.TimeLimit = max(r.Next.TimeLimit, relaxedTimeLimit)
	}
	if r.Series.Champion != "" {
		r.Series = Series{}
	}
	for _, seat := range r.Seats {
		if seat.Ready = false; seat.Kind == BotKind {
			seat.Script = event.Scripts[seat.ID]
		}
	}
	r.Owner = r.Host
	r.enter(Countdown)
}

var errRaceRunning = fault.New(fault.RaceRunning, "someone is still playing this race, or left only a moment ago")

// abandoned reports whether everyone who has yet to finish has been away for a while.
func (r *Room) abandoned() bool {
	for _, seat := range r.Seats {
		if r.Race.Racer(seat.ID).isPersonPlaying() && (seat.Connected() || !r.reached(seat.AwaySince.Add(Grace))) {
			return false
		}
	}
	return true
}

func (r *Room) end(event Event) (func(), error) {
	switch {
	case event.Player != r.Host:
		return nil, onlyHost("end a race")
	case event.Race != r.Race.Number || r.Phase != Racing:
		return nil, ErrNoChange
	case !r.abandoned():
		return nil, errRaceRunning
	}
	return r.finish, nil
}

// racerOf returns the sender of a move or resignation, if it is meant for the present race.
func (r *Room) racerOf(event Event) (*Racer, error) {
	if event.Race != r.Race.Number {
		return nil, fault.New(fault.StaleRace, "that was meant for race %d, and this is race %d", event.Race, r.Race.Number)
	}
	racer := r.Race.Racer(event.Player)
	if racer == nil {
		return nil, fault.New(fault.IllegalMove, "you have not been dealt in: wait for the next race to begin")
	}
	return racer, nil
}

func (r *Room) move(event Event) (func(), error) {
	racer, err := r.racerOf(event)
	if err != nil {
		return nil, err
	}
	made := len(racer.Moves)
	switch {
	case event.N < 1 || event.N > made+1:
		return nil, fault.New(fault.OutOfOrder, "your next move is number %d, not %d", made+1, event.N)
	case event.N <= made && racer.Moves[event.N-1].Move == event.Move:
		return nil, ErrNoChange
	case event.N <= made:
		return nil, fault.New(fault.Conflict, "move %d was already played differently, perhaps in another tab", event.N)
	case !racer.isPlaying():
		return nil, fault.New(fault.IllegalMove, "your game is over")
	case made >= r.Mode.maxMoves():
		return nil, fault.New(fault.MoveLimit, "a game can have at most %d moves: resign to keep your count", r.Mode.maxMoves())
	}
	if err := racer.history.Check(event.Move); err != nil {
		return nil, fault.New(fault.IllegalMove, "%v", err)
	}
	return func() { racer.play(TimedMove{event.Move, r.elapsed()}) }, nil
}

func (r *Room) resign(event Event) (func(), error) {
	racer, err := r.racerOf(event)
	if err != nil {
		return nil, err
	}
	if !racer.isPlaying() {
		return nil, ErrNoChange
	}
	return func() { racer.giveUp(Resignation, r.elapsed()) }, nil
}
