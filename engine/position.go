package engine

// Status says whether a game goes on.
type Status string

// A game that is won or stuck accepts no further move.
const (
	Playing Status = "playing"
	Won     Status = "won"
	Stuck   Status = "stuck"
)

// Position is all that a player can see. It has no room for the order of the stock,
// so it is safe to show. Positions are comparable.
type Position struct {
	piles [pileCount]pile
	// seen has a bit for each card dealt so far: a set, with no order.
	seen  uint64
	level Level
	stock uint8
	left  uint8
	stuck bool
}

// Level returns the level that the game is played at.
func (p Position) Level() Level { return p.level }

// Unseen reports whether the card is still in the stock, which a player who counts cards knows too.
func (p Position) Unseen(card Card) bool {
	return card.rank() >= lowestRank && card.rank() <= aceRank && p.seen&(1<<card) == 0
}

// Piles returns a copy of the four piles, each from bottom to top.
func (p Position) Piles() [4][]Card {
	var piles [pileCount][]Card
	for i, source := range p.piles {
		piles[i] = append([]Card{}, source.cards[:source.height]...)
	}
	return piles
}

// Stock returns the number of cards not yet dealt.
func (p Position) Stock() int { return int(p.stock) }

// Left returns the number of cards still to clear: the stock counts, aces do not.
func (p Position) Left() int { return int(p.left) }

// Status says whether the game is won, stuck or still being played.
func (p Position) Status() Status {
	switch {
	case p.left == 0:
		return Won
	case p.stuck:
		return Stuck
	}
	return Playing
}

// AppendLegal appends the legal moves, sorted by notation. Undo is never among them.
func (p Position) AppendLegal(moves []Move) []Move {
	for _, move := range tableMoves {
		if p.judge(move) == allowed {
			moves = append(moves, move)
		}
	}
	return moves
}
