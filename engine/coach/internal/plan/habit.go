package plan

import "github.com/acesup/acesup/engine/coach/internal/table"

// Habit plays as a casual player does. It takes the nearest removal, every pair included, with no thought
// for what follows, and then fills the spaces with whatever comes to hand. The zero value is ready to use.
type Habit struct{ reach table.Reach }

// Play returns the steps up to and including the next deal, or to the end of the game.
// It misses removals that are more than sight shifts away. The whim settles its arbitrary choices.
func (h *Habit) Play(start *table.Board, sight int, whim uint64) []table.Step {
	board := *start
	var steps []table.Step
	for board.Left() > 0 {
		line := h.reach.NearestRemoval(&board)
		// With the stock empty the game goes on until it is stuck, so even a novice keeps looking.
		if len(line) > sight+1 && board.Unseen != 0 {
			line = nil
		}
		if line == nil && board.Unseen == 0 {
			break
		}
		if line == nil {
			whim = table.Scramble(whim)
			line = fillSpace(&board, whim)
		}
		if line == nil {
			return append(steps, table.Step{Kind: table.Deal})
		}
		for _, step := range line {
			board.Apply(step)
		}
		steps = append(steps, line...)
	}
	return steps
}

// fillSpace returns a step that moves a card off another into a space, or nil. It prefers an ace, as everyone does.
func fillSpace(board *table.Board, whim uint64) []table.Step {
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
	return []table.Step{fills[whim%uint64(len(fills))]}
}
