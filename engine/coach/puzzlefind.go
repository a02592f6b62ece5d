package coach

import (
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

const (
	// A solution must be more than a glance, and short enough to see through.
	shortestSolution, longestSolution = 3, 14
	// maxOpening keeps a stored puzzle small. Only a game full of idle shifts is longer.
	maxOpening = 200
	// Before the last deal, the best board wins on at least leastLead more orders than any worse one.
	// Each board takes 24 searches, so there may be only maxLastDeals of them.
	leastLead, maxLastDeals = 4, 60
	// Earlier, the coach must rate the trap as losing this much of the chance to clear, or this many cards.
	clearCost, clearCards = 0.05, 0.75
)

// MissedPuzzles returns the rows of a recorded game in which the player missed a plan that was clearly best,
// latest first. It fails on an illegal move.
func MissedPuzzles(seed engine.Seed, level engine.Level, moves []engine.Move) ([]Puzzle, error) {
	return findPuzzles(seed, level, moves, func(_ *table.Board, played []table.Step) []table.Step { return played })
}

// DealPuzzles returns the rows of the coach's own game in which the obvious play misses a plan that is
// clearly best, latest first.
func DealPuzzles(seed engine.Seed, level engine.Level) []Puzzle {
	moves, _ := Play(seed, level, Style{})
	attentive := plan.Habit{Attention: 100}
	// The coach's moves are legal.
	puzzles, _ := findPuzzles(seed, level, moves, func(start *table.Board, _ []table.Step) []table.Step {
		return attentive.Play(start, start.Key())
	})
	return puzzles
}

// findPuzzles looks at each row of a game. attempt gives the line that must fail for the row to be a puzzle.
func findPuzzles(
	seed engine.Seed, level engine.Level, moves []engine.Move, attempt func(start *table.Board, played []table.Step) []table.Step,
) (puzzles []Puzzle, err error) {
	record, err := replay(seed, level, moves)
	if err != nil {
		return nil, err
	}
	planner := plan.NewPlanner(level)
	var opening []engine.Move
	for _, row := range record.rows() {
		if len(opening)+len(row.moves) > maxOpening {
			break
		}
		start, dealtAfter := &record.boards[row.start], len(opening)
		var played []table.Step
		for _, index := range row.moves {
			opening, played = append(opening, moves[index]), append(played, stepOf(moves[index]))
		}
		if puzzle, found := puzzleAt(planner, start, attempt(start, played)); found {
			puzzle.Level, puzzle.Seed, puzzle.Opening = level, seed, slices.Clone(opening[:dealtAfter])
			puzzles = append(puzzles, puzzle)
		}
	}
	slices.Reverse(puzzles)
	return puzzles, nil
}

// puzzleAt returns the goal, target and trap of a row, if an attempt at it missed a plan that is clearly best.
func puzzleAt(planner *plan.Planner, start *table.Board, attempt []table.Step) (puzzle Puzzle, found bool) {
	stops := explore(start)
	if len(stops) > maxBoards || start.Crowded() {
		return Puzzle{}, false
	}
	s := newSearch(planner, FewestCards)
	best := s.bestLine(start)
	switch puzzle.Target = best.end.Left(); {
	case puzzle.Target == 0:
		s.goal = ClearTable
	case start.RowsToCome() == 1:
		if s.goal = BestLastDeal; !s.hasClearLead(stops) {
			return Puzzle{}, false
		}
		best = s.bestLine(start)
		puzzle.Target = s.value(&best.end)
	}
	if len(best.steps) < shortestSolution || len(best.steps) > longestSolution {
		return Puzzle{}, false
	}
	outcome, made := s.follow(start, attempt, puzzle.Target)
	if outcome != Wrong {
		return Puzzle{}, false
	}
	trap := withoutLoops(start, attempt[:made])
	if s.goal == FewestCards && start.Unseen != 0 && !coachAgrees(planner, start, puzzle.Target, s.playOut(start, trap)) {
		return Puzzle{}, false
	}
	puzzle.Goal = s.goal
	for _, step := range trap {
		puzzle.Trap = append(puzzle.Trap, step.Move())
	}
	return puzzle, true
}

// hasClearLead reports whether the best boards to make the last deal on are well ahead of all the others.
func (s *search) hasClearLead(stops []stop) bool {
	stops = slices.DeleteFunc(stops, func(stop stop) bool { return !stop.board.MayDeal() })
	if len(stops) > maxLastDeals {
		return false
	}
	var values []int
	for i := range stops {
		values = append(values, s.value(&stops[i].board))
	}
	slices.Sort(values)
	values = slices.Compact(values)
	return len(values) > 1 && values[len(values)-1]-values[len(values)-2] >= leastLead
}

// coachAgrees reports whether, with rows still to come, going for the fewest cards is also the way to win.
func coachAgrees(planner *plan.Planner, start *table.Board, fewest int, trap line) bool {
	best, missed := planner.Best(start), planner.Dealing(&trap.end)
	end := lineFrom(start, best.Steps...).end
	return end.Left() == fewest && best.Outlook.Score() > missed.Score() &&
		(best.Outlook.Win-missed.Win >= clearCost || missed.Left-best.Outlook.Left >= clearCards)
}
