package coach

import (
	"cmp"
	"context"
	"slices"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/network"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// Report tells luck from skill in a played game. Its figures are win chances, from 0 to 1.
// The first chance plus Luck plus Skill is the last chance.
type Report struct {
	// Chances holds the win chance at the opening and after each recorded move, undo included.
	Chances []float64 `json:"chances"`
	// Rows has an entry for the opening row and one for each deal that was not taken back.
	Rows []Row `json:"rows"`
	// Luck and Skill are the sums over Rows.
	Luck  float64 `json:"luck"`
	Skill float64 `json:"skill"`
	// Choices holds up to three moves that cost enough to matter, costliest first.
	Choices []Choice `json:"choices"`
}

// Row is one deal and the moves after it.
type Row struct {
	// Luck is what the deal gave or took. The opening row's own luck is in the first chance.
	Luck float64 `json:"luck"`
	// Skill is what the choices cost, that of dealing again included. It is never above zero.
	Skill float64 `json:"skill"`
}

// Choice is a move that cost something, judged only on what the player could see.
type Choice struct {
	// Index counts from 0 into the recorded moves.
	Index  int         `json:"index"`
	Played engine.Move `json:"played"`
	Better engine.Move `json:"better"`
	// Reason is true of the better move and false of the one played, once each is followed by the coach's
	// play to the end of the row. It begins with a verb.
	Reason string `json:"reason"`
	// Cost is the win chance lost. It is zero if the move matters only for its Cards.
	Cost float64 `json:"cost"`
	// Cards is how many more cards can be expected to be left.
	Cards float64 `json:"cards"`
	Contrast
}

const (
	maxChoices = 3
	// A choice matters if it costs a tenth of a point and a fiftieth of the chance that there was,
	// or a quarter of a card. Less than that is within the evaluator's own error.
	leastCost  = 0.001
	leastShare = 0.02
	leastCards = 0.25
)

// Review judges a recorded game, which may hold undos and may stop before the end. Only the line that
// stood after the undos is judged. It fails on an illegal move, and when the context ends.
func Review(ctx context.Context, seed engine.Seed, level engine.Level, moves []engine.Move) (Report, error) {
	record, err := replay(seed, level, moves)
	if err != nil {
		return Report{}, err
	}
	r := reviewer{record: record, planner: plan.NewPlanner(level)}
	if r.outlooks, err = chart(ctx, &record, r.planner); err != nil {
		return Report{}, err
	}
	for _, outlook := range r.outlooks {
		r.report.Chances = append(r.report.Chances, outlook.Win)
	}
	r.account()
	r.explainCostliest()
	return r.report, nil
}

type reviewer struct {
	record  record
	planner *plan.Planner
	// outlooks holds the best outlook in reach of each of the record's boards.
	outlooks []network.Outlook
	report   Report
}

// account splits each row's change in win chance into luck and skill.
func (r *reviewer) account() {
	before := r.outlooks[0].Win
	for _, row := range r.record.rows() {
		outlooks := r.outlooksThrough(row)
		end := outlooks[len(outlooks)-1].Win
		keepWhatWasRegained(outlooks)
		for i, index := range row.moves {
			r.noteChoice(index, outlooks[i], outlooks[i+1])
		}
		// A player who finds better than the coach's plan shows that the deal was kinder than it looked.
		skill := min(0, end-r.outlooks[row.start].Win)
		luck := end - before - skill
		r.report.Rows = append(r.report.Rows, Row{luck, skill})
		r.report.Luck += luck
		r.report.Skill += skill
		before = end
	}
}

// outlooksThrough returns the outlook at the row's start and after each move. For a deal that is
// the outlook of dealing, before any card is turned.
func (r *reviewer) outlooksThrough(row playedRow) []network.Outlook {
	outlooks := []network.Outlook{r.outlooks[row.start]}
	for _, index := range row.moves {
		if r.record.isDeal(index) {
			outlooks = append(outlooks, r.planner.Dealing(&r.record.boards[index]))
		} else {
			outlooks = append(outlooks, r.outlooks[index+1])
		}
	}
	return outlooks
}

// keepWhatWasRegained makes the outlooks fall or stay level, so that no loss is counted twice
// and none is counted that a later move of the row made good.
func keepWhatWasRegained(outlooks []network.Outlook) {
	for i := len(outlooks) - 2; i >= 0; i-- {
		outlooks[i].Win = max(outlooks[i].Win, outlooks[i+1].Win)
		outlooks[i].Left = min(outlooks[i].Left, outlooks[i+1].Left)
	}
}

func (r *reviewer) noteChoice(index int, before, after network.Outlook) {
	cost, cards := before.Win-after.Win, after.Left-before.Left
	if cost < max(leastCost, leastShare*before.Win) {
		cost = 0
	}
	if cost > 0 || cards >= leastCards && after.Score() < before.Score() {
		choice := Choice{Index: index, Played: r.record.moves[index], Cost: cost, Cards: cards}
		r.report.Choices = append(r.report.Choices, choice)
	}
}

func (r *reviewer) explainCostliest() {
	costly := r.report.Choices
	slices.SortStableFunc(costly, func(a, b Choice) int {
		return cmp.Or(cmp.Compare(b.Cost, a.Cost), cmp.Compare(b.Cards, a.Cards))
	})
	r.report.Choices = []Choice{}
	for _, choice := range costly {
		board := &r.record.boards[choice.Index]
		better, played := lineFrom(board, r.planner.Best(board).Steps...), r.playedOut(choice.Index)
		// The coach may have played the same from there, if what was lost lay a few shifts back.
		if better.steps[0].Move() != choice.Played && better.end.Key() != played.end.Key() {
			choice.Better = better.steps[0].Move()
			choice.Reason, choice.Contrast = contrast(r.planner, better, played)
			r.report.Choices = append(r.report.Choices, choice)
		}
		if len(r.report.Choices) == maxChoices {
			return
		}
	}
}

// playedOut follows a recorded move with the best play, so that no later mistake is laid at its door.
func (r *reviewer) playedOut(index int) line {
	steps := []table.Step{stepOf(r.record.moves[index])}
	if !r.record.isDeal(index) {
		steps = append(steps, r.planner.Best(&r.record.boards[index+1]).Steps...)
	}
	return lineFrom(&r.record.boards[index], steps...)
}
