package engine

import "fmt"

// verdict is why a move is refused. It is a number so that judging allocates nothing.
type verdict uint8

const (
	allowed verdict = iota
	notATableMove
	gameOver
	stockEmpty
	discardWaiting
	pileEmpty
	aceStays
	notBeaten
	targetTaken
	aceOnAce
	pairsOff
	ranksDiffer
)

func (p *Position) judge(move Move) verdict {
	if p.left == 0 || p.stuck {
		return gameOver
	}
	switch move.kind {
	case deal:
		return p.judgeDeal()
	case discard:
		return p.judgeDiscard(&p.piles[move.from])
	case shift:
		return p.judgeShift(p.piles[move.from].top(), p.piles[move.to].top())
	case pair:
		return p.judgePair(p.piles[move.from].top(), p.piles[move.to].top())
	default:
		return notATableMove
	}
}

func (p *Position) judgeDeal() verdict {
	switch {
	case p.stock == 0:
		return stockEmpty
	case p.plainDiscard() != noCard:
		return discardWaiting
	}
	return allowed
}

func (p *Position) judgeDiscard(from *pile) verdict {
	card := from.top()
	switch {
	case card == noCard:
		return pileEmpty
	case card.isAce():
		return aceStays
	case p.beatenByATop(card), p.level >= Hard && from.fromTop(1).beats(card):
		return allowed
	}
	return notBeaten
}

func (p *Position) judgeShift(card, target Card) verdict {
	switch {
	case card == noCard:
		return pileEmpty
	case target == noCard:
		return allowed
	case p.level < Easy || !card.isAce():
		return targetTaken
	case target.isAce():
		return aceOnAce
	}
	return allowed
}

func (p *Position) judgePair(first, second Card) verdict {
	switch {
	case p.level < Easiest:
		return pairsOff
	case first == noCard || second == noCard:
		return pileEmpty
	case first.rank() != second.rank():
		return ranksDiffer
	case first.isAce():
		return aceStays
	}
	return allowed
}

func (p *Position) beatenByATop(card Card) bool {
	for i := range p.piles {
		if p.piles[i].top().beats(card) {
			return true
		}
	}
	return false
}

// plainDiscard returns the first top card that another top card beats, or noCard.
func (p *Position) plainDiscard() Card {
	for i := range p.piles {
		if card := p.piles[i].top(); card != noCard && p.beatenByATop(card) {
			return card
		}
	}
	return noCard
}

// check returns nil for a legal move, or an error that gives the reason in plain words.
func (p *Position) check(move Move) error {
	refusal := p.judge(move)
	if refusal == allowed {
		return nil
	}
	return illegal(move, p.explain(refusal, move))
}

func illegal(move Move, reason string) error {
	return fmt.Errorf("%v is not allowed: %s", move, reason)
}

func (p *Position) explain(refusal verdict, move Move) string {
	switch refusal {
	case gameOver:
		return "the game is already " + string(p.Status())
	case stockEmpty:
		return "the stock is empty"
	case discardWaiting:
		return p.plainDiscard().String() + " must be discarded before the deal"
	case pileEmpty:
		return "that pile is empty"
	case aceStays:
		return "aces are never removed"
	case notBeaten:
		return "no higher card of its suit beats " + p.piles[move.from].top().String()
	case targetTaken:
		return fmt.Sprintf("pile %d is not empty", move.to+1)
	case aceOnAce:
		return "an ace cannot move onto an ace"
	case pairsOff:
		return "pairs are removed only at easiest"
	case ranksDiffer:
		return "the two cards differ in rank"
	default:
		return "it is not a move on the table"
	}
}
