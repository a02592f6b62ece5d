package coach

import (
	"slices"

	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// maxBoards bounds a puzzle's search. A row with more boards in reach is no puzzle.
const maxBoards = 1500

// A search tries every line of a row against a goal. Unlike the planner it skips no move and
// guesses nothing, since it tells a player that they were wrong.
type search struct {
	planner *plan.Planner
	goal    Goal
}

func newSearch(planner *plan.Planner, goal Goal) *search { return &search{planner, goal} }

// A stop is a board in reach, and the last step of the shortest way to it.
type stop struct {
	board  table.Board
	parent int
	step   table.Step
}

// explore lists the boards in reach, nearest first. It gives up soon after maxBoards.
func explore(start *table.Board) []stop {
	stops, known := []stop{{board: *start}}, map[uint64]bool{start.Key(): true}
	var steps []table.Step
	for i := 0; i < len(stops) && len(stops) <= maxBoards; i++ {
		steps = stops[i].board.AppendSteps(steps[:0])
		for _, step := range steps {
			next := stops[i].board
			if next.Apply(step); !known[next.Key()] {
				known[next.Key()] = true
				stops = append(stops, stop{next, i, step})
			}
		}
	}
	return stops
}

// value says how well a line does that ends on the board. Higher is better.
func (s *search) value(board *table.Board) int {
	if s.goal == BestLastDeal {
		return winningOrders(s.planner, board)
	}
	return -board.Left()
}

// bestLine returns the shortest of the best ways to play out the row.
func (s *search) bestLine(start *table.Board) line {
	stops, best := explore(start), -1
	for i := range stops {
		if board := &stops[i].board; board.MayDeal() && (best < 0 || s.value(board) > s.value(&stops[best].board)) {
			best = i
		}
	}
	l := line{end: stops[best].board}
	for i := best; i > 0; i = stops[i].parent {
		l.steps = append(l.steps, stops[i].step)
	}
	slices.Reverse(l.steps)
	if s.goal == BestLastDeal {
		l.steps = append(l.steps, table.Step{Kind: table.Deal})
	}
	return l
}

// playOut follows one or more steps with the best that is left.
func (s *search) playOut(start *table.Board, steps []table.Step) line {
	l := lineFrom(start, steps...)
	if steps[len(steps)-1].Kind == table.Deal {
		return l
	}
	rest := s.bestLine(&l.end)
	return line{slices.Concat(steps, rest.steps), rest.end}
}

// follow plays legal steps until they reach a target or lose it, and returns how many that took.
func (s *search) follow(start *table.Board, steps []table.Step, target int) (outcome Outcome, made int) {
	if s.goal != BestLastDeal {
		target = -target
	}
	reaches := func(stop stop) bool { return stop.board.MayDeal() && s.value(&stop.board) >= target }
	board := *start
	for i, step := range steps {
		before := board
		board = lineFrom(&before, step).end
		switch isDeal := step.Kind == table.Deal; {
		case (isDeal || s.goal != BestLastDeal) && reaches(stop{board: board}):
			return Right, i + 1
		case isDeal, !board.Reverses(&before) && !slices.ContainsFunc(explore(&board), reaches):
			return Wrong, i + 1
		}
	}
	return Open, len(steps)
}
