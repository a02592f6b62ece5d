package table

// Endgame plays out boards whose stock is empty. Where only the result is wanted it is far quicker
// than Reach, since it goes depth first and stops at a win. The zero value is ready to use.
type Endgame struct {
	known layoutSet
	// steps is a stack of the steps being tried at each depth.
	steps []Step
}

// FewestLeft returns the fewest cards that best play leaves.
func (e *Endgame) FewestLeft(board *Board) int {
	e.known.clear()
	e.known.add(board.layout)
	return e.search(*board)
}

func (e *Endgame) search(board Board) int {
	fewest := board.Left()
	start := len(e.steps)
	e.steps = board.appendWorthwhile(e.steps)
	for i, end := start, len(e.steps); i < end && fewest > 0; i++ {
		if step := e.steps[i]; e.known.add(board.layoutAfter(step)) {
			next := board
			next.Apply(step)
			fewest = min(fewest, e.search(next))
		}
	}
	e.steps = e.steps[:start]
	return fewest
}
