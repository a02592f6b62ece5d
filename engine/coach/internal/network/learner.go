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
}

// NewLearner returns a learner with a network of small random weights.
func NewLearner(random *rand.Rand) *Learner {
	rows := make([]vector, rowCount)
	for index := range rows {
		spread := float32(0.1)
		if index >= mixing.first {
			spread = 0.3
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
	return &Learner{Evaluator: Evaluator{Network: &Network{rows}}, effort: make([]float64, rowCount)}
}

// Teach moves the network's judgement of a board one step toward the target.
func (l *Learner) Teach(board *table.Board, target Outlook) {
	guess := l.forward(board)
	rows, deal := l.Network.rows, board.RowsToCome()-1
	winRow, leftRow := winHead.at(deal, 0, 0), leftHead.at(deal, 0, 0)
	winError := float32(guess.Win - target.Win)
	leftError := float32((guess.Left-target.Left)/leftScale) * leftWeight

	var atHidden vector
	atHidden.addScaled(&rows[winRow], winError)
	atHidden.addScaled(&rows[leftRow], leftError)
	atHidden.keepActive(&l.hidden)
	hiddenSize := l.hidden.dot(&l.hidden)
	l.descend(winRow, &l.hidden, hiddenSize, winError)
	l.descend(leftRow, &l.hidden, hiddenSize, leftError)

	atPools := l.teachMixing(&atHidden, deal)
	for group := range l.units {
		atUnits := atPools[poolOf(group)]
		atUnits.keepActive(&l.units[group])
		size := atUnits.dot(&atUnits)
		for _, row := range l.description.groups[group].list() {
			l.descend(row, &atUnits, size, 1)
		}
	}
}

// teachMixing updates the hidden layer's weights, and returns the gradient at its inputs.
func (l *Learner) teachMixing(atHidden *vector, deal int) (atPools [pools]vector) {
	size := atHidden.dot(atHidden)
	l.descend(stageBias.at(deal, 0, 0), atHidden, size, 1)
	for pool := range l.pooled {
		for i, total := range &l.pooled[pool] {
			if total > 0 {
				row := mixing.at(pool, i, 0)
				atPools[pool][i] = atHidden.dot(&l.Network.rows[row])
				l.descend(row, atHidden, size, total)
			}
		}
	}
	return atPools
}

// descend steps a row against the gradient scale × direction. size is the direction's squared length.
func (l *Learner) descend(row uint16, direction *vector, size, scale float32) {
	// A row's first steps would otherwise be full-sized however slight the error.
	const headStart = 1
	l.effort[row] += float64(size * scale * scale)
	step := l.Rate / float32(math.Sqrt(headStart+l.effort[row]))
	l.Network.rows[row].addScaled(direction, -step*scale)
}
