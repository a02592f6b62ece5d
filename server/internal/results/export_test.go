package results

// The test of the budgets is outside the package, since it needs the readers of other packages too.
var (
	RaceOf     = raceOf
	NewPlayer  = newPlayer
	CatchUpAll = (*Archive).catchUpAll
	Noon       = noon
)
