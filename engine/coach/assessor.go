package coach

import (
	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// answersPerPlanner bounds an Assessor's memory, since a planner forgets nothing.
const answersPerPlanner = 256

// Assessor gives the answers of Chance and ChanceOnDealing, but remembers the boards that it judged lately.
// The positions of one row lead to much the same boards, so it is quicker for following games move by move.
// The zero value is ready to use. It is not safe for concurrent use.
type Assessor struct {
	levels [engine.Easiest + 1]struct {
		planner *plan.Planner
		answers int
	}
}

// Chance is the package's Chance.
func (a *Assessor) Chance(p engine.Position) float64 {
	board := table.From(p)
	return a.planner(p.Level()).Outlook(&board).Win
}

// ChanceOnDealing is the package's ChanceOnDealing.
func (a *Assessor) ChanceOnDealing(p engine.Position) float64 {
	if p.Stock() == 0 {
		return a.Chance(p)
	}
	board := table.From(p)
	return a.planner(p.Level()).Dealing(&board).Win
}

func (a *Assessor) planner(level engine.Level) *plan.Planner {
	kept := &a.levels[level]
	if kept.answers%answersPerPlanner == 0 {
		kept.planner = plan.NewPlanner(level)
	}
	kept.answers++
	return kept.planner
}
