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

// TryEveryLastRow plays out all 24 orders of a board's last four cards.
// It returns the share of them that can be won, and the mean of the fewest cards left.
func (e *Endgame) TryEveryLastRow(board *Board) (win, left float64) {
	var room [Piles]Card
	cards := board.Unseen.AppendCards(room[:0])
	for _, order := range rowOrders {
		dealt := *board
		dealt.Deal([Piles]Card{cards[order[0]], cards[order[1]], cards[order[2]], cards[order[3]]})
		fewest := e.FewestLeft(&dealt)
		left += float64(fewest)
		if fewest == 0 {
			win++
		}
	}
	return win / float64(len(rowOrders)), left / float64(len(rowOrders))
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

var rowOrders = listRowOrders()

func listRowOrders() (orders [][Piles]int) {
	const sumOfAll = 0 + 1 + 2 + 3
	for a := range Piles {
		for b := range Piles {
			for c := range Piles {
				if a != b && a != c && b != c {
					orders = append(orders, [Piles]int{a, b, c, sumOfAll - a - b - c})
				}
			}
		}
	}
	return orders
}
