package engine

import "slices"

// Room for the layouts of one search, so that it runs on the stack. A larger one still works.
const usualLayouts = 128

type layout = [pileCount]pile

// removalInReach reports whether some run of shifts, perhaps of none, leads to a removal.
func (p *Position) removalInReach() bool {
	if p.canRemove() {
		return true
	}
	seen := make([]layout, 1, usualLayouts)
	seen[0] = inStandardOrder(p.piles)
	for next := 0; next < len(seen); next++ {
		here := *p
		here.piles = seen[next]
		for _, move := range tableMoves {
			if move.kind != shift || here.judge(move) != allowed {
				continue
			}
			there := here
			there.piles[move.to].push(there.piles[move.from].pop())
			if there.canRemove() {
				return true
			}
			if piles := inStandardOrder(there.piles); !slices.Contains(seen, piles) {
				seen = append(seen, piles)
			}
		}
	}
	return false
}

func (p *Position) canRemove() bool {
	for _, move := range tableMoves {
		if (move.kind == discard || move.kind == pair) && p.judge(move) == allowed {
			return true
		}
	}
	return false
}

// inStandardOrder sorts the piles by bottom card. With no deal to come their order
// cannot matter, and ignoring it shrinks the search up to 24-fold.
func inStandardOrder(piles layout) layout {
	slices.SortFunc(piles[:], func(a, b pile) int { return int(a.cards[0]) - int(b.cards[0]) })
	return piles
}
