package network

import (
	"math"
	"math/rand/v2"

	"github.com/acesup/acesup/engine/coach/internal/table"
)

// leftWeight is how much an error in the cards left counts beside one in the win chance.
const leftWeight = 0.05

// Learner teaches a network by gradient descent, with AdaGrad's step size for each row,
// so that rare features learn as fast as common ones.
type Learner struct {
	Evaluator
	// Rate scales every step.
	Rate float32
	// effort sums each row's squared gradients.
	effort []float64
	steps  [max(inputs, maxFeatures)]float32
}

// Random returns a network of small random weights.
func Random(random *rand.Rand) *Network {
	rows := make([]vector, rowCount)
	for index := range rows {
		spread := float32(0.1)
		if index >= mixing.first {
			spread = 0.2
		}
		for i := range rows[index] {
			rows[index][i] = (random.Float32() - 0.5) * spread
		}
	}
	// The heads start alike at every stage, so that the hidden units come to mean the same throughout.
	for deal := range table.Deals {
		for _, head := range []grid{stageBias, winHead, leftHead} {
			rows[head.at(deal, 0, 0)] = rows[head.first]
		}
	}
	return &Network{rows}
}

// NewLearner returns a learner that teaches a network, changing it in place.
func NewLearner(network *Network) *Learner {
	return &Learner{Evaluator: Evaluator{Network: network}, effort: make([]float64, rowCount)}
}

// Teach moves the network's judgement of a board one step toward the target.
func (l *Learner) Teach(board *table.Board, target Outlook) {
	guess := l.forward(board)
	rows, deal := l.Network.rows, board.RowsToCome()-1
	heads := []uint16{winHead.at(deal, 0, 0), leftHead.at(deal, 0, 0)}
	errors := []float32{float32(guess.Win - target.Win), float32((guess.Left-target.Left)/leftScale) * leftWeight}

	var atHidden vector
	addRows(&atHidden, rows, heads, errors)
	keepActive(&atHidden, &l.hidden)
	l.descend(heads, errors, &l.hidden)

	var atPools [pools]vector
	active := l.active.rows[:l.active.count]
	for _, row := range active {
		input := uint(row) - uint(mixing.first)
		atPools[input/width][input%width] = dot(&atHidden, &rows[row])
	}
	l.descend(active, l.active.totals[:], &atHidden)
	l.descend(l.description.whole.list(), ones, &atHidden)

	for pool := range members {
		for _, group := range members[pool] {
			atUnits := atPools[pool]
			keepActive(&atUnits, &l.units[group])
			l.descend(l.description.groups[group].list(), ones, &atUnits)
		}
	}
}

// descend steps each chosen row against its gradient, which is its scale times the direction.
func (l *Learner) descend(chosen []uint16, scales []float32, direction *vector) {
	// A row's first steps would otherwise be full-sized however slight the error.
	const headStart = 1
	size := dot(direction, direction)
	for i, row := range chosen {
		l.effort[row] += float64(size * scales[i] * scales[i])
		l.steps[i] = -l.Rate * scales[i] / float32(math.Sqrt(float64(float32(headStart+l.effort[row]))))
	}
	addToRows(direction, l.Network.rows, chosen, l.steps[:])
}
