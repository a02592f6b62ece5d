package engine

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

const deckSize = 52

// Deck is the 52 cards in dealing order: card k lands on pile k mod 4.
type Deck [deckSize]Card

// String writes the cards separated by spaces, which is itself a seed.
func (d Deck) String() string { return joinCards(d[:]) }

// freshDeck is AC AD AH AS 2C 2D … KS, the order that numbered deals start from.
func freshDeck() Deck {
	var deck Deck
	for i := range deck {
		rank := i/suitCount + 1
		if rank == 1 {
			rank = aceRank
		}
		deck[i] = newCard(rank, i%suitCount)
	}
	return deck
}

// numberedDeck is the classic Microsoft shuffle. Its output must never change.
func numberedDeck(number uint32) Deck {
	var deck Deck
	rest := freshDeck()
	state := number
	for dealt := range deck {
		remaining := uint32(deckSize - dealt)
		state = (state*214013 + 2531011) % (1 << 31)
		pick := (state >> 16) % remaining
		deck[dealt] = rest[pick]
		rest[pick] = rest[remaining-1]
	}
	return deck
}

// textDeck orders the cards by SHA-256 of "text:CARD". Its output must never change.
func textDeck(text string) Deck {
	deck := freshDeck()
	hashes := make(map[Card][]byte, deckSize)
	for _, card := range deck {
		hash := sha256.Sum256([]byte(text + ":" + card.String()))
		hashes[card] = hash[:]
	}
	slices.SortFunc(deck[:], func(a, b Card) int { return bytes.Compare(hashes[a], hashes[b]) })
	return deck
}

// listedDeck accepts the cards only if each of the 52 is there once.
func listedDeck(cards []Card) (Deck, error) {
	copies := make(map[Card]int, deckSize)
	for _, card := range cards {
		copies[card]++
	}
	var missing, repeated []Card
	for _, card := range freshDeck() {
		switch {
		case copies[card] == 0:
			missing = append(missing, card)
		case copies[card] > 1:
			repeated = append(repeated, card)
		}
	}
	var flaws []string
	if len(missing) > 0 {
		flaws = append(flaws, "missing "+joinCards(missing))
	}
	if len(repeated) > 0 {
		flaws = append(flaws, "repeated "+joinCards(repeated))
	}
	if len(flaws) > 0 {
		return Deck{}, fmt.Errorf("these cards are not a whole deck: %s", strings.Join(flaws, "; "))
	}
	return Deck(cards), nil
}
