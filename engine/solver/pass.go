package solver

import (
	"context"
	"errors"
	"slices"

	"github.com/acesup/acesup/engine"
)

var errBudgetSpent = errors.New("the budget is spent")

// How many states are expanded between two looks at the context.
const cancelInterval = 4096

// search walks the game from one position, a row at a time. It can make several passes.
type search struct {
	rules
	store stateStore
	start layout
	stock []engine.Card
	// pileLimit keeps the pile tree, too, within the budget.
	pileLimit int

	// The rest describes the latest pass.
	plan plan
	// toBeat is the result of an earlier pass, which this one need not repeat.
	toBeat  int
	lastRow bool
	// narrowed says that states were dropped to keep within the width.
	narrowed bool
}

// ending is a state in which the game is over.
type ending struct {
	// place is in the trail of the pass that found it.
	place int
	left  int
}

func newSearch(position engine.Position, deck engine.Deck, level engine.Level, budget int) *search {
	s := &search{
		rules: rules{level: level, piles: newPileTree()},
		store: stateStore{budget: budget},
		stock: deck[len(deck)-position.Stock():],
	}
	s.start = s.layoutOf(position)
	s.pileLimit = min(len(s.piles)+budget, mostPiles)
	return s
}

// pass returns the best ending within the plan if that leaves fewer cards than toBeat. Otherwise
// its ending leaves toBeat or more, and may have no line. The error is errBudgetSpent or that of ctx.
func (s *search) pass(ctx context.Context, plan plan, toBeat int) (ending, error) {
	s.plan, s.toBeat, s.lastRow, s.narrowed = plan, toBeat, false, false
	s.store.reset()
	if start := s.start; !s.visit(&start, link{}) {
		return ending{}, errBudgetSpent
	}
	for stock := s.stock; ; stock = stock[pileCount:] {
		mayEnd := onlyAces(stock)
		if err := s.playRow(ctx, mayEnd); err != nil {
			return ending{}, err
		}
		if mayEnd {
			if best := s.bestOfRow(); best.left == 0 || len(stock) == 0 {
				return best, nil
			}
		}
		s.lastRow = len(stock) == pileCount
		if !s.dealNextRow(row(stock)) {
			return ending{}, errBudgetSpent
		}
		s.narrow()
	}
}

func onlyAces(cards []engine.Card) bool {
	return !slices.ContainsFunc(cards, func(card engine.Card) bool { return !isAce(card) })
}

// leftNothingOut reports whether the latest pass proves its result.
func (s *search) leftNothingOut() bool {
	return !s.narrowed && (!s.plan.eager || eagerIsSafe(s.level))
}

// visit stores a state, after its discards if the plan is eager. It returns false if the budget is spent.
func (s *search) visit(table *layout, from link) bool {
	if s.plan.eager {
		s.discardAll(table)
	}
	if s.lastRow && s.offersNoChoice(table) && s.left(table) >= s.toBeat {
		return true
	}
	return len(s.piles) <= s.pileLimit && s.store.add(table, from)
}

// offersNoChoice is a quick test that a visited layout has no move but the deal.
// It misses the layouts where that takes a closer look.
func (s *search) offersNoChoice(table *layout) bool {
	return s.plan.eager && s.level < engine.Easy && !table.hasSpace()
}

// playRow adds all that the row's states reach without dealing, or stops early at a win.
// It goes breadth first, so that each state is reached by the fewest choices.
func (s *search) playRow(ctx context.Context, mayEnd bool) error {
	steps := make([]step, 0, pileCount*pileCount)
	rowStart := s.store.rowStart()
	for i := 0; i < len(s.store.row); i++ {
		if i%cancelInterval == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		table := s.store.row[i]
		if mayEnd && s.left(&table) == 0 {
			return nil
		}
		if s.offersNoChoice(&table) {
			continue
		}
		for _, via := range s.appendSteps(steps, &table) {
			next := table
			s.apply(&next, via)
			if !s.visit(&next, link{uint32(rowStart + i), via}) {
				return errBudgetSpent
			}
		}
	}
	return nil
}

// dealNextRow deals on each state that allows it. It returns false if the budget is spent.
func (s *search) dealNextRow(cards row) bool {
	if s.plan.eager {
		// These would be discarded at once from every state, so they need not be dealt.
		cards = cards.withoutBeaten()
	}
	rowStart := s.store.rowStart()
	s.store.startRow()
	for i, table := range s.store.previousRow {
		if !s.plan.eager && table.blocksDeal() {
			continue
		}
		s.dealRow(&table, cards)
		if !s.visit(&table, link{uint32(rowStart + i), step{kind: deal}}) {
			return false
		}
	}
	return true
}

// bestOfRow returns the first state with the fewest cards. Being first, it follows a removal
// or a deal and not a shift, which the engine would refuse once the game is stuck.
func (s *search) bestOfRow() ending {
	best := ending{left: unlimited}
	for i := range s.store.row {
		if left := s.left(&s.store.row[i]); left < best.left {
			best = ending{s.store.rowStart() + i, left}
		}
	}
	return best
}
