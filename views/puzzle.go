package views

// PuzzleView is a puzzle as its player may see it. The page's script and the API get it as JSON.
type PuzzleView struct {
	ID    string `json:"id"`
	Level string `json:"level"`
	// Goal and Target are those of a coach.Puzzle.
	Goal   string      `json:"goal"`
	Target int         `json:"goal_value"`
	Piles  [4][]string `json:"piles"`
	Stock  int         `json:"stock"`
	Left   int         `json:"left"`
	// Unseen holds the cards of the stock, not in their order.
	Unseen []string `json:"unseen"`
	// Game is the player's own game that it comes from, and is empty for the coach's.
	Game    string `json:"game,omitzero"`
	Misses  int    `json:"misses"`
	Run     int    `json:"run"`
	BestRun int    `json:"best_run"`
}

func (v PuzzleView) row() int { return 13 - v.Stock/4 }

func (v PuzzleView) title() string {
	switch v.Goal {
	case "win":
		return "Find the win"
	case "last_deal":
		return "Set up the last deal"
	}
	return "Clear " + counted(v.Left-v.Target, "card")
}

func (v PuzzleView) task() string {
	switch {
	case v.Goal == "win":
		return "Clear everything but the aces. The order of your moves matters."
	case v.Goal == "last_deal":
		return "Give yourself the best chance of winning after the last deal, and then deal. These cards will come, in any order:"
	case v.Stock == 0:
		return "This game cannot be won, but every card counts in a race."
	}
	return "Find the moves that do it, without dealing."
}

// extraMoves reminds the player of what the level allows.
func (v PuzzleView) extraMoves() string {
	const overHigher, aces = "a card on a higher one of its suit can be discarded", "an ace can move onto any card but an ace"
	return map[string]string{
		"hardest": "a card moves only into a space",
		"hard":    overHigher,
		"easy":    aces + ", and " + overHigher,
		"easiest": "a pair can be removed, " + aces + ", and " + overHigher,
	}[v.Level]
}
