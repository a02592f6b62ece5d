package race

import (
	"time"

	"github.com/acesup/acesup/engine"
)

// Status is how a player stands in the present race.
type Status string

// Waiting is the status of a seated player who has not been dealt in.
const (
	Waiting     Status = "waiting"
	Playing            = Status(engine.Playing)
	Won                = Status(engine.Won)
	Stuck              = Status(engine.Stuck)
	Resignation Status = "resigned"
	Timeout     Status = "timeout"
)

// StartingCount is how many cards there are to clear.
const StartingCount = 48

const rowSize = 4

var undo, _ = engine.ParseMove("u")

// TimedMove is a move and how long after the start the server stored it.
type TimedMove struct {
	Move engine.Move   `json:"move"`
	At   time.Duration `json:"at"`
}

// Racer is one player's game in a race.
type Racer struct {
	ID string `json:"id"`
	// Kind is empty for a person.
	Kind      ScriptKind    `json:"kind,omitzero"`
	Moves     []TimedMove   `json:"moves"`
	Status    Status        `json:"status"`
	StoppedAt time.Duration `json:"stopped_at,omitzero"`
	Place     int           `json:"place,omitzero"`
	Hinted    bool          `json:"hinted,omitzero"`
	// Removed racers were removed by the host during the race, and are placed last.
	Removed bool `json:"removed,omitzero"`

	history *engine.History
	script  *Script
	// firstReached holds when each count was first reached. Undoing and redoing cannot change it.
	firstReached map[int]time.Duration
	// beforeDeal holds the board as it stood before each deal, by the size of the stock.
	beforeDeal map[int]moment
	// lastProgress is when the racer last dealt or reached a new lowest count.
	lastProgress time.Duration
	lowest       int
	undidADeal   bool
	// standing holds the moves that have not been undone, and undone those that redo would replay.
	standing, undone []engine.Move
}

// moment is a position and the number of moves that led to it.
type moment struct {
	position engine.Position
	n        int
}

func newRacer(player string, kind ScriptKind, history *engine.History) *Racer {
	return &Racer{
		ID:           player,
		Kind:         kind,
		lowest:       StartingCount,
		Status:       Playing,
		history:      history,
		firstReached: map[int]time.Duration{StartingCount: 0},
		beforeDeal:   map[int]moment{},
	}
}

// Position is the racer's table.
func (r *Racer) Position() engine.Position { return r.history.Position() }

// Left is the number of cards still to clear.
func (r *Racer) Left() int { return r.history.Position().Left() }

// Time is how long the racer took to first reach their present count. It breaks ties.
func (r *Racer) Time() time.Duration { return r.firstReached[r.Left()] }

// isPlaying is false for a nil racer: someone who was not dealt in.
func (r *Racer) isPlaying() bool { return r != nil && r.Status == Playing }

func (r *Racer) isPersonPlaying() bool { return r.isPlaying() && r.Kind == "" }

// CountsByRow returns the count at the end of each row that the racer reached.
func (r *Racer) CountsByRow() (counts []int) {
	for stock := StartingCount; stock > r.history.Position().Stock(); stock -= rowSize {
		counts = append(counts, r.beforeDeal[stock].position.Left())
	}
	return append(counts, r.Left())
}

func (r *Racer) present() moment { return moment{r.history.Position(), len(r.Moves)} }

// play makes a move that has been checked.
func (r *Racer) play(timed TimedMove) {
	before := r.present()
	if err := r.history.Apply(timed.Move); err != nil {
		panic("race: a checked move was refused: " + err.Error())
	}
	r.Moves = append(r.Moves, timed)
	after := r.history.Position()
	switch {
	case after.Stock() < before.position.Stock():
		r.beforeDeal[before.position.Stock()], r.lastProgress = before, timed.At
	case after.Stock() > before.position.Stock():
		r.undidADeal = true
	case after.Left() < r.lowest:
		r.lowest, r.lastProgress = after.Left(), timed.At
	}
	if _, reached := r.firstReached[after.Left()]; !reached {
		r.firstReached[after.Left()] = timed.At
	}
	r.trackRedo(timed.Move)
	// A stuck game that undo can reopen goes on.
	if after.Status() != engine.Playing && r.history.Undoable() == 0 {
		r.Status, r.StoppedAt = Status(after.Status()), timed.At
	}
}

func (r *Racer) trackRedo(move engine.Move) {
	if move == undo {
		last := len(r.standing) - 1
		r.standing, r.undone = r.standing[:last], append(r.undone, r.standing[last])
		return
	}
	if r.standing = append(r.standing, move); move == r.redo() {
		r.undone = r.undone[:len(r.undone)-1]
	} else {
		r.undone = nil
	}
}

// redo returns the latest undone move that can be made again, or the zero Move.
func (r *Racer) redo() (move engine.Move) {
	if len(r.undone) > 0 {
		move = r.undone[len(r.undone)-1]
	}
	return move
}

// giveUp ends a game for the given reason, or as stuck if it was.
func (r *Racer) giveUp(reason Status, at time.Duration) {
	if r.Status, r.StoppedAt = reason, at; r.history.Position().Status() == engine.Stuck {
		r.Status = Stuck
	}
}
