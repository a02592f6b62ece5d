package coach

import (
	"fmt"
	"strings"

	"github.com/acesup/acesup/engine/coach/internal/table"
)

var (
	rankNames = [table.Ace + 1]string{table.Two: "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king", "ace"}
	suitNames = [table.Suits]string{"clubs", "diamonds", "hearts", "spades"}
)

func name(card table.Card) string { return rankNames[card.Rank()] + " of " + suitNames[card.Suit()] }

func pairName(card table.Card) string { return "pair of " + rankNames[card.Rank()] + "s" }

// names lists up to three cards, and counts the rest of a longer list.
func names(set table.Set) string {
	const mostNamed = 3
	var words []string
	for _, card := range highestFirst(set) {
		words = append(words, "the "+name(card))
	}
	if len(words) > mostNamed {
		words = append(words[:mostNamed-1], counted(len(words)-mostNamed+1, "other card"))
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

func notation(card table.Card) string {
	return string([]byte{"23456789TJQKA"[card.Rank()-table.Two], "CDHS"[card.Suit()]})
}

// explain gives the reason for the first step of a plan.
func explain(board *table.Board, steps []table.Step) string {
	from := &board.Piles[steps[0].From]
	switch steps[0].Kind {
	case table.Discard:
		if rivals := from.Top().Higher() & board.Tops(); rivals != 0 {
			return fmt.Sprintf("The %s beats it", name(rivals.Highest()))
		}
		return fmt.Sprintf("The %s beneath it beats it", name(from.Second()))
	case table.Pair:
		return "Clears the " + pairName(from.Top())
	case table.Shift:
		return explainShift(from, steps[0].From, steps[1:])
	}
	return explainDeal(board)
}

func explainShift(from *table.Pile, index uint8, rest []table.Step) string {
	if from.Height() > 1 {
		return "Uncovers the " + name(from.Second())
	}
	for _, step := range rest {
		if step.Kind == table.Shift && step.To == index {
			return "Opens a space for another card"
		}
	}
	return "Leaves a space for the next row"
}

// explainDeal names what the deal passes up, since that is what a player will wonder about.
func explainDeal(board *table.Board) string {
	steps := board.AppendSteps(nil)
	if len(steps) == 0 {
		return "Nothing else can be played"
	}
	for _, step := range steps {
		if step.Kind == table.Pair {
			return fmt.Sprintf("Keep the %s: they still have work to do", pairName(board.Piles[step.From].Top()))
		}
	}
	return "Nothing more to gain from this row"
}
