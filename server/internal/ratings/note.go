package ratings

import (
	"math"
	"strconv"

	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/results"
)

// bearing is how a game bears on its player's rating. Its values are stored.
type bearing int

const (
	unrated bearing = iota
	rated
	// ratedIfWorse is a game in which the player first took help after a deal.
	ratedIfWorse
	bearings
)

// outcome is how a race against anyone, bots included, ended for a player. Its values are stored.
type outcome int

const (
	noRace outcome = iota
	lostRace
	wonRace
	outcomes
)

// note is all that is kept of a game for its player's ratings and progress.
type note struct {
	bearing bearing
	outcome outcome
	// hasRivals means that other people were in the race, and few enough to know each other.
	hasRivals bool
	// The grade is zero for an unrated game. Its weights are kept to a tenth, and it has no words.
	grade coach.Grade
}

// The counts of values that a stored accuracy, weight and slip can have.
const accuracies, weights, slips = 101, 131, 8

// String packs the note into one number in base 36, of at most six digits.
func (n note) String() string {
	var packed int64
	push := func(value, values int) { packed = packed*int64(values) + int64(min(value, values-1)) }
	tenths := func(weight float64) int { return int(math.Round(10 * weight)) }
	push(tenths(n.grade.SlipCost), weights)
	push(int(n.grade.Slip), slips)
	push(tenths(n.grade.Weight), weights)
	push(n.grade.Accuracy, accuracies)
	push(map[bool]int{true: 1}[n.hasRivals], 2)
	push(int(n.outcome), int(outcomes))
	push(int(n.bearing), int(bearings))
	return strconv.FormatInt(packed, 36)
}

// noteOn returns the zero note for a game that has yet to get one.
func noteOn(played results.Played) (n note) {
	packed, err := strconv.ParseUint(played.Note, 36, 32)
	if err != nil {
		return n
	}
	pop := func(values int) (value int) {
		value, packed = int(packed%uint64(values)), packed/uint64(values)
		return value
	}
	n.bearing = bearing(pop(int(bearings)))
	n.outcome = outcome(pop(int(outcomes)))
	n.hasRivals = pop(2) == 1
	n.grade.Accuracy = pop(accuracies)
	n.grade.Weight = float64(pop(weights)) / 10
	n.grade.Slip = coach.Slip(pop(slips))
	n.grade.SlipCost = float64(pop(weights)) / 10
	return n
}
