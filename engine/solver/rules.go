package solver

import (
	"slices"

	"github.com/acesup/acesup/engine"
)

const pileCount = 4

// layout is the four piles. The search goes row by row, so it needs no record of the stock.
type layout [pileCount]pile

// row is the four cards of one deal.
type row [pileCount]engine.Card

func topsOf(a, b, c, d pile) cardSet {
	return only(a.top()) | only(b.top()) | only(c.top()) | only(d.top())
}

func (l *layout) tops() cardSet { return topsOf(l[0], l[1], l[2], l[3]) }

// blocksDeal reports whether a plain discard is waiting.
func (l *layout) blocksDeal() bool {
	tops := l.tops()
	return slices.ContainsFunc(l[:], func(p pile) bool { return tops.beats(p.top()) })
}

func (l *layout) hasSpace() bool {
	return min(l[0], l[1], l[2], l[3]) == emptyPile
}

// rules plays the game on layouts. It restates the engine's rules in a form that is quick to search.
type rules struct {
	level engine.Level
	piles pileTree
}

func (r *rules) layoutOf(position engine.Position) layout {
	var table layout
	for i, cards := range position.Piles() {
		for _, card := range cards {
			table[i] = r.piles.push(table[i], card)
		}
	}
	return table
}

// left counts the cards on the table that are not aces.
func (r *rules) left(table *layout) int {
	left := 0
	for _, p := range table {
		left += int(r.piles[p.place()].left)
	}
	return left
}

func (r *rules) mayDiscard(from pile, tops cardSet) bool {
	return tops.beats(from.top()) || r.level >= engine.Hard && from.onHigher()
}

// appendSteps appends every legal move but the deal.
func (r *rules) appendSteps(steps []step, table *layout) []step {
	tops := table.tops()
	for from := range uint8(pileCount) {
		card := table[from].top()
		if card == noCard {
			continue
		}
		if r.mayDiscard(table[from], tops) {
			steps = append(steps, step{kind: discard, from: from})
		}
		for to := range uint8(pileCount) {
			switch target := table[to].top(); {
			case target == noCard, r.level >= engine.Easy && isAce(card) && !isAce(target):
				steps = append(steps, step{shift, from, to})
			case r.level >= engine.Easiest && from < to && rank(card) == rank(target) && !isAce(card):
				steps = append(steps, step{pair, from, to})
			}
		}
	}
	return steps
}

// apply plays a legal step other than the deal.
func (r *rules) apply(table *layout, s step) {
	card := table[s.from].top()
	table[s.from] = r.piles.pop(table[s.from])
	switch s.kind {
	case shift:
		table[s.to] = r.piles.push(table[s.to], card)
	case pair:
		table[s.to] = r.piles.pop(table[s.to])
	}
}

// discardAll takes discards until none remains. A discard never spoils another, so their
// order cannot change the outcome. This is the hottest loop, so the piles are spelled out
// to keep them in registers.
func (r *rules) discardAll(table *layout) {
	a, b, c, d := table[0], table[1], table[2], table[3]
	for {
		tops := topsOf(a, b, c, d)
		switch {
		case r.mayDiscard(a, tops):
			a = r.piles.pop(a)
		case r.mayDiscard(b, tops):
			b = r.piles.pop(b)
		case r.mayDiscard(c, tops):
			c = r.piles.pop(c)
		case r.mayDiscard(d, tops):
			d = r.piles.pop(d)
		default:
			*table = layout{a, b, c, d}
			return
		}
	}
}

// dealRow deals a card on each pile, passing over noCard.
func (r *rules) dealRow(table *layout, cards row) {
	for i, card := range cards {
		if card != noCard {
			table[i] = r.piles.push(table[i], card)
		}
	}
}

// withoutBeaten blanks the cards that another card of the row beats.
func (cards row) withoutBeaten() row {
	dealt := only(cards[0]) | only(cards[1]) | only(cards[2]) | only(cards[3])
	for i, card := range cards {
		if dealt.beats(card) {
			cards[i] = noCard
		}
	}
	return cards
}
