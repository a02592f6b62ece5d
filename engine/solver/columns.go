package solver

import (
	"math/bits"

	"github.com/acesup/acesup/engine"
)

// columns is a layout at hardest in 64 bits. A card there can move only to a space, so every card but
// a pile's bottom one lies on the pile that it was dealt to.
//
// Each pile has 16 bits: one for each row, the latest lowest, and then one for a card moved from another pile.
// So a pile's top card is its lowest bit, a deal is one OR, and the four piles can be worked on at once.
type columns uint64

const (
	rowCount   = len(engine.Deck{}) / pileCount
	lastRow    = rowCount - 1
	columnBits = 16
	movedBit   = rowCount

	// lowestBits has the lowest bit of each pile.
	lowestBits columns = 0x0001_0001_0001_0001
	// guardBits stand for no card. They keep a carry or a borrow from reaching the next pile.
	guardBits = lowestBits << (columnBits - 1)
)

// dealtBit returns the bit of the card at a place in the deck, while it lies where it was dealt.
func dealtBit(place int) columns {
	return 1 << (place%pileCount*columnBits + lastRow - place/pileCount)
}

// top returns the number of the pile's top bit, or columnBits for an empty pile.
func (c columns) top(pile uint) int { return bits.TrailingZeros16(uint16(c >> (pile * columnBits))) }

// occupied has the lowest bit of each pile that holds a card.
func (c columns) occupied() columns {
	return (c + guardBits - lowestBits) & guardBits >> (columnBits - 1)
}

func (c columns) hasSpace() bool { return (c-lowestBits)&guardBits != 0 }

// firstPile returns the first pile that holds anything.
func (c columns) firstPile() uint {
	return uint(bits.TrailingZeros64(uint64(c))) / columnBits % pileCount
}

func (c columns) count() int { return bits.OnesCount64(uint64(c)) }

// some is 0 for no cards and otherwise 1, without a branch.
func (c columns) some() columns { return -c >> 63 }

// columnCard names a card by its dealt bit, and holds those of the cards that it beats.
type columnCard struct{ dealt, beats columns }

// columnRules plays hardest on columns, taking every discard at once.
type columnRules struct {
	// cards says what each bit of each pile stands for. A moved bit stands for the card last put there.
	cards [pileCount][columnBits + 1]columnCard
	// rows has the bits that each deal adds, which leave out the cards that their own row beats.
	rows [rowCount]columns
}

// start sets the rules up for a deck, and returns a position of it.
func (r *columnRules) start(position engine.Position, deck engine.Deck) (table columns) {
	var byCard [cardLimit]columnCard
	for place, card := range deck {
		byCard[card].dealt = dealtBit(place)
	}
	for card := suitCount; card < cardLimit; card++ {
		lower := byCard[card-suitCount]
		byCard[card].beats = lower.dealt | lower.beats
	}
	for number := range r.rows {
		cards := row(deck[number*pileCount:])
		for pile, survivor := range cards.withoutBeaten() {
			r.cards[pile][lastRow-number] = byCard[cards[pile]]
			r.rows[number] |= byCard[survivor].dealt
		}
	}
	for pile, cards := range position.Piles() {
		for _, card := range cards {
			table = r.put(table, uint(pile), byCard[card])
		}
	}
	return table
}

// put lays a card on a pile, which must be empty unless the card was dealt there.
func (r *columnRules) put(table columns, pile uint, card columnCard) columns {
	if card.dealt.firstPile() == pile {
		return table | card.dealt
	}
	r.cards[pile][movedBit] = card
	return table | 1<<(pile*columnBits+uint(movedBit))
}

// forkOf names a layout that has a space. It passes over that pile, so the others and the row fit in 63 bits.
func (r *columnRules) forkOf(table columns, number int) fork {
	const cardBits = 6
	space := (lowestBits &^ table.occupied()).firstPile()
	name := fork(number+1)*pileCount + fork(space)
	for i := uint(1); i < pileCount; i++ {
		pile := (space + i) % pileCount
		held := fork(uint16(table >> (pile * columnBits)))
		// The moved bit is widened into a number from 1 to 61 that tells its card.
		moved := fork(bits.TrailingZeros64(uint64(r.cards[pile][movedBit].dealt)))
		name = name<<(rowCount+cardBits) + held + held&(1<<movedBit)*moved
	}
	return name
}

// discardAll takes discards until none remains. This is the hottest loop, so the piles are spelled out.
func (r *columnRules) discardAll(table columns) columns {
	for {
		a, b := &r.cards[0][table.top(0)], &r.cards[1][table.top(1)]
		c, d := &r.cards[2][table.top(2)], &r.cards[3][table.top(3)]
		beaten := a.beats | b.beats | c.beats | d.beats
		if (a.dealt|b.dealt|c.dealt|d.dealt)&beaten == 0 {
			return table
		}
		// Each pile loses every card above its first unbeaten one. The highest top card of a suit stays put,
		// so it is there to beat them all.
		kept := table&^beaten | guardBits
		gone := table & (kept - lowestBits) &^ kept
		if gone == 0 {
			// The beaten top cards are not on their dealt bits, so they are moved ones.
			gone = ((a.dealt & beaten).some() | (b.dealt&beaten).some()<<columnBits |
				(c.dealt&beaten).some()<<(2*columnBits) | (d.dealt&beaten).some()<<(3*columnBits)) << movedBit
		}
		table ^= gone
	}
}
