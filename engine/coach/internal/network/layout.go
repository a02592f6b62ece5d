package network

import "github.com/acesup/acesup/engine/coach/internal/table"

// A grid is a block of the network's rows, with one row for each combination of up to three counts.
// A count too large for its axis shares the axis's last place.
type grid struct{ first, x, y, z int }

func (g *grid) at(x, y, z int) uint16 {
	return uint16(g.first + (min(x, g.x-1)*g.y+min(y, g.y-1))*g.z + min(z, g.z-1))
}

func (g grid) end() int { return g.first + g.x*g.y*g.z }

// then returns the grid that follows this one.
func (g grid) then(x, y, z int) grid { return grid{g.end(), x, y, z} }

// The network's rows, in the order of the weights file. Any change here needs a new formatVersion.
// "Rivals" are the higher cards of a card's suit, and features.go defines the other terms.
var (
	pileSize   = grid{0, 7, stages, 1}             // height, stage
	cardPlace  = pileSize.then(threats, 5, 3)      // threat, depth, footing
	cardRivals = cardPlace.then(4, 5, 5)           // rivals unseen, nearest in another pile, where in its own
	cardPrey   = cardRivals.then(8, 3, 4)          // lower cards of its suit unseen, depth, rivals in play
	cardStage  = cardPrey.then(threats, stages, 2) // threat, stage, cards beneath
	cardCover  = cardStage.then(5, 6, 2*kinships)  // threat, that of the card beneath, kinship with it and whether on top
	cardReach  = cardCover.then(5, 5, 4)           // nearest lower card of its suit in another pile, nearest rival there, depth
	cardAce    = cardReach.then(7, 4, 3)           // where its ace is, cards above other than aces, footing
	cardTwins  = cardAce.then(4, 3, 5)             // cards of its rank unseen, depth, nearest in another pile
	suitSize   = cardTwins.then(9, stages, 3)      // cards unseen, stage, whether its ace or else its highest other card is unseen
	suitTop    = suitSize.then(7, 7, 2)            // unseen cards that its top card beats, those that it does not, whether it has one
	suitCard   = suitTop.then(threats, 4, 4)       // threat, depth, cards beneath

	boardSpaces = suitCard.then(4, 5, stages)     // spaces, aces unseen, stage
	boardSize   = boardSpaces.then(12, 1, stages) // cards in the piles other than aces, stage
	boardTwins  = boardSize.then(5, 5, 4)         // ranks with two or more cards unseen, ranks with a card both unseen and showing, stage

	mixing    = boardTwins.then(pools, width, 1)
	stageBias = mixing.then(table.Deals, 1, 1)
	winHead   = stageBias.then(table.Deals, 1, 1)
	leftHead  = winHead.then(table.Deals, 1, 1)

	rowCount = leftHead.end()
)

const (
	threats = 9
	stages  = 9
)

// stageOf groups the rows to come, finely near the end of the game where each one counts.
var stageOf = [table.Deals + 1]int{0, 0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8}
