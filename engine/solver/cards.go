package solver

import "github.com/acesup/acesup/engine"

// An engine.Card is rank*4+suit, with ranks from 2 to 14. A test pins that layout.
const (
	suitCount = 4
	aceRank   = 14
	cardLimit = (aceRank + 1) * suitCount

	noCard engine.Card = 0
)

func rank(card engine.Card) int { return int(card) / suitCount }

func isAce(card engine.Card) bool { return rank(card) == aceRank }

// cardSet has one bit for each card.
type cardSet uint64

// cardSetSize is a power of two, so taking a card modulo it is free and spares a bounds check.
const cardSetSize = 64

func only(card engine.Card) cardSet { return 1 << (card % cardSetSize) }

// beats reports whether the set holds a higher card of the suit. Nothing beats noCard.
func (s cardSet) beats(card engine.Card) bool { return s&beatersByCard[card%cardSetSize] != 0 }

var beatersByCard = listBeaters()

func listBeaters() (sets [cardSetSize]cardSet) {
	for card := noCard + 1; card < cardLimit; card++ {
		for higher := card + suitCount; higher < cardLimit; higher += suitCount {
			sets[card] |= only(higher)
		}
	}
	return sets
}
