package coach

import (
	"maps"

	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// Slip is a kind of mistake. Its values may be stored, and never change.
type Slip uint8

// The kinds of mistake.
const (
	NoSlip        Slip = iota
	EmptySpace         // dealing while a space could be filled
	MissedRemoval      // leaving a card that could have been removed
	HastyRemoval       // removing a card or a pair that was worth keeping
	MisplacedAce       // leaving an ace on the wrong pile
	MisplacedCard      // moving the wrong card to a space
	Stopping           // resigning, or running out of time
	slipKinds
)

// slipBetween names what differs between the board that a player left and the one that a plan leads to.
func slipBetween(played *table.Board, better plan.Plan, board table.Board) Slip {
	for _, step := range better.Steps {
		if step.Kind != table.Deal {
			board.Apply(step)
		}
	}
	switch {
	case spacesToFill(played) > spacesToFill(&board):
		return EmptySpace
	case played.Left() > board.Left():
		return MissedRemoval
	case played.Left() < board.Left():
		return HastyRemoval
	case maps.Equal(stackingWithoutAces(played), stackingWithoutAces(&board)):
		return MisplacedAce
	}
	return MisplacedCard
}

// spacesToFill counts the spaces for which there is a card that covers another.
func spacesToFill(board *table.Board) int {
	var spaces, covering int
	for i := range board.Piles {
		if height := board.Piles[i].Height(); height == 0 {
			spaces++
		} else {
			covering += height - 1
		}
	}
	return min(spaces, covering)
}

// stackingWithoutAces gives the card that each would lie on if the aces were taken out.
func stackingWithoutAces(board *table.Board) map[table.Card]table.Card {
	stacking := map[table.Card]table.Card{}
	for i := range board.Piles {
		var beneath table.Card
		for _, card := range board.Piles[i].Cards() {
			if !card.IsAce() {
				stacking[card], beneath = beneath, card
			}
		}
	}
	return stacking
}
