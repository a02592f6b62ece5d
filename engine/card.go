// Package engine holds the cards, seeds, notation and rules of Aces Up.
//
// It is pure: values in, values out, with no I/O, clock or randomness.
package engine

import (
	"fmt"
	"strings"
)

// Card is one of the 52 cards. The zero value is no card.
type Card uint8

const (
	rankLetters = "23456789TJQKA"
	suitLetters = "CDHS"

	lowestRank = 2
	aceRank    = 14
	suitCount  = 4

	noCard Card = 0
)

func newCard(rank, suit int) Card { return Card(rank*suitCount + suit) }

func (c Card) rank() int   { return int(c) / suitCount }
func (c Card) suit() int   { return int(c) % suitCount }
func (c Card) isAce() bool { return c.rank() == aceRank }

// beats reports whether c is a higher card of other's suit.
func (c Card) beats(other Card) bool { return c > other && c.suit() == other.suit() }

// ParseCard reads rank then suit, such as "TD", in either case. "10D" is "TD".
func ParseCard(text string) (Card, error) {
	letters := strings.Replace(strings.ToLower(text), "10", "t", 1)
	if len(letters) == 2 {
		rank := strings.IndexByte(strings.ToLower(rankLetters), letters[0])
		suit := strings.IndexByte(strings.ToLower(suitLetters), letters[1])
		if rank >= 0 && suit >= 0 {
			return newCard(rank+lowestRank, suit), nil
		}
	}
	return noCard, fmt.Errorf("%.20q is not a card: write rank then suit, such as TD or AS", text)
}

// String writes the card as rank then suit, and anything that is no card as "??".
func (c Card) String() string {
	if c.rank() < lowestRank || c.rank() > aceRank {
		return "??"
	}
	return string([]byte{rankLetters[c.rank()-lowestRank], suitLetters[c.suit()]})
}

// MarshalText writes the card as String does.
func (c Card) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads the card as ParseCard does.
func (c *Card) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCard(string(text))
	return err
}

func joinCards(cards []Card) string {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[i] = card.String()
	}
	return strings.Join(names, " ")
}
