package web

import (
	"net/http"
	"slices"

	"github.com/acesup/acesup/engine/coach"
	"github.com/acesup/acesup/server/internal/puzzles"
	"github.com/acesup/acesup/views"
)

// puzzling is the puzzles. The page and the API set the same one.
type puzzling struct{ setter *puzzles.Setter }

func (h puzzling) routes() routes {
	return routes{
		"GET /puzzles":        identified(h.page),
		"GET /api/v1/puzzle":  identified(h.get),
		"POST /api/v1/puzzle": identified(h.judge),
	}
}

func (h puzzling) current(c *call) (views.PuzzleView, error) {
	progress, err := h.setter.Set(c.ctx, c.visitor.ID)
	if err != nil {
		return views.PuzzleView{}, err
	}
	puzzle := progress.Current
	position, err := puzzle.Position()
	view := views.PuzzleView{
		ID: puzzle.ID(), Level: puzzle.Level.String(), Goal: string(puzzle.Goal), Target: puzzle.Target,
		Stock: position.Stock(), Left: position.Left(), Unseen: []string{},
		Game: puzzle.Game, Misses: puzzle.Misses, Run: progress.Run, BestRun: progress.BestRun,
	}
	for i, pile := range position.Piles() {
		view.Piles[i] = []string{}
		for _, card := range pile {
			view.Piles[i] = append(view.Piles[i], card.String())
		}
	}
	for _, card := range puzzle.Seed.Deck() {
		if position.Unseen(card) {
			view.Unseen = append(view.Unseen, card.String())
		}
	}
	// The order of the stock stays a secret.
	slices.Sort(view.Unseen)
	return view, err
}

func (h puzzling) page(c *call) error {
	view, err := h.current(c)
	if err != nil {
		return err
	}
	return c.render(http.StatusOK, views.Puzzle(c.page("Puzzles", "Find the win in positions from your own games of Aces Up solitaire."), view))
}

func (h puzzling) get(c *call) error {
	view, err := h.current(c)
	return c.answer(http.StatusOK, view, err)
}

// judge makes a stranger a player only once they have an answer to count.
func (h puzzling) judge(c *call) error {
	var answer puzzles.Answer
	if err := c.readJSON(&answer); err != nil {
		return err
	}
	result, err := h.setter.Judge(c.ctx, c.visitor.ID, answer)
	if err == nil && c.visitor.ID == "" && result.Outcome != coach.Open {
		if err = c.signIn(); err == nil {
			result, err = h.setter.Judge(c.ctx, c.visitor.ID, answer)
		}
	}
	return c.answer(http.StatusOK, result, err)
}
