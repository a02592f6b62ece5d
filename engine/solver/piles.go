package solver

import "github.com/acesup/acesup/engine"

// pile names a sequence of cards, and equal sequences have equal names. The low bits hold
// what the rules ask most often, and the rest is the pile's place in a pileTree.
type pile uint32

const (
	emptyPile pile = 0

	topBits     = 6
	onHigherBit = 1 << topBits
	placeShift  = topBits + 1
	// mostPiles is as many as can be named, less a margin for those that one step makes.
	mostPiles = 1<<(32-placeShift) - 2*pileCount
)

func (p pile) top() engine.Card { return engine.Card(p % (1 << topBits)) }

// onHigher reports whether the top card lies directly on a higher card of its suit.
func (p pile) onHigher() bool { return p&onHigherBit != 0 }

func (p pile) place() int { return int(p >> placeShift) }

// lonePile needs no look-up, because a pile of one card has that card's number for its place.
func lonePile(card engine.Card) pile { return pile(card)<<placeShift | pile(card) }

type pileNode struct {
	below pile
	// The piles one card taller than this one form a list, newest first.
	firstTaller, nextSibling pile
	// left counts the cards that are not aces.
	left uint8
	// underAces counts, for each ace, the cards beneath it that are not aces.
	underAces uint8
}

// pileTree holds every pile that a search has met, each as a top card on a shorter pile.
type pileTree []pileNode

func newPileTree() pileTree {
	const usualPiles = 1024
	tree := make(pileTree, cardLimit, usualPiles)
	for card := noCard + 1; card < cardLimit; card++ {
		tree[card] = tree.newNode(emptyPile, card)
	}
	return tree
}

func (t pileTree) pop(from pile) pile { return t[from.place()].below }

func (t *pileTree) push(onto pile, card engine.Card) pile {
	if onto == emptyPile {
		return lonePile(card)
	}
	tree := *t
	for taller := tree[onto.place()].firstTaller; taller != emptyPile; taller = tree[taller.place()].nextSibling {
		if taller.top() == card {
			return taller
		}
	}
	return t.plant(onto, card)
}

// plant adds a pile that the tree does not hold yet.
func (t *pileTree) plant(onto pile, card engine.Card) pile {
	taller := pile(len(*t))<<placeShift | pile(card)
	if only(onto.top()).beats(card) {
		taller |= onHigherBit
	}
	node, below := t.newNode(onto, card), &(*t)[onto.place()]
	node.nextSibling, below.firstTaller = below.firstTaller, taller
	makeRoom(t)
	*t = append(*t, node)
	return taller
}

func (t pileTree) newNode(onto pile, card engine.Card) pileNode {
	below := t[onto.place()]
	if isAce(card) {
		return pileNode{below: onto, left: below.left, underAces: below.underAces + below.left}
	}
	return pileNode{below: onto, left: below.left + 1, underAces: below.underAces}
}
