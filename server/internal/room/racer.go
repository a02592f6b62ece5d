package room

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

// Undo is the move that takes back the one before.
var Undo, _ = engine.ParseMove("u")

// TimedMove is a move and how long after the start the server stored it.
type TimedMove struct {
	Move engine.Move   `json:"move"`
	At   time.Duration `json:"at"`
	// Credit is the wait for the row that this move was the first to follow.
	Credit time.Duration `json:"credit,omitzero"`
}

// Play is what one player did in a race: the part of a Racer that is stored.
type Play struct {
	ID string `json:"id"`
	// Kind is empty for a person.
	Kind      ScriptKind    `json:"kind,omitzero"`
	Moves     []TimedMove   `json:"moves"`
	Status    Status        `json:"status"`
	StoppedAt time.Duration `json:"stopped_at,omitzero"`
	Place     int           `json:"place,omitzero"`
	Hinted    bool          `json:"hinted,omitzero"`
	// Forfeited means that the player first took help after a deal, when they may have been losing.
	// Such a game counts as a loss, where one with help from the start does not count at all.
	Forfeited bool `json:"forfeited,omitzero"`
	// Unaided is how many moves were made before the help, if the game was Forfeited.
	Unaided int `json:"unaided,omitzero"`
	// Interrupted means that someone else stopped the player: by cutting the race short, or by removing them.
	Interrupted bool `json:"interrupted,omitzero"`
	// Removed racers were removed by the host during the race, and are placed last.
	Removed bool `json:"removed,omitzero"`
	// Masked means that the host had replaced the player's name by the end of the race.
	Masked bool `json:"masked,omitzero"`
}

// Racer is one player's game in a race, with all that follows from their moves.
type Racer struct {
	Play

	history *engine.History
	script  *Script
	// awaySince is that of the racer's seat.
	awaySince time.Time
	clock     netClock
	// firstReached holds when each count was first reached. Undoing and redoing cannot change it.
	firstReached [StartingCount + 1]reading
	hasReached   [StartingCount + 1]bool
	// beforeDeal holds the board as it stood before each deal, by the rows that were still to come.
	beforeDeal [Rows]Board
	// asDealt holds the table as each deal left it, by the rows that were still to come.
	asDealt [Rows]engine.Position
	// lastProgress is when the racer last dealt or reached a new lowest count.
	lastProgress time.Duration
	lowest       int
	undidADeal   bool
	// made holds the moves that have not been undone, and undone those that redo would replay.
	made, undone []engine.Move
}

// Board is a position and the number of moves that led to it.
type Board struct {
	Position engine.Position
	N        int
}

func newRacer(player string, kind ScriptKind, history *engine.History) *Racer {
	return &Racer{
		Play:       Play{ID: player, Kind: kind, Status: Playing},
		lowest:     StartingCount,
		history:    history,
		clock:      newNetClock(),
		hasReached: [...]bool{StartingCount: true},
		asDealt:    [...]engine.Position{Rows - 1: history.Position()},
	}
}

// Position is the racer's table.
func (r *Racer) Position() engine.Position { return r.history.Position() }

// Left is the number of cards still to clear.
func (r *Racer) Left() int { return r.history.Position().Left() }

// RowSize is how many cards a deal lays out, and Rows how many rows a deck has.
const (
	RowSize = 4
	Rows    = 13
)

// Row is how many rows the racer has been dealt, from 1 to 13.
func (r *Racer) Row() int { return Rows - r.Position().Stock()/RowSize }

// Splits returns the racer's count at the end of each row that they have dealt past. The rest are 0.
func (r *Racer) Splits() (splits [Rows - 1]uint8) {
	for row := range r.Row() - 1 {
		splits[row] = uint8(r.beforeDeal[Rows-1-row].Position.Left())
	}
	return splits
}

// Time is the net time that the racer took to first reach their present count. It breaks ties.
func (r *Racer) Time() time.Duration { return r.firstReached[r.Left()].time }

