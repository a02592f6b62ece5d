package main

import "github.com/acesup/acesup/engine"

// A course says how one level's network is taught.
type course struct {
	// rows is how many rows to deal. One takes far longer to search where aces move.
	rows int
	// replays is how many lessons are taught for each row dealt.
	replays int
	// firstRate is the learning rate at the start. It falls evenly to zero.
	firstRate float32
	// lateFocus multiplies the futures played in each of the last rows, where most games are decided.
	lateFocus float64
	// clutterCost is taken off the log odds for each card in the piles, so that the network's own errors
	// do not lead it to hoard cards.
	clutterCost float64
	// resumes says to start from the network of the next harder level, and not from random weights.
	resumes bool
}

var courses = [...]course{
	engine.Hardest: {rows: 14_000_000, replays: 2, firstRate: 0.8, lateFocus: 1.2},
	engine.Hard:    {rows: 5_000_000, replays: 2, firstRate: 0.4, lateFocus: 1.2, resumes: true},
	engine.Easy:    {rows: 4_500_000, replays: 3, firstRate: 0.4, lateFocus: 1.3, clutterCost: 0.02},
	engine.Easiest: {rows: 500_000, replays: 4, firstRate: 0.15, lateFocus: 1.4, clutterCost: 0.03, resumes: true},
}
