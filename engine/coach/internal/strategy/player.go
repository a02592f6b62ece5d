package main

import (
	"math"
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// A player follows a few rules that a person could follow too. It uses no trained network, and never sees the stock.
// The zero value makes the forced discards and deals.
type player struct {
	// sight is how many shifts in a row it will make to bring about a removal.
	sight int
	// looksBeneath is whether it notices a card that lies on a higher one of its suit.
	looksBeneath bool
	// takesPairs is whether it removes pairs, which it does before any discard.
	takesPairs bool
	// sparesCardsOnAces is whether it takes a card off an ace only when it has no other removal in sight.
	sparesCardsOnAces bool
	// fillsSpaces is whether it moves some card off another into each space before it deals.
	fillsSpaces bool
	// plans is whether it thinks through the whole row first, for the fewest cards and then the fewest spaces.
	plans bool
}

// play returns the cards left at the end of a deal. The engine judges every move.
func (p player) play(seed engine.Seed, level engine.Level) int {
	game := engine.NewGame(seed, level)
	for game.Position().Status() == engine.Playing {
		board := table.From(game.Position())
		steps := p.playRow(board)
		if board.Unseen != 0 {
			steps = append(steps, table.Step{Kind: table.Deal})
		}
		for _, step := range steps {
			if game.Position().Status() != engine.Playing {
				break
			}
			if err := game.Apply(step.Move()); err != nil {
				panic("the player and the engine disagree on the rules: " + err.Error())
			}
		}
		if board.Unseen == 0 {
			break
		}
	}
	return game.Position().Left()
}

// playRow returns the moves that come before the next deal.
func (p player) playRow(board table.Board) (steps []table.Step) {
	if p.plans {
		return p.plan(&board)
	}
	for next := p.next(&board); next != nil; next = p.next(&board) {
		for _, step := range next {
			board.Apply(step)
		}
		steps = append(steps, next...)
	}
	return steps
}

func (p player) plan(board *table.Board) []table.Step {
	var reach table.Reach
	reach.Explore(board)
	if end, over := reach.Ending(); over {
		return reach.Line(end)
	}
	best, bestScore := 0, math.MinInt
	for i := range reach.Stops {
		stop := &reach.Stops[i].Board
		if score := stop.Tops().Count() - table.Piles*stop.Left(); stop.MayDeal() && score > bestScore {
			best, bestScore = i, score
		}
	}
	return reach.Line(best)
}

func (p player) next(board *table.Board) []table.Step {
	if p.sparesCardsOnAces {
		if line := p.nearestRemoval(board, true); line != nil {
			return line
		}
	}
	if line := p.nearestRemoval(board, false); line != nil {
		return line
	}
	if p.fillsSpaces {
		return fillSpace(board)
	}
	return nil
}

// nearestRemoval returns the shortest line in sight that ends in a removal, or nil.
func (p player) nearestRemoval(start *table.Board, sparing bool) []table.Step {
	type branch struct {
		board table.Board
		line  []table.Step
	}
	branches, seen := []branch{{board: *start}}, map[uint64]bool{start.Key(): true}
	for i := 0; i < len(branches); i++ {
		here := branches[i]
		for _, step := range p.steps(&here.board) {
			if step.Kind != table.Shift {
				if p.sees(&here.board, step) && (!sparing || !here.board.Piles[step.From].Second().IsAce()) {
					return append(here.line, step)
				}
				continue
			}
			there := here.board
			if there.Apply(step); len(here.line) < p.sight && !seen[there.Key()] {
				seen[there.Key()] = true
				branches = append(branches, branch{there, append(slices.Clip(here.line), step)})
			}
		}
	}
	return nil
}

// steps lists removals before shifts.
func (p player) steps(board *table.Board) []table.Step {
	steps := board.AppendSteps(nil)
	if at := slices.IndexFunc(steps, func(step table.Step) bool { return step.Kind == table.Pair }); at > 0 && p.takesPairs {
		steps[0], steps[at] = steps[at], steps[0]
	}
	return steps
}

func (p player) sees(board *table.Board, removal table.Step) bool {
	if removal.Kind == table.Pair {
		return p.takesPairs
	}
	return p.looksBeneath || board.Piles[removal.From].Top().Higher()&board.Tops() != 0
}

// fillSpace returns a move of any card off another into a space, or nil.
func fillSpace(board *table.Board) []table.Step {
	fills := slices.DeleteFunc(board.AppendSteps(nil), func(step table.Step) bool {
		return step.Kind != table.Shift || board.Piles[step.From].Height() < 2 || board.Piles[step.To].Height() > 0
	})
	if len(fills) == 0 {
		return nil
	}
	return []table.Step{fills[table.Scramble(board.Key())%uint64(len(fills))]}
}
