package network

import (
	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

const (
	// groups counts the parts of a board that are described one by one: the piles, then the suits.
	groups = table.Piles + table.Suits
	// maxFeatures is room for eight features of each card in the tallest pile, and the pile's own.
	maxFeatures = 8*17 + 1
	// nearDepth is how far down a pile the exact depth of a rival is told apart.
	nearDepth = 3
)

// features lists the rows that describe one pile or suit. No feature names a suit, a rank or a pile:
// a card is known only by the cards that can beat it and the cards that it can beat.
type features struct {
	count int
	rows  [maxFeatures]uint16
}

func (f *features) add(row uint16) {
	f.rows[f.count] = row
	f.count++
}

func (f *features) list() []uint16 { return f.rows[:f.count] }

// description is a board as the network reads it.
type description struct {
	groups [groups]features
	// whole describes the board as a whole.
	whole features
	board *table.Board
	stage int
	// within[d] holds the cards that lie under at most d others.
	within [nearDepth]table.Set
}

func (d *description) describe(board *table.Board) {
	d.board, d.stage = board, stageOf[board.RowsToCome()]
	d.within = [nearDepth]table.Set{}
	for i := range board.Piles {
		cards := board.Piles[i].Cards()
		for depth := range min(nearDepth, len(cards)) {
			d.within[depth] |= cards[len(cards)-1-depth].Set()
		}
	}
	for depth := 1; depth < nearDepth; depth++ {
		d.within[depth] |= d.within[depth-1]
	}
	for suit := range table.Suits {
		d.describeSuit(&d.groups[table.Piles+suit], table.SuitSet(suit))
	}
	for i := range board.Piles {
		d.describePile(&d.groups[i], board.Piles[i].Cards())
	}
	d.describeWhole(&d.whole)
}

func (d *description) describeWhole(group *features) {
	unseen, showing := d.board.Unseen, d.board.Showing&^table.Aces
	group.count = 0
	group.add(stageBias.at(d.board.RowsToCome()-1, 0, 0))
	group.add(boardSpaces.at(table.Piles-d.within[0].Count(), (unseen & table.Aces).Count(), d.stage))
	group.add(boardSize.at(showing.Count(), 0, d.stage))
	if d.board.Level == engine.Easiest {
		once, twice := (unseen &^ table.Aces).Ranks()
		shown, _ := showing.Ranks()
		group.add(boardTwins.at(twice.Count(), (once & shown).Count(), d.stage))
	}
}

// describeSuit begins a suit's features. Its cards add theirs as the piles are described.
func (d *description) describeSuit(group *features, suit table.Set) {
	unseen := d.board.Unseen & suit
	toCome := 0
	switch {
	case unseen&table.Aces != 0:
		toCome = 1
	case unseen > d.board.Showing&suit&^table.Aces:
		toCome = 2
	}
	group.count = 0
	group.add(suitSize.at(unseen.Count(), d.stage, toCome))
	if top := d.within[0] & suit; top != 0 {
		group.add(suitTop.at((unseen & top.Highest().Lower()).Count(), (unseen & top.Highest().Higher()).Count(), 1))
	} else {
		group.add(suitTop.at(0, unseen.Count(), 0))
	}
}

func (d *description) describePile(group *features, cards []table.Card) {
	group.count = 0
	group.add(pileSize.at(len(cards), d.stage, 0))
	var own, beneath table.Set
	for _, card := range cards {
		own |= card.Set()
	}
	unseen, elsewhere := d.board.Unseen, d.board.Showing&^own
	var under table.Card
	underThreat := 0
	for height, card := range cards {
		depth := len(cards) - 1 - height
		threat := d.threat(card)
		higher, lower := card.Higher(), card.Lower()
		rival := d.nearest(higher & elsewhere)
		group.add(cardPlace.at(threat, depth, footing(beneath)))
		group.add(cardRivals.at((higher & unseen).Count(), rival, ownRival(card, under, beneath, own)))
		group.add(cardPrey.at((lower & unseen).Count(), depth, (higher & (unseen | d.board.Showing)).Count()))
		group.add(cardStage.at(threat, d.stage, height))
		group.add(cardReach.at(d.nearest(lower&elsewhere), rival, depth))
		if height > 0 {
			group.add(cardCover.at(threat, underThreat, 2*kinship(card, under)+min(depth, 1)))
		}
		if !card.IsAce() {
			above := own &^ beneath &^ card.Set()
			group.add(cardAce.at(d.aceOf(card, beneath, above), (above &^ table.Aces).Count(), footing(beneath)))
		}
		if d.board.Level == engine.Easiest && !card.IsAce() {
			group.add(cardTwins.at((card.Twins() & unseen).Count(), depth, d.nearest(card.Twins()&elsewhere)))
		}
		d.groups[table.Piles+card.Suit()].add(suitCard.at(threat, depth, height))
		under, underThreat = card, threat
		beneath |= card.Set()
	}
}

// threat is 0 for an ace, and otherwise 1 more than the number of unseen cards that beat this one.
func (d *description) threat(card table.Card) int {
	if card.IsAce() {
		return 0
	}
	return 1 + (card.Higher() & d.board.Unseen).Count()
}

// nearest is 0 for no cards, and otherwise 1 more than the depth of the least buried.
func (d *description) nearest(cards table.Set) int {
	return some(cards) * (1 + nearDepth - some(cards&d.within[0]) - some(cards&d.within[1]) - some(cards&d.within[2]))
}

// some is 0 for no cards and otherwise 1. It takes no branch, which would often be mispredicted.
func some(cards table.Set) int { return int((cards | -cards) >> 63) }

const kinships = 3

// kinship says whether a card lies on another suit (0), on a card that it beats (1), or on one that beats it (2).
func kinship(card, under table.Card) int {
	return some(card.Lower()&under.Set()) + 2*some(card.Higher()&under.Set())
}

// aceOf says where the ace of the card's suit is: unseen (0), at some depth, or in the card's own pile.
func (d *description) aceOf(card table.Card, beneath, above table.Set) int {
	ace := card.Higher() & table.Aces
	switch {
	case ace&beneath != 0:
		return nearDepth + 2
	case ace&above != 0:
		return nearDepth + 3
	}
	return d.nearest(ace & d.board.Showing)
}

// footing tells a pile's bottom card (0) from one above others (1) and one that buries an ace (2).
func footing(beneath table.Set) int {
	switch {
	case beneath == 0:
		return 0
	case beneath&table.Aces == 0:
		return 1
	}
	return 2
}

// ownRival says where the card's own pile holds a higher card of its suit.
func ownRival(card, under table.Card, beneath, own table.Set) int {
	const (
		nowhere = iota
		justBeneath
		furtherBeneath
		above
		bothSides
	)
	higher := card.Higher()
	isAbove := higher&own&^beneath != 0
	switch {
	case higher&under.Set() != 0:
		return justBeneath
	case higher&beneath != 0 && isAbove:
		return bothSides
	case higher&beneath != 0:
		return furtherBeneath
	case isAbove:
		return above
	}
	return nowhere
}
