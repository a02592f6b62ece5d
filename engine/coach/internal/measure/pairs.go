package main

import (
	"fmt"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/engine/coach/internal/plan"
	"github.com/acesup/acesup/engine/coach/internal/table"
)

// safeCost is the most win chance that a pair may cost and still be called safe.
const safeCost = 0.01

type pairTally struct{ offers, taken, safe, cost float64 }

type pairTallies [table.Ace]pairTally

// pairTable shows, by rank, what the coach does with the pairs that turn up in its games at easiest,
// and what it would cost to take each one on sight.
func pairTable(deals int) string {
	var ranks pairTallies
	for seed := range numbered(engine.Easiest, deals) {
		game, planner := engine.NewGame(seed, engine.Easiest), plan.NewPlanner(engine.Easiest)
		for game.Position().Status() == engine.Playing {
			board := table.From(game.Position())
			best := planner.Best(&board)
			ranks.addRow(board, best, planner)
			for _, step := range best.Steps {
				check(game.Apply(step.Move()))
			}
		}
	}
	text := "| Rank | Pairs seen | Coach takes it | Safe to take on sight | Mean cost, points |\n|---|---|---|---|---|\n"
	for i, letter := range "23456789TJQK" {
		tally := ranks[table.Two+i]
		percent := 100 / max(tally.offers, 1)
		text += fmt.Sprintf("| %c | %.0f | %.0f%% | %.0f%% | %.1f |\n",
			letter, tally.offers, tally.taken*percent, tally.safe*percent, tally.cost*percent)
	}
	return text
}

// addRow follows a plan, and counts each pair when it first shows.
func (t *pairTallies) addRow(board table.Board, best plan.Plan, planner *plan.Planner) {
	counted := map[table.Set]bool{}
	for _, step := range best.Steps {
		for _, offer := range board.AppendSteps(nil) {
			card := board.Piles[offer.From].Top()
			cards := card.Set() | board.Piles[offer.To].Top().Set()
			if offer.Kind != table.Pair || counted[cards] {
				continue
			}
			counted[cards] = true
			after := board
			after.Apply(offer)
			t[card.Rank()].addOffer(max(0, best.Outlook.Win-planner.Outlook(&after).Win))
		}
		if step.Kind == table.Pair {
			t[board.Piles[step.From].Top().Rank()].taken++
		}
		if step.Kind != table.Deal {
			board.Apply(step)
		}
	}
}

func (t *pairTally) addOffer(cost float64) {
	t.offers++
	t.cost += cost
	if cost <= safeCost {
		t.safe++
	}
}