// Credit is what was taken off the store's clock to give Time.
func (r *Racer) Credit() time.Duration { return r.firstReached[r.Left()].credit }

// IsPlaying is false for a nil racer: someone who was not dealt in.
func (r *Racer) IsPlaying() bool { return r != nil && r.Status == Playing }

func (r *Racer) isPersonPlaying() bool { return r.IsPlaying() && r.Kind == "" }

func (r *Racer) board() Board { return Board{r.history.Position(), len(r.Moves)} }

// play makes a move that has been checked.
func (r *Racer) play(timed TimedMove) {
	before := r.board()
	if err := r.history.Apply(timed.Move); err != nil {
		panic("room: a checked move was refused: " + err.Error())
	}
	r.Moves = append(r.Moves, timed)
	after := r.history.Position()
	switch {
	case after.Stock() < before.Position.Stock():
		r.beforeDeal[before.Position.Stock()/RowSize], r.lastProgress = before, timed.At
		r.asDealt[after.Stock()/RowSize] = after
	case after.Stock() > before.Position.Stock():
		r.noteHelp(before.N)
		r.undidADeal = true
	case after.Left() < r.lowest:
		r.lowest, r.lastProgress = after.Left(), timed.At
	}
	net := r.clock.advance(timed, r.Row())
	if !r.hasReached[after.Left()] {
		r.firstReached[after.Left()], r.hasReached[after.Left()] = net, true
	}
	r.trackRedo(timed.Move)
	// A stuck game that undo can reopen goes on.
	if after.Status() != engine.Playing && r.history.Undoable() == 0 {
		r.Status, r.StoppedAt = Status(after.Status()), timed.At
	}
}

func (r *Racer) trackRedo(move engine.Move) {
	if move == Undo {
		last := len(r.made) - 1
		r.made, r.undone = r.made[:last], append(r.undone, r.made[last])
		return
	}
	r.made = append(r.made, move)
	if move == r.redo() {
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

// playOpening makes the moves that a practice game begins with, as far as they are legal.
func (r *Racer) playOpening(moves []engine.Move) {
	for _, move := range moves {
		if r.history.Check(move) == nil {
			r.play(TimedMove{Move: move})
		}
	}
}

// giveUp ends a game that is still being played, for the given reason or as stuck if it was.
func (r *Racer) giveUp(reason Status, at time.Duration) {
	if !r.IsPlaying() {
		return
	}
	r.Status, r.StoppedAt = reason, at
	if r.Position().Status() == engine.Stuck {
		r.Status = Stuck
	}
}

// LineUpTo returns what stood of the racer's first n moves, without undos and what they took back.
// It stops short of a win, so that there is something left to play.
func (p Play) LineUpTo(n int) (line []engine.Move) {
	if n == len(p.Moves) && p.Status == Won {
		n--
	}
	for _, timed := range p.Moves[:n] {
		if timed.Move == Undo {
			line = line[:len(line)-1]
		} else {
			line = append(line, timed.Move)
		}
	}
	return line
}

// HadHelp reports whether the racer took a hint, undid a deal, or began part of the way through.
func (r *Racer) HadHelp() bool {
	return r.Hinted || r.undidADeal || len(r.Moves) > 0 && r.Moves[0].At == 0
}

// noteHelp is called just before the racer is helped, with the number of moves that they have made by then.
func (r *Racer) noteHelp(made int) {
	hasDealt := r.beforeDeal[Rows-1] != Board{}
	if !r.Forfeited && !r.HadHelp() && hasDealt {
		r.Forfeited, r.Unaided = true, made
	}
}

// OwnWork returns the moves by which a player's skill is judged. Unless they are the whole game, the player
// is not to blame for the rows that they leave unfinished.
func (p Play) OwnWork() (moves []TimedMove, isWholeGame bool) {
	if p.Unaided > 0 {
		return p.Moves[:min(p.Unaided, len(p.Moves))], false
	}
	return p.Moves, !p.Interrupted
}
