package plan

import "github.com/acesup/acesup/engine/coach/internal/table"

// Habit plays as a casual player does. It takes every removal on show, every pair included, with no thought
// for what follows. It sees one shift ahead at most, and fills spaces with whatever comes to hand.
type Habit struct {
	// Attention is the percentage of useful shifts that it notices.
	Attention uint64

	reach table.Reach
	whim  uint64
}

// Play returns the steps up to and including the next deal, or to the end of the game.
// The whim settles what it notices and its arbitrary choices.
func (h *Habit) Play(start *table.Board, whim uint64) []table.Step {
	h.whim = whim
	board := *start
	var steps []table.Step
	for line := h.next(&board); line != nil; line = h.next(&board) {
		for _, step := range line {
			board.Apply(step)
		}
		steps = append(steps, line...)
	}
	if board.Left() > 0 && board.Unseen != 0 {
		steps = append(steps, table.Step{Kind: table.Deal})
	}
	return steps
}

// next returns the next few steps, or nil when it sees nothing more to do.
func (h *Habit) next(board *table.Board) []table.Step {
	if board.Left() == 0 {
		return nil
	}
	removal := h.reach.NearestRemoval(board)
	switch {
	// With the stock empty the game goes on until it is stuck, so even a novice keeps looking.
	case board.Unseen == 0, len(removal) == 1, len(removal) == 2 && h.notices():
		return removal
	case h.notices():
		return h.fillSpace(board)
	}
	return nil
}

func (h *Habit) notices() bool { return h.roll(100) < h.Attention }

func (h *Habit) roll(sides int) uint64 {
	h.whim = table.Scramble(h.whim)
	return h.whim % uint64(sides)
}

// fillSpace returns a step that moves a card off another into a space, or nil. It prefers an ace, as everyone does.
func (h *Habit) fillSpace(board *table.Board) []table.Step {
	var fills []table.Step
	for _, step := range board.AppendSteps(nil) {
		from := &board.Piles[step.From]
		if step.Kind != table.Shift || from.Height() < 2 || board.Piles[step.To].Height() > 0 {
			continue
		}
		if from.Top().IsAce() {
			return []table.Step{step}
		}
		fills = append(fills, step)
	}
	if len(fills) == 0 {
		return nil
	}
	return []table.Step{fills[h.roll(len(fills))]}
}
