package table

import "github.com/acesup/acesup/engine"

// Kind says what a step does. Its value is the letter of the move's notation.
type Kind byte

// The kinds of step.
const (
	Deal    Kind = 'd'
	Discard Kind = 'x'
	Shift   Kind = 'm'
	Pair    Kind = 'p'
)

// Step is a move, with piles counted from 0.
type Step struct {
	Kind     Kind
	From, To uint8
}

// TurnedBack takes a step on a board that was Turned, and returns it for the original board.
func (s Step) TurnedBack(places uint8) Step {
	return Step{s.Kind, (s.From + places) % Piles, (s.To + places) % Piles}
}

// Apply plays a legal step other than a deal.
func (b *Board) Apply(step Step) {
	card := b.pop(step.From)
	switch step.Kind {
	case Shift:
		b.push(step.To, card)
	case Pair:
		b.pop(step.To)
	}
}

// layoutAfter returns the layout that Apply would leave, at less cost than copying the board.
func (b *Board) layoutAfter(step Step) uint64 {
	from, to := &b.Piles[step.From], &b.Piles[step.To]
	layout := b.layout ^ link(from.Top(), from.Second())
	switch step.Kind {
	case Shift:
		layout ^= link(from.Top(), to.Top())
	case Pair:
		layout ^= link(to.Top(), to.Second())
	}
	return layout
}

// Reverses reports whether one shift on this board gives the earlier one back.
func (b *Board) Reverses(earlier *Board) bool {
	if b.Showing != earlier.Showing || b.Unseen != earlier.Unseen {
		return false
	}
	var room [Piles * Piles]Step
	for _, step := range b.appendShifts(room[:0]) {
		if b.layoutAfter(step) == earlier.layout {
			return true
		}
	}
	return false
}

// MayDeal reports whether no plain discard is waiting.
func (b *Board) MayDeal() bool {
	tops := b.Tops()
	for i := range b.Piles {
		if b.Piles[i].Top().Higher()&tops != 0 {
			return false
		}
	}
	return true
}

// WorthDealing is MayDeal for a search. At hard it also waits for a discard over a higher card, which never hurts.
func (b *Board) WorthDealing() bool {
	if b.Level != engine.Hard {
		return b.MayDeal()
	}
	var room [Piles]Step
	return len(b.appendDiscards(room[:0])) == 0
}

// AppendSteps appends every legal step but the deal: discards, then pairs, then shifts.
func (b *Board) AppendSteps(steps []Step) []Step {
	return b.appendShifts(b.appendPairs(b.appendDiscards(steps)))
}

// appendWorthwhile appends the steps that a search must try. A discard that cannot hurt is the only one.
// The choice does not depend on the order of the piles, so boards of one key have the same future.
func (b *Board) appendWorthwhile(steps []Step) []Step {
	start := len(steps)
	steps = b.appendDiscards(steps)
	var chosen Step
	var highest Card
	for _, step := range steps[start:] {
		if card := b.Piles[step.From].Top(); card > highest && b.safeToDiscard(step.From) {
			chosen, highest = step, card
		}
	}
	if highest != 0 {
		return append(steps[:start], chosen)
	}
	return b.appendShifts(b.appendPairs(steps))
}

// safeToDiscard reports whether a beaten top card has no better use. Below easy it never has: whatever
// it could beat, so can the card that beats it. From easy on this is a rule of thumb, until the last row.
func (b *Board) safeToDiscard(from uint8) bool {
	pile := &b.Piles[from]
	switch {
	case b.Level < engine.Easy:
		return true
	case pile.Second().IsAce():
		// While this card stays, another ace has somewhere to go.
		return false
	case b.Unseen == 0:
		// The last row's result must be exact, so only a card with nothing left to beat or pair with goes unasked.
		uses := pile.Top().Lower()
		if b.Level == engine.Easiest {
			uses |= pile.Top().Twins()
		}
		return uses&b.Showing == 0
	}
	// Otherwise it is worth keeping only as half of a pair.
	return b.Level < engine.Easiest || b.Crowded() || pile.Top().Twins()&b.Showing == 0
}

func (b *Board) appendDiscards(steps []Step) []Step {
	tops := b.Tops()
	for from := range uint8(Piles) {
		pile := &b.Piles[from]
		if pile.height == 0 {
			continue
		}
		rivals := tops
		if b.Level >= engine.Hard {
			rivals |= pile.Second().Set()
		}
		if pile.Top().Higher()&rivals != 0 {
			steps = append(steps, Step{Kind: Discard, From: from})
		}
	}
	return steps
}

func (b *Board) appendPairs(steps []Step) []Step {
	if b.Level < engine.Easiest {
		return steps
	}
	for from := range uint8(Piles) {
		card := b.Piles[from].Top()
		for to := from + 1; to < Piles; to++ {
			if !card.IsAce() && card.Twins()&b.Piles[to].Top().Set() != 0 {
				steps = append(steps, Step{Pair, from, to})
			}
		}
	}
	return steps
}

func (b *Board) appendShifts(steps []Step) []Step {
	for from := range uint8(Piles) {
		card := b.Piles[from].Top()
		if card == 0 {
			continue
		}
		roams := b.Level >= engine.Easy && card.IsAce()
		for to := range uint8(Piles) {
			if target := b.Piles[to].Top(); target == 0 || roams && !target.IsAce() {
				steps = append(steps, Step{Shift, from, to})
			}
		}
	}
	return steps
}
