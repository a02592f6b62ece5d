package race

import (
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
)

// What only practice allows: restarts, hints and beginning part-way through.

// restart is stored as that many undos, so that a game's moves stay plain notation.
func (r *Room) restart(event Event) (func(), error) {
	racer, err := r.racerOf(event)
	switch {
	case err != nil:
		return nil, err
	case r.Mode != Practice:
		return nil, fault.New(fault.Forbidden, "only a practice game can be restarted")
	case event.N != len(racer.Moves)+1 || !racer.isPlaying():
		return nil, ErrNoChange
	}
	return func() {
		for range racer.history.Undoable() {
			racer.play(TimedMove{undo, r.elapsed()})
		}
	}, nil
}

func (r *Room) hint(event Event) (func(), error) {
	racer, err := r.racerOf(event)
	switch {
	case err != nil:
		return nil, err
	case r.Mode != Practice:
		return nil, fault.New(fault.Forbidden, "hints are only for practice")
	case !racer.isPlaying() || racer.Position().Status() != engine.Playing:
		return nil, fault.New(fault.IllegalMove, "there is no move left to make")
	case racer.Hinted:
		return nil, ErrNoChange
	}
	return func() { racer.Hinted = true }, nil
}

// LineUpTo returns what stood of the racer's first n moves, without undos and what they took back.
// It stops short of a win, so that there is something left to play.
func (r *Racer) LineUpTo(n int) (line []engine.Move) {
	if n == len(r.Moves) && r.Left() == 0 {
		n--
	}
	for _, timed := range r.Moves[:n] {
		if timed.Move == undo {
			line = line[:len(line)-1]
		} else {
			line = append(line, timed.Move)
		}
	}
	return slices.Clip(line)
}

func (r *Racer) playOpening(moves []engine.Move) {
	for _, move := range moves {
		if r.history.Check(move) == nil {
			r.play(TimedMove{Move: move})
		}
	}
}
