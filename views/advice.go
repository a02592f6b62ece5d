package views

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// Advice is the one thing that the coach tells a player who did not clear the table. It is about
// a Choice if it has one, or else about a game that stopped with a Chance, or else about luck.
type Advice struct {
	// Row counts from 1. For luck it is the unkindest row, or 0 if none stood out.
	Row int
	// Tops holds each pile's top card at that moment, and "" for a space.
	Tops   [4]string
	Chance float64
	Choice *Choice
	// RanOutOfTime means that the clock stopped the game.
	RanOutOfTime bool
	// Retry is nil while the deal is sealed.
	Retry *Retry
}

// Choice is a move that cost something. Moves are in the engine's notation.
type Choice struct {
	Played, Better, Reason string
	// Cost is the chance to clear that was lost, and Cards how many more cards were to be expected.
	Cost, Cards float64
}

// Retry is a practice game from the position after a player's first N moves.
type Retry struct {
	Game, Player string
	N            int
}

func (a Advice) isAboutLuck() bool { return a.Choice == nil && a.Chance == 0 }

func (a Advice) title() string {
	switch {
	case a.Choice != nil:
		return "One move to change"
	case a.isAboutLuck():
		return "No costly move"
	}
	return "It was not over yet"
}

func (a Advice) text() string {
	switch {
	case a.Choice != nil:
		return fmt.Sprintf("On row %d, %s was better than %s. %s.%s", a.Row, a.doing(a.Choice.Better), a.doing(a.Choice.Played), a.reason(), a.cost())
	case a.isAboutLuck() && a.Row > 0:
		return fmt.Sprintf("The coach found no move of yours to change. Row %d was the deal that hurt most.", a.Row)
	case a.isAboutLuck():
		return "The coach found no move of yours to change. There was little chance from the start."
	case a.RanOutOfTime:
		return fmt.Sprintf("Time ran out on row %d, when your chance to clear the table was still %d%%.", a.Row, percentOf(a.Chance))
	}
	return fmt.Sprintf("You stopped on row %d, when your chance to clear the table was still %d%%.", a.Row, percentOf(a.Chance))
}

// doing names a move as the subject of a sentence.
func (a Advice) doing(move string) string {
	if move == "d" {
		return "dealing"
	}
	card := a.Tops[move[1]-'1']
	switch move[0] {
	case 'x':
		return "discarding the " + cardName(card)
	case 'p':
		return "removing the pair of " + rankName(card) + "s"
	}
	return "moving the " + cardName(card) + " to pile " + move[2:]
}

// reason speaks of the whole line that the better move begins. The coach starts it with a verb.
func (a Advice) reason() string {
	return "Played out, it " + strings.ToLower(a.Choice.Reason)
}

func (a Advice) cost() string {
	before := max(a.Chance, a.Choice.Cost)
	if from, to := percentOf(before), percentOf(before-a.Choice.Cost); from > to {
		return fmt.Sprintf(" Your chance to clear fell from %d%% to %d%%.", from, to)
	}
	if cards := int(math.Round(a.Choice.Cards)); cards > 0 {
		return " Your move cost about " + counted(cards, "card") + "."
	}
	return ""
}

// isToPlay reports whether the better move takes a pile's top card. Piles count from 0.
func (a Advice) isToPlay(pile int) bool {
	if a.Choice == nil {
		return false
	}
	at := strings.IndexByte(a.Choice.Better, byte('1'+pile))
	return at == 1 || at == 2 && a.Choice.Better[0] == 'p'
}

// percentOf stops short of 100, since the coach only estimates.
func percentOf(chance float64) int { return min(99, int(math.Round(100*chance))) }

var (
	rankWords = map[byte]string{'T': "10", 'J': "jack", 'Q': "queen", 'K': "king", 'A': "ace"}
	suitWords = map[byte]string{'C': "clubs", 'D': "diamonds", 'H': "hearts", 'S': "spades"}
)

func rankName(card string) string { return cmp.Or(rankWords[card[0]], card[:1]) }
func cardName(card string) string { return rankName(card) + " of " + suitWords[card[1]] }
