package engine

// Game is a position together with its hidden stock. It is a plain value: copy it to branch.
type Game struct {
	position Position
	deck     Deck
}

// NewGame opens a game with the first row dealt.
func NewGame(seed Seed, level Level) Game {
	game := Game{
		position: Position{level: level, stock: deckSize, left: deckSize - suitCount},
		deck:     seed.deck,
	}
	game.dealRow()
	return game
}

// Position returns what the player can see.
func (g *Game) Position() Position { return g.position }

// Apply plays a legal move without allocating. An illegal one changes nothing, and the
// error says why. Undo needs a History.
func (g *Game) Apply(move Move) error {
	p := &g.position
	if err := p.check(move); err != nil {
		return err
	}
	switch move.kind {
	case shift:
		p.piles[move.to].push(p.piles[move.from].pop())
	case discard:
		p.piles[move.from].pop()
		p.left--
	case pair:
		p.piles[move.from].pop()
		p.piles[move.to].pop()
		p.left -= 2
	default:
		g.dealRow()
	}
	p.stuck = p.stock == 0 && p.left > 0 && !p.removalInReach()
	return nil
}

func (g *Game) dealRow() {
	p := &g.position
	for i := range p.piles {
		card := g.deck[deckSize-p.stock]
		p.piles[i].push(card)
		p.seen |= 1 << card
		p.stock--
	}
}
