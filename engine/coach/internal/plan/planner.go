// Package plan chooses what to do before the next deal.
package plan

import (
	"math"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/network"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

const (
	// Scores are compared as whole numbers of this size, so that rounding cannot make hints disagree with plans.
	scoreUnit = 1e-9
	// stepCost is the score that a move must earn to be worth making, which keeps lines free of idle shuttling.
	stepCost = 1e-5 / scoreUnit
	// saltSpread is the most that a salt adds to a board's log odds of winning.
	saltSpread = 0.25
)

// Plan is a way to play out the row.
type Plan struct {
	// Steps ends with the deal, or with the game. It is empty only if the game is already over.
	Steps   []table.Step
	Outlook network.Outlook
}

// Planner finds plans at one level. It remembers the boards that it has judged, so use one for
// a game and not for ever. It is not safe for concurrent use.
type Planner struct {
	// Salt, unless zero, varies the choice among plans that are nearly as good as the best.
	Salt uint64

	evaluator network.Evaluator
	reach     table.Reach
	judged    map[uint64]network.Outlook
	// ahead searches after an imagined deal, while reach still holds the real row.
	ahead table.Reach
}

// NewPlanner returns a planner with the level's trained network.
func NewPlanner(level engine.Level) *Planner {
	return &Planner{evaluator: network.Evaluator{Network: network.Trained(level)}, judged: map[uint64]network.Outlook{}}
}

// Best returns the plan with the best outlook.
func (p *Planner) Best(board *table.Board) Plan {
	p.reach.Explore(board)
	if index, over := p.reach.Ending(); over {
		return Plan{p.reach.Line(index), network.Final(p.reach.Stops[index].Board.Left())}
	}
	chosen, bestScore := 0, int64(math.MinInt64)
	for i := range p.reach.Stops {
		stop := &p.reach.Stops[i]
		if !stop.Board.MayDeal() {
			continue
		}
		if score := p.score(stop, p.Dealing(&stop.Board)); score > bestScore {
			chosen, bestScore = i, score
		}
	}
	steps := append(p.reach.Line(chosen), table.Step{Kind: table.Deal})
	return Plan{steps, p.Dealing(&p.reach.Stops[chosen].Board)}
}

func (p *Planner) score(stop *table.Stop, outlook network.Outlook) int64 {
	score := outlook.Score()
	if p.Salt != 0 {
		whim := float64(table.Scramble(p.Salt^stop.Board.Key())) / math.MaxUint64
		score += float64(saltSpread * whim * outlook.Win * (1 - outlook.Win))
	}
	return int64(score/scoreUnit) - stepCost*int64(stop.Distance)
}

// Dealing returns the outlook of dealing on the board as it lies. The stock must not be empty.
func (p *Planner) Dealing(board *table.Board) network.Outlook {
	key := board.Key()
	outlook, ok := p.judged[key]
	if !ok {
		sorted := board.Sorted()
		outlook = p.evaluator.Judge(&sorted)
		p.judged[key] = outlook
	}
	return outlook
}
