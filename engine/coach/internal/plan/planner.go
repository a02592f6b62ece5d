// Package plan chooses what to do before the next deal.
package plan

import (
	"cmp"
	"math"
	"slices"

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
	// clutterCost is taken off the log odds for each card in the piles at easiest, so that a pair
	// is kept only for a gain larger than the network's own error.
	clutterCost = 0.03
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

	judge      judge
	reach      table.Reach
	candidates []candidate
}

// A candidate is a stop at which the player could deal.
type candidate struct {
	stop  int
	score int64
}

// NewPlanner returns a planner with the level's trained network.
func NewPlanner(level engine.Level) *Planner { return &Planner{judge: newJudge(level)} }

// Best returns the plan with the best outlook. The plan from any board along it is the rest of the same plan.
func (p *Planner) Best(start *table.Board) Plan {
	board := *start
	var steps []table.Step
	for {
		p.reach.Explore(&board)
		if index, over := p.reach.Ending(); over {
			return Plan{append(steps, p.reach.Line(index)...), network.Final(p.reach.Stops[index].Board.Left())}
		}
		index, settled := p.choose()
		line := p.reach.Line(index)
		if settled || len(line) == 0 {
			steps = append(append(steps, line...), table.Step{Kind: table.Deal})
			return Plan{steps, p.Dealing(&p.reach.Stops[index].Board)}
		}
		// The choice stays on the next shortlist with a better score, so this cannot go round in circles.
		steps = append(steps, line[0])
		board.Apply(line[0])
	}
}

// Outlook returns the outlook of the best plan, which in the last row is quicker to find than the plan.
func (p *Planner) Outlook(board *table.Board) network.Outlook {
	if board.Unseen == 0 {
		return network.Final(p.judge.endgame.FewestLeft(board))
	}
	return p.Best(board).Outlook
}

// Dealing returns the outlook of dealing on the board as it lies. The stock must not be empty.
func (p *Planner) Dealing(board *table.Board) network.Outlook { return p.judge.study(board) }

// choose returns the best stop to deal at. The network ranks them all, and where there is a look-ahead it
// decides among the first few. That choice is not settled, for a step later others may join the shortlist.
func (p *Planner) choose() (stop int, settled bool) {
	p.candidates = p.candidates[:0]
	for i := range p.reach.Stops {
		if board := &p.reach.Stops[i].Board; board.WorthDealing() {
			p.candidates = append(p.candidates, p.rate(i, p.judge.glance(board)))
		}
	}
	room := shortlistSize(&p.reach.Stops[0].Board)
	if room == 0 {
		return slices.MinFunc(p.candidates, bestFirst).stop, true
	}
	slices.SortFunc(p.candidates, bestFirst)
	best := candidate{score: math.MinInt64}
	for _, c := range p.candidates[:min(room, len(p.candidates))] {
		// A board that would not be chosen even as a sure win needs no study.
		if p.rate(c.stop, network.Final(0)).score < best.score {
			continue
		}
		if studied := p.rate(c.stop, p.judge.study(&p.reach.Stops[c.stop].Board)); bestFirst(studied, best) < 0 {
			best = studied
		}
	}
	return best.stop, len(p.candidates) <= room
}

func bestFirst(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.stop-b.stop) }

func (p *Planner) rate(index int, outlook network.Outlook) candidate {
	stop := &p.reach.Stops[index]
	var lean float64
	if p.Salt != 0 {
		lean = float64(saltSpread * (float64(table.Scramble(p.Salt^stop.Board.Key())) / math.MaxUint64))
	}
	if stop.Board.Level == engine.Easiest {
		lean -= float64(clutterCost * float64(stop.Board.Showing.Count()))
	}
	// A small change in log odds moves a chance by that much times win × (1 − win).
	score := outlook.Score() + float64(lean*outlook.Win*(1-outlook.Win))
	return candidate{index, int64(score/scoreUnit) - stepCost*int64(stop.Distance)}
}
