package race

import (
	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
)

// MaxMoves is the most moves that one player can make in one game.
const MaxMoves = 2000

func (r *Room) configure(event Event) (func(), error) {
	if event.Player != r.Host {
		return nil, onlyHost("change the settings")
	}
	next, err := r.Next.With(event.Change)
	if err != nil {
		return nil, err
	}
	if next == r.Next {
		return nil, ErrNoChange
	}
	return func() { r.Next = next }, nil
}

func (r *Room) start(event Event) (func(), error) {
	switch {
	case event.Race <= r.Race.Number, r.Phase == Countdown:
		return nil, ErrNoChange
	case event.Race > r.Race.Number+1:
		return nil, fault.New(fault.StaleRace, "the next race is number %d, not %d", r.Race.Number+1, event.Race)
	case event.Player != r.Host:
		return r.markReady(event.Player)
	case r.Phase == Racing && !r.abandoned():
		return nil, errRaceRunning
	}
	settings, err := r.Next.With(event.Change)
	if err != nil {
		return nil, err
	}
	return func() {
		if r.Phase == Racing {
			r.finish()
		}
		r.Next = settings
		r.begin(event)
	}, nil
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
		Level:     r.Next.Level,
		Seed:      event.Seed,
		StartsAt:  r.Now.Add(r.Next.Countdown),
		TimeLimit: r.Next.TimeLimit,
	}
	if r.Next.hasSeed() {
		r.Race.Seed, r.Race.KnownDeal = r.Next.Seed, true
		r.Next.Seed = engine.Seed{}
	}
	for _, seat := range r.Seats {
		seat.Ready = false
	}
	r.Owner = r.Host
	r.enter(Countdown)
}

var errRaceRunning = fault.New(fault.RaceRunning, "someone is still playing this race, or left only a moment ago")

// abandoned reports whether everyone who has yet to finish has been away for a while.
func (r *Room) abandoned() bool {
	for _, seat := range r.Seats {
		if r.Race.Racer(seat.ID).isPlaying() && (seat.Connected() || !r.reached(seat.AwaySince.Add(Grace))) {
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
	case made >= MaxMoves:
		return nil, fault.New(fault.MoveLimit, "a game can have at most %d moves: resign to keep your count", MaxMoves)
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
	return func() { racer.stop(Resignation, r.elapsed()) }, nil
}
