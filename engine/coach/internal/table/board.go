package table

import "github.com/acesup/acesup/engine"

const (
	// Piles is the number of piles, and so of cards in a row.
	Piles = 4
	// Deals is the number of rows in the stock after the opening one.
	Deals = 12

	maxHeight = 17
	crowd     = 14
)

// Pile is a stack of cards.
type Pile struct {
	height uint8
	// slots holds the cards from index 1. Slot 0 is always no card, so an empty pile has a top.
	slots [maxHeight + 1]Card
}

// Height returns the number of cards in the pile.
func (p *Pile) Height() int { return int(p.height) }

// Cards returns the cards from bottom to top, without copying them.
func (p *Pile) Cards() []Card { return p.slots[1 : p.height+1] }

// Top returns the top card, or no card.
func (p *Pile) Top() Card { return p.slots[p.height] }

// Second returns the card under the top one, or no card. The pile must not be empty.
func (p *Pile) Second() Card { return p.slots[p.height-1] }

// Board is a position. It is a plain value: copy it to branch.
type Board struct {
	Piles  [Piles]Pile
	Level  engine.Level
	Unseen Set
	// Showing holds the cards in the piles.
	Showing Set
	layout  uint64
}

// Left returns the number of cards still to clear.
func (b *Board) Left() int { return ((b.Unseen | b.Showing) &^ Aces).Count() }

// RowsToCome returns the number of deals still to be made.
func (b *Board) RowsToCome() int { return b.Unseen.Count() / Piles }

// Crowded reports whether the piles hold so many cards that a search must cut corners. Where aces move and
// pairs may be kept, the boards in reach multiply with each card, and a player can hoard them on purpose.
func (b *Board) Crowded() bool { return b.Level == engine.Easiest && b.Showing.Count() > crowd }

// Tops returns the top cards.
func (b *Board) Tops() Set {
	return b.Piles[0].Top().Set() | b.Piles[1].Top().Set() | b.Piles[2].Top().Set() | b.Piles[3].Top().Set()
}

// Key identifies a board within one level, whatever the order of its piles.
// That order cannot matter to a player, for whom every order of the next row is equally likely.
func (b *Board) Key() uint64 { return b.layout ^ Scramble(uint64(b.Unseen)) }

// Deal lays four unseen cards on the piles.
func (b *Board) Deal(row [Piles]Card) {
	for pile, card := range row {
		b.Unseen &^= card.Set()
		b.push(uint8(pile), card)
	}
}

// Sorted returns the board with its piles in a standard order, so that boards of one key are alike.
func (b *Board) Sorted() Board {
	sorted := *b
	piles := &sorted.Piles
	for i := 1; i < Piles; i++ {
		for j := i; j > 0 && piles[j].Top() < piles[j-1].Top(); j-- {
			piles[j], piles[j-1] = piles[j-1], piles[j]
		}
	}
	return sorted
}

// Turned returns the board with each pile moved so many places to the left, wrapping round.
func (b *Board) Turned(places uint8) Board {
	turned := *b
	for i := range uint8(Piles) {
		turned.Piles[i] = b.Piles[(i+places)%Piles]
	}
	return turned
}

func (b *Board) push(onto uint8, card Card) {
	pile := &b.Piles[onto]
	b.layout ^= link(card, pile.Top())
	b.Showing |= card.Set()
	pile.height++
	pile.slots[pile.height] = card
}

func (b *Board) pop(from uint8) Card {
	pile := &b.Piles[from]
	card := pile.Top()
	pile.slots[pile.height] = 0
	pile.height--
	b.Showing &^= card.Set()
	b.layout ^= link(card, pile.Top())
	return card
}

// link hashes the fact that one card lies on another. All the links together fix the piles but not their order.
func link(card, beneath Card) uint64 { return Scramble(uint64(card)<<8 | uint64(beneath)) }

// Scramble is the SplitMix64 mixing function: like inputs give unrelated outputs.
func Scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
