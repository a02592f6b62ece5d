package coach

import (
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// around returns the cards below and above one that is on the board, each from bottom to top.
func around(board *table.Board, card table.Card) (below, above []table.Card) {
	for i := range board.Piles {
		cards := board.Piles[i].Cards()
		if at := slices.Index(cards, card); at >= 0 {
			return cards[:at], cards[at+1:]
		}
	}
	return nil, nil
}

// beneath returns the card that one lies on, or no card.
func beneath(board *table.Board, card table.Card) table.Card {
	if below, _ := around(board, card); len(below) > 0 {
		return below[len(below)-1]
	}
	return 0
}

func inPlay(board *table.Board) table.Set { return board.Showing | board.Unseen }

func spaces(board *table.Board) int { return table.Piles - board.Tops().Count() }

// underAces returns the cards to clear that have an ace somewhere above them.
func underAces(board *table.Board) (buried table.Set) {
	for _, ace := range (board.Showing & table.Aces).AppendCards(nil) {
		below, _ := around(board, ace)
		buried |= setOf(below) &^ table.Aces
	}
	return buried
}

// onAllThatBeatThem returns the cards that cannot be discarded where they lie, since all that could beat them is beneath.
func onAllThatBeatThem(board *table.Board) (trapped table.Set) {
	for _, card := range (board.Showing &^ table.Aces).AppendCards(nil) {
		below, _ := around(board, card)
		goesAnyway := board.Level >= engine.Hard && beneath(board, card).Set()&card.Higher() != 0
		if card.Higher()&inPlay(board)&^setOf(below) == 0 && !goesAnyway {
			trapped |= card.Set()
		}
	}
	return trapped
}

func setOf(cards []table.Card) (set table.Set) {
	for _, card := range cards {
		set |= card.Set()
	}
	return set
}

func highestFirst(set table.Set) []table.Card {
	cards := set.AppendCards(nil)
	slices.SortStableFunc(cards, func(a, b table.Card) int { return b.Rank() - a.Rank() })
	return cards
}
