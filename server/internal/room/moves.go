package room

import (
	"time"

	"github.com/acesup/acesup/engine"
)

// byRacer wraps the judge of something that a racer does in their own game, at a time since the start.
func byRacer(judge func(*Racer, Rules, Event, time.Duration) (effect, error)) func(*Room, Event) (effect, error) {
	return func(r *Room, event Event) (effect, error) {
		racer := r.Race.Racer(event.Player)
		switch {
		case event.Race != r.Race.Number:
			return nil, refuse(staleRace, "that was meant for race %d, and this is race %d", event.Race, r.Race.Number)
		case racer == nil:
			return nil, refuse(illegalMove, "you have not been dealt in: wait for the next race to begin")
		}
		return judge(racer, r.Mode.Rules(), event, r.elapsed())
	}
}

func (r *Racer) move(rules Rules, event Event, at time.Duration) (effect, error) {
	made := len(r.Moves)
	switch {
	case event.N < 1 || event.N > made+1:
		return nil, refuse(outOfOrder, "your next move is number %d, not %d", made+1, event.N)
	case event.N <= made && r.Moves[event.N-1].Move == event.Move:
		return nil, ErrNoChange
	case event.N <= made:
		return nil, refuse(conflict, "move %d was already played differently, perhaps in another tab", event.N)
	case !r.IsPlaying():
		return nil, refuse(illegalMove, "your game is over")
	case made >= rules.MaxMoves:
		return nil, refuse(moveLimit, "a game can have at most %d moves: resign to keep your count", rules.MaxMoves)
	}
	if err := r.history.Check(event.Move); err != nil {
		return nil, refuse(illegalMove, "%v", err)
	}
	timed := TimedMove{Move: event.Move, At: at, Credit: r.clock.creditFor(at, event.RoundTrip)}
	return func() { r.play(timed) }, nil
}

func (r *Racer) resign(_ Rules, _ Event, at time.Duration) (effect, error) {
	if !r.IsPlaying() {
		return nil, ErrNoChange
	}
	return func() { r.giveUp(Resignation, at) }, nil
}

// restart is stored as that many undos, so that a game's moves stay plain notation.
func (r *Racer) restart(rules Rules, event Event, at time.Duration) (effect, error) {
	switch {
	case !rules.Aids:
		return nil, refuse(forbidden, "only a practice game can be restarted")
	case event.N != len(r.Moves)+1 || !r.IsPlaying():
		return nil, ErrNoChange
	}
	return func() {
		for range r.history.Undoable() {
			r.play(TimedMove{Move: Undo, At: at})
		}
	}, nil
}

func (r *Racer) hint(rules Rules, _ Event, _ time.Duration) (effect, error) {
	switch {
	case !rules.Aids:
		return nil, refuse(forbidden, "hints are only for practice")
	case !r.IsPlaying() || r.Position().Status() != engine.Playing:
		return nil, refuse(illegalMove, "there is no move left to make")
	case r.Hinted:
		return nil, ErrNoChange
	}
	return func() {
		r.noteHelp(len(r.Moves))
		r.Hinted = true
	}, nil
}
