package solver

import (
	"context"
	"slices"

	"github.com/acesup/acesup/engine"
)

// proof tries every line of a game at hardest, depth first. Only a layout with a space offers
// a choice, so it stores only those, and deals straight through the rest.
type proof struct {
	columnRules
	ctx    context.Context
	seen   forkSet
	budget int
	// path has the shifts that lead to the layout in hand.
	path []shiftInRow

	// fewest is the best result so far, and best has its shifts if this search found it.
	fewest int
	best   []shiftInRow
	// floor is a result that no line can beat.
	floor int
	// over says that the search has reached the floor, or has failed with err.
	over bool
	err  error
}

// shiftInRow is a shift, and the number of its row from 0.
type shiftInRow struct {
	step
	number uint8
	// after is the layout that it left, before any discards.
	after columns
}

// prove returns the fewest cards that can be left and the choices that do it, or toBeat if none leave fewer.
// With an error, which is errBudgetSpent or that of ctx, it returns the best that it had found.
func prove(ctx context.Context, start engine.Position, deck engine.Deck, toBeat, budget int) (int, []step, error) {
	p := &proof{ctx: ctx, budget: budget, fewest: toBeat, floor: floorOf(deck)}
	first := lastRow - start.Stock()/pileCount
	if toBeat > p.floor {
		p.playOn(p.start(start, deck), first)
	}
	var choices []step
	for number := first; number < rowCount; number++ {
		if number > first {
			choices = append(choices, step{kind: deal})
		}
		for ; len(p.best) > 0 && int(p.best[0].number) == number; p.best = p.best[1:] {
			choices = append(choices, p.best[0].step)
		}
	}
	return p.fewest, choices, p.err
}

// floorOf counts the cards that any line leaves: a last row of four suits ends the game as it lies.
func floorOf(deck engine.Deck) int {
	last := row(deck[len(deck)-pileCount:])
	if last.withoutBeaten() != last {
		return 0
	}
	return len(slices.DeleteFunc(last[:], isAce))
}

// playOn tries every line from a layout in a row.
func (p *proof) playOn(table columns, number int) {
	table = p.discardAll(table)
	for number < lastRow && !table.hasSpace() {
		number++
		table = p.discardAll(table | p.rows[number])
	}
	if left := table.count() - suitCount; number == lastRow && left < p.fewest {
		p.fewest, p.best, p.over = left, slices.Clone(p.path), left == p.floor
	}
	if table.hasSpace() && p.admit(p.forkOf(table, number)) {
		p.branch(table, number)
	}
}

// branch plays on from the deal and from each shift to a space.
func (p *proof) branch(table columns, number int) {
	if number < lastRow {
		p.playOn(table|p.rows[number+1], number+1)
	}
	depth := len(p.path)
	occupied := table.occupied()
	movable := occupied
	if depth > 0 && p.path[depth-1].after == table && int(p.path[depth-1].number) == number {
		// The card that was just moved could have gone straight to any space that is left.
		movable &^= 1 << (p.path[depth-1].to * columnBits)
	}
	p.path = append(p.path, shiftInRow{})
	for spaces := lowestBits &^ occupied; spaces != 0; spaces &= spaces - 1 {
		to := spaces.firstPile()
		// A layout earlier on the path may hold the card that was moved here before.
		before := p.cards[to][movedBit]
		for sources := movable; sources != 0 && !p.over; sources &= sources - 1 {
			from := sources.firstPile()
			after := p.put(table&(table-sources&-sources), to, p.cards[from][table.top(from)])
			p.path[depth] = shiftInRow{step{shift, uint8(from), uint8(to)}, uint8(number), after}
			p.playOn(after, number)
		}
		p.cards[to][movedBit] = before
	}
	p.path = p.path[:depth]
}

// admit stores a fork, and reports whether the search is to try it.
func (p *proof) admit(f fork) bool {
	if p.over || !p.seen.add(f) {
		return false
	}
	if p.seen.size > p.budget {
		p.err = errBudgetSpent
	} else if p.seen.size%cancelInterval == 1 {
		p.err = p.ctx.Err()
	}
	p.over = p.err != nil
	return !p.over
}
