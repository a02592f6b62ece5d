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
// The axes are explained where they are filled in, in features.go.
var (
	pileSize   = grid{0, 7, stages, 1}
	cardPlace  = pileSize.then(threats, 5, 3)
	cardRivals = cardPlace.then(4, 5, 5)
	cardPrey   = cardRivals.then(8, 3, 3)
	cardStage  = cardPrey.then(threats, stages, 2)
	cardCover  = cardStage.then(5, 5, 2)
	cardTwins  = cardCover.then(4, 3, 4)
	suitSize   = cardTwins.then(9, stages, 1)
	suitCard   = suitSize.then(threats, 4, 4)

	mixing    = suitCard.then(pools, width, 1)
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
