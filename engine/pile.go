package engine

const (
	pileCount = 4
	// Thirteen rows, and the four aces moved on top.
	maxPileHeight = 17
)

// pile is a fixed array so that positions copy and compare as plain values.
// Slots above the top are always noCard.
type pile struct {
	height uint8
	cards  [maxPileHeight]Card
}

func (p *pile) top() Card { return p.fromTop(0) }

// fromTop returns the card that lies under depth others, or noCard.
func (p *pile) fromTop(depth uint8) Card {
	if p.height <= depth {
		return noCard
	}
	return p.cards[p.height-1-depth]
}

func (p *pile) push(card Card) {
	p.cards[p.height] = card
	p.height++
}

func (p *pile) pop() Card {
	p.height--
	card := p.cards[p.height]
	p.cards[p.height] = noCard
	return card
}
