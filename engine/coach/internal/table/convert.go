package table

import (
	"fmt"

	"github.com/acesup/acesup/engine"
)

// ownCards maps the engine's cards to this package's. It goes by notation, which is the engine's contract.
var ownCards = matchCards()

func matchCards() map[engine.Card]Card {
	cards := map[engine.Card]Card{}
	for suit, suitLetter := range "CDHS" {
		for i, rankLetter := range "23456789TJQKA" {
			cards[must(engine.ParseCard(string(rankLetter)+string(suitLetter)))] = NewCard(Two+i, suit)
		}
	}
	return cards
}

// From returns the board of a position.
func From(p engine.Position) Board {
	board := Board{Level: p.Level()}
	for theirs, card := range ownCards {
		if p.Unseen(theirs) {
			board.Unseen |= card.Set()
		}
	}
	for pile, cards := range p.Piles() {
		for _, card := range cards {
			board.push(uint8(pile), ownCards[card])
		}
	}
	return board
}

// Move returns the step as the engine's move.
func (s Step) Move() engine.Move {
	notation := "d"
	switch s.Kind {
	case Discard:
		notation = fmt.Sprintf("x%d", s.From+1)
	case Shift:
		notation = fmt.Sprintf("m%d%d", s.From+1, s.To+1)
	case Pair:
		notation = fmt.Sprintf("p%d%d", min(s.From, s.To)+1, max(s.From, s.To)+1)
	}
	return must(engine.ParseMove(notation))
}

// must is for notation that this package wrote itself.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
