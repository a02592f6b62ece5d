package views

import "time"

// RecentResult is a finished public race. Its Racers are only the leaders of a large Field.
type RecentResult struct {
	Summary
	Field int
}

// isolatedName keeps a right-to-left name from reordering the words around it.
func (r Racer) isolatedName() string { return "\u2068" + r.label() + "\u2069" }

func (r RecentResult) verdict() string {
	winner := r.Racers[0]
	switch {
	case len(r.Racers) == 1:
		return winner.isolatedName() + " played alone"
	case r.Racers[1].Place == winner.Place:
		return winner.isolatedName() + " shared first place"
	case r.Field == 2:
		return winner.isolatedName() + " beat " + r.Racers[1].isolatedName()
	}
	return winner.isolatedName() + " beat " + counted(r.Field-1, "other")
}

func (r RecentResult) detail() string {
	return r.Racers[0].outcome() + " · " + levelNamed(r.Level).title + " level" + r.Racers[0].remarks()
}

// challengersOnProfile keeps the history below within reach. Each ghost's own page has the rest.
const challengersOnProfile = 6

// Challenger is someone who raced one of the viewer's ghosts.
type Challenger struct {
	Racer
	Game       string
	At         time.Time
	GhostPlace int
	// IsRepeat means that they had raced that deal before.
	IsRepeat bool
}

func (c Challenger) verdict() string {
	switch {
	case c.Place < c.GhostPlace:
		return c.isolatedName() + " beat your ghost"
	case c.Place > c.GhostPlace:
		return "Your ghost beat " + c.isolatedName()
	}
	return c.isolatedName() + " tied with your ghost"
}

func (c Challenger) detail() string {
	detail := "They left " + counted(c.Left, "card")
	if c.Left == 0 {
		detail = "They cleared it in " + clockTime(c.Time)
	}
	if c.IsRepeat {
		detail += " · not their first try"
	}
	return detail
}
