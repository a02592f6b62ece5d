package coach

import (
	"fmt"
	"math"
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/network"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// Grade is how well a game was played, judged only on what the player could see.
type Grade struct {
	// Accuracy is the percentage that the player took of what their choices could gain. The coach's own is 100.
	Accuracy int `json:"accuracy"`
	// LuckWords is a sentence on how the deals fell, which Accuracy leaves out.
	LuckWords string `json:"luck_words"`
	// Weight is how much choice there was, in rows that mattered fully. It is 0 if no choice mattered.
	Weight float64 `json:"-"`
	// Slip is the kind of mistake that cost most, and SlipCost how much of the Weight it lost.
	Slip     Slip    `json:"-"`
	SlipCost float64 `json:"-"`
}

// A difference between two outlooks is measured in the log odds of a win. As the win goes
// out of reach, or becomes sure, the measure turns into cards.
const (
	// Smaller differences than these are within the coach's own error.
	oddsForgiven, cardsForgiven = 0.1, 0.02
	// A row with this much more than that at stake matters fully. No row counts for more,
	// so a deal that offers one great swing does not decide the grade.
	fullStake = 0.2
)

// unplayedRowWeight is what a row weighs on average for a player who misses everything.
func unplayedRowWeight(level engine.Level) float64 {
	if level < engine.Easy {
		return 0.25
	}
	return 0.45
}

// GradeGame judges each row by the board that the player left, so moves that were undone or reversed count for
// nothing. In a game that stops early, each row that was not finished is wholly missed. It fails on an illegal move.
func GradeGame(seed engine.Seed, level engine.Level, moves []engine.Move) (Grade, error) {
	return Grading{}.Grade(seed, level, moves)
}

// Grading holds the options of GradeGame.
type Grading struct {
	// FinishedRowsOnly leaves out the rows that were not finished, for a player who did not choose to stop.
	FinishedRowsOnly bool
	// Pause, if set, is called after each board is judged, so that the caller can let other work run.
	Pause func()
}

// Grade is GradeGame with the options.
func (options Grading) Grade(seed engine.Seed, level engine.Level, moves []engine.Move) (Grade, error) {
	rows, err := rowEndsOf(seed, level, moves)
	if err != nil {
		return Grade{}, err
	}
	g := grader{planner: plan.NewPlanner(level), pause: options.Pause}
	if g.pause == nil {
		g.pause = func() {}
	}
	for i, row := range rows {
		if isUnfinished := i == len(rows)-1 && row.asLeft.Status() == engine.Playing; !isUnfinished || !options.FinishedRowsOnly {
			g.judge(row, isUnfinished)
		}
	}
	return g.grade(), nil
}

// rowEnds is a row as it was dealt, and as it was when the player dealt again or stopped.
type rowEnds struct{ asDealt, asLeft engine.Position }

func rowEndsOf(seed engine.Seed, level engine.Level, moves []engine.Move) ([]rowEnds, error) {
	history := engine.NewHistory(seed, level, engine.UndoFreely)
	rows := []rowEnds{{history.Position(), history.Position()}}
	for index, move := range moves {
		stock := history.Position().Stock()
		if err := history.Apply(move); err != nil {
			return nil, fmt.Errorf("move %d: %w", index+1, err)
		}
		position := history.Position()
		if position.Stock() < stock {
			rows = append(rows, rowEnds{asDealt: position})
		} else if position.Stock() > stock {
			rows = rows[:len(rows)-1]
		}
		rows[len(rows)-1].asLeft = position
	}
	return rows, nil
}

type grader struct {
	planner *plan.Planner
	pause   func()
	weight  float64
	// lost holds the weight that each kind of mistake lost.
	lost    [slipKinds]float64
	fortune fortune
}

func (g *grader) judge(row rowEnds, isUnfinished bool) {
	dealt, left := table.From(row.asDealt), table.From(row.asLeft)
	thoughtless := withRemovalsTaken(dealt)
	best := g.planner.Outlook(&dealt)
	g.pause()
	var played network.Outlook
	if isUnfinished {
		played = g.planner.Outlook(&left)
	} else {
		played = g.outlookOnLeaving(&left)
	}
	g.fortune.add(best, played)

	loss := shortfall(best, played)
	stake := max(loss, shortfall(best, g.outlookOnLeaving(&thoughtless)))
	weight := min(1, stake/fullStake)
	switch {
	case isUnfinished:
		each := unplayedRowWeight(left.Level)
		weight = max(weight, each) + float64(each*float64(left.RowsToCome()))
		g.lost[Stopping] += weight
	case loss > 0:
		g.lost[slipBetween(&left, g.planner.Best(&dealt), dealt)] += weight * loss / stake
	}
	g.weight += weight
}

// withRemovalsTaken is the board of a player who takes each removal on show and does nothing else.
func withRemovalsTaken(board table.Board) table.Board {
	for {
		// Removals are listed before shifts.
		steps := board.AppendSteps(nil)
		if len(steps) == 0 || steps[0].Kind == table.Shift {
			return board
		}
		board.Apply(steps[0])
	}
}

func (g *grader) outlookOnLeaving(board *table.Board) network.Outlook {
	defer g.pause()
	if board.Unseen == 0 || board.Left() == 0 {
		return network.Final(board.Left())
	}
	return g.planner.Dealing(board)
}

// shortfall is how far an outlook is behind the best, less what is forgiven.
func shortfall(best, other network.Outlook) float64 {
	// A small change in log odds moves a chance by that much times win × (1 − win).
	// Products are converted so that no processor fuses them with a sum, and rounds a grade differently.
	odds, card := float64(best.Win*(1-best.Win)), -network.Outlook{Left: 1}.Score()
	return max(0, best.Score()-other.Score()-float64(oddsForgiven*odds)-float64(cardsForgiven*card)) / (odds + card)
}

func (g *grader) grade() Grade {
	grade := Grade{Accuracy: 100, LuckWords: g.fortune.words(), Weight: g.weight, SlipCost: slices.Max(g.lost[:])}
	grade.Slip = Slip(slices.Index(g.lost[:], grade.SlipCost))
	var lost float64
	for _, weight := range g.lost {
		lost += weight
	}
	if lost > 0 {
		grade.Accuracy = int(math.Round(100 * (1 - lost/g.weight)))
	}
	return grade
}
