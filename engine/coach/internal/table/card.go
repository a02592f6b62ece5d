// Package table is the coach's own model of a game: what a player sees, in a form made for search.
// Unlike an engine.Game it can be dealt imagined cards, and it never holds the real stock.
package table

import "math/bits"

// Card is suit × 16 + rank. The zero value is no card.
type Card uint8

// Ranks run from Two to Ace, and suits from 0 in the order clubs, diamonds, hearts, spades.
const (
	Two   = 2
	Ace   = 14
	Suits = 4

	suitStride = 16
	cardLimit  = Suits * suitStride
)

// NewCard returns the card of a rank and a suit.
func NewCard(rank, suit int) Card { return Card(suit*suitStride + rank) }

// Rank returns the card's rank, or 0 for no card.
func (c Card) Rank() int { return int(c % suitStride) }

// Suit returns the card's suit.
func (c Card) Suit() int { return int(c / suitStride) }

// IsAce reports whether the card is an ace.
func (c Card) IsAce() bool { return c.Rank() == Ace }

// Set is an unordered set of cards, one bit each.
type Set uint64

const (
	clubs Set = 1<<(Ace+1) - 1<<Two
	// everySuit copies a set of clubs to all four suits when multiplied by it.
	everySuit Set = 0x0001_0001_0001_0001

	// WholeDeck holds all 52 cards.
	WholeDeck = clubs * everySuit
	// Aces holds the four aces.
	Aces = everySuit << Ace
)

// SuitSet returns the 13 cards of a suit.
func SuitSet(suit int) Set { return clubs << (uint(suit) % Suits * suitStride) }

// Set returns the set of this card alone, which is empty for no card.
func (c Card) Set() Set { return 1 << (c % cardLimit) & WholeDeck }

// Higher returns the cards that beat this one.
func (c Card) Higher() Set { return SuitSet(c.Suit()) &^ (c.Set()<<1 - 1) }

// Lower returns the cards that this one beats.
func (c Card) Lower() Set { return SuitSet(c.Suit()) & (c.Set() - 1) }

// Twins returns the other cards of this rank.
func (c Card) Twins() Set { return everySuit << c.Rank() & WholeDeck &^ c.Set() }

// Count returns the number of cards in the set.
func (s Set) Count() int { return bits.OnesCount64(uint64(s)) }

// Ranks returns, as clubs, the ranks of which the set has a card, and those of which it has two or more.
func (s Set) Ranks() (once, twice Set) {
	for suit := range Suits {
		ranks := s >> (suit * suitStride) & clubs
		twice |= once & ranks
		once |= ranks
	}
	return once, twice
}

// Highest returns the set's highest card of its last suit. The set must not be empty.
func (s Set) Highest() Card { return Card(bits.Len64(uint64(s)) - 1) }

// AppendCards appends the set's cards in a fixed order.
func (s Set) AppendCards(cards []Card) []Card {
	for ; s != 0; s &= s - 1 {
		cards = append(cards, Card(bits.TrailingZeros64(uint64(s))))
	}
	return cards
}
