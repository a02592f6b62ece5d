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

// TimedMove is a move and how long after the start the server stored it.
type TimedMove struct {
	Move engine.Move   `json:"move"`
	At   time.Duration `json:"at"`
}

// Racer is one player's game in a race.
type Racer struct {
	ID        string        `json:"id"`
	Name      string        `json:"name"`
	Moves     []TimedMove   `json:"moves"`
	Status    Status        `json:"status"`
	StoppedAt time.Duration `json:"stopped_at,omitzero"`
	Place     int           `json:"place,omitzero"`

	history *engine.History
	// firstReached holds when each count was first reached. Undoing and redoing cannot change it.
	firstReached map[int]time.Duration
	// beforeDeal holds the board as it stood before each deal, by the size of the stock.
	beforeDeal map[int]moment
}

// moment is a position and the number of moves that led to it.
type moment struct {
	position engine.Position
	n        int
}

func newRacer(player, name string, history *engine.History) *Racer {
	return &Racer{
		ID:           player,
		Name:         name,
		Status:       Playing,
		history:      history,
		firstReached: map[int]time.Duration{StartingCount: 0},
		beforeDeal:   map[int]moment{},
	}
}

// Left is the number of cards still to clear.
func (r *Racer) Left() int { return r.history.Position().Left() }

// Time is how long the racer took to first reach their present count. It breaks ties.
func (r *Racer) Time() time.Duration { return r.firstReached[r.Left()] }

// isPlaying is false for a nil racer: someone who was not dealt in.
func (r *Racer) isPlaying() bool { return r != nil && r.Status == Playing }

func (r *Racer) present() moment { return moment{r.history.Position(), len(r.Moves)} }

// play makes a move that has been checked.
func (r *Racer) play(timed TimedMove) {
	before := r.present()
	if err := r.history.Apply(timed.Move); err != nil {
		panic("race: a checked move was refused: " + err.Error())
	}
	r.Moves = append(r.Moves, timed)
	after := r.history.Position()
	if after.Stock() < before.position.Stock() {
		r.beforeDeal[before.position.Stock()] = before
	}
	if _, reached := r.firstReached[after.Left()]; !reached {
		r.firstReached[after.Left()] = timed.At
	}
	if status := Status(after.Status()); status != Playing {
		r.stop(status, timed.At)
	}
}

func (r *Racer) stop(status Status, at time.Duration) { r.Status, r.StoppedAt = status, at }
