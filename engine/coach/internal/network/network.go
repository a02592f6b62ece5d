// Package network is the coach's evaluator: a small neural network that judges a board about to be dealt on.
//
// Each pile and each suit is the rectified sum of the rows of its features. The piles are added up, and so
// are the suits, which makes their order irrelevant. One hidden layer mixes the two totals with the features
// of the whole board, and two heads read it: the chance of winning, and the cards that will be left.
package network

import (
	"slices"

	"github.com/acesup/acesup/engine/coach/internal/table"
)

const (
	pools = 2
	// inputs counts the pooled units, which the hidden layer reads.
	inputs = pools * width
	// leftScale brings the count of cards left near the range of the other head.
	leftScale = 8
)

// Outlook is what a board promises.
type Outlook struct {
	// Win is the chance of winning.
	Win float64
	// Left is the expected number of cards left at the end.
	Left float64
}

// cardWorth is the win chance that one card left is traded for. It is so small that
// cards decide only when the win is out of reach, or two boards are as likely to win.
const cardWorth = 0.0004

// Score puts outlooks in order: higher is better.
func (o Outlook) Score() float64 { return o.Win - float64(cardWorth*o.Left) }

// Final returns the outlook of a game that ends with so many cards left.
func Final(left int) Outlook {
	if left == 0 {
		return Outlook{Win: 1}
	}
	return Outlook{Left: float64(left)}
}

// Network holds the weights for one level. It is safe for concurrent use while nothing teaches it.
type Network struct{ rows []vector }

// Evaluator runs a network. It holds the layers' working memory, so each goroutine needs its own.
type Evaluator struct {
	Network *Network

	description description
	units       [groups]vector
	pooled      [pools]vector
	// active holds the pooled units above zero, and their rows of the hidden layer's weights.
	active struct {
		count  int
		rows   [inputs]uint16
		totals [inputs]float32
	}
	hidden vector
}

// Judge returns the outlook of a board that is about to be dealt on. Its stock must not be empty.
func (e *Evaluator) Judge(board *table.Board) Outlook {
	outlook := e.forward(board)
	outlook.Left = max(outlook.Left, 0)
	return outlook
}

func (e *Evaluator) forward(board *table.Board) Outlook {
	rows, deal := e.Network.rows, board.RowsToCome()-1
	e.description.describe(board)
	e.units = [groups]vector{}
	for group := range e.units {
		addRows(&e.units[group], rows, e.description.groups[group].list(), ones)
		rectify(&e.units[group])
	}
	e.pooled = [pools]vector{}
	for pool := range e.pooled {
		addRows(&e.pooled[pool], e.units[:], members[pool], ones)
	}
	e.listActive()
	e.hidden = vector{}
	addRows(&e.hidden, rows, e.description.whole.list(), ones)
	addRows(&e.hidden, rows, e.active.rows[:e.active.count], e.active.totals[:])
	rectify(&e.hidden)
	logOdds := float64(dot(&e.hidden, &rows[winHead.at(deal, 0, 0)]))
	return Outlook{
		Win:  logistic(logOdds),
		Left: leftScale * float64(dot(&e.hidden, &rows[leftHead.at(deal, 0, 0)])),
	}
}

// logistic turns log odds into a chance. The last bit of math.Exp differs between processors,
// so this takes a short series for a 256th of the exponent, and squares it eight times.
func logistic(logOdds float64) float64 {
	const certain = 30
	x := float64(min(max(-logOdds, -certain), certain) / 256)
	odds := 1 + float64(x*(1+float64(x*(0.5+float64(x*(1.0/6))))))
	for range 8 {
		odds = float64(odds * odds)
	}
	return 1 / (1 + odds)
}

// listActive finds the pooled units above zero. It writes every one down and keeps only those, to need no branch.
//
//go:norace
func (e *Evaluator) listActive() {
	count, row := uint32(0), uint16(mixing.first)
	for pool := range e.pooled {
		for _, total := range &e.pooled[pool] {
			e.active.rows[count%inputs], e.active.totals[count%inputs] = row, total
			count -= positiveMask(total)
			row++
		}
	}
	e.active.count = int(count)
}

// members lists the groups of each pool.
var members = [pools][]uint16{{0, 1, 2, 3}, {4, 5, 6, 7}}

// ones are the scales of a plain sum.
var ones = slices.Repeat([]float32{1}, maxFeatures)
