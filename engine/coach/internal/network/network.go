// Package network is the coach's evaluator: a small neural network that judges a board about to be dealt on.
//
// Each pile and each suit is the rectified sum of the rows of its features. The piles are added up, and so
// are the suits, which makes their order irrelevant. One hidden layer mixes the two totals, and two
// heads read it: the chance of winning, and the cards that will be left.
package network

import (
	"math"

	"github.com/acesup/acesup/engine/coach/internal/table"
)

const (
	pools = 2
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
	hidden      vector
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
	e.pooled = [pools]vector{}
	for group := range e.units {
		units := &e.units[group]
		units.setSum(rows, e.description.groups[group].list())
		units.rectify()
		e.pooled[poolOf(group)].addScaled(units, 1)
	}
	e.hidden = rows[stageBias.at(deal, 0, 0)]
	for pool := range e.pooled {
		for i, total := range &e.pooled[pool] {
			if total > 0 {
				e.hidden.addScaled(&rows[mixing.at(pool, i, 0)], total)
			}
		}
	}
	e.hidden.rectify()
	logOdds := float64(e.hidden.dot(&rows[winHead.at(deal, 0, 0)]))
	return Outlook{
		Win:  1 / (1 + math.Exp(-logOdds)),
		Left: leftScale * float64(e.hidden.dot(&rows[leftHead.at(deal, 0, 0)])),
	}
}

func poolOf(group int) int { return group / table.Piles }
