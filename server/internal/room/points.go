package room

import "cmp"

// Points scores a deal for one of its entrants, who is placed above some and level with others.
func Points(entrants, beaten, tied int) int {
	return (100*(2+2*beaten+tied) + entrants) / (2 * entrants)
}

// Round is a race that counts for a cup.
type Round struct {
	Game   string  `json:"game"`
	Scores []Score `json:"scores"`
}

// Score is what one racer got in a round.
type Score struct {
	ID     string     `json:"id"`
	Kind   ScriptKind `json:"kind,omitzero"`
	Points int        `json:"points"`
	Left   int        `json:"left"`
}

func roundOf(finished *Race) Round {
	round, entrants, inPlace := Round{Game: finished.ID}, len(finished.Racers), map[int]int{}
	for _, racer := range finished.Racers {
		inPlace[racer.Place]++
	}
	for _, racer := range finished.Racers {
		tied := inPlace[racer.Place] - 1
		round.Scores = append(round.Scores, Score{racer.ID, racer.Kind, Points(entrants, entrants-racer.Place-tied, tied), racer.Left()})
	}
	return round
}

// Total is one row of a cup's table.
type Total struct {
	ID            string
	Kind          ScriptKind
	Place, Points int
	// Left is the cards left in all rounds. A round that was missed leaves them all.
	Left int
	// ByRound holds each round's score, which is the zero Score if it was missed.
	ByRound []Score
}

// Table adds up the rounds, best first. It leaves out those whom the host removed.
func (c *Cup) Table() (table []*Total) {
	byID := map[string]*Total{}
	for i, round := range c.Counted {
		for _, score := range round.Scores {
			if c.Removed[score.ID] {
				continue
			}
			total := byID[score.ID]
			if total == nil {
				total = &Total{ID: score.ID, Kind: score.Kind, Left: StartingCount * len(c.Counted), ByRound: make([]Score, len(c.Counted))}
				table, byID[score.ID] = append(table, total), total
			}
			total.Points += score.Points
			total.Left -= StartingCount - score.Left
			total.ByRound[i] = score
		}
	}
	Rank(table, func(a, b *Total) int { return cmp.Or(b.Points-a.Points, a.Left-b.Left) }, func(total *Total) *int { return &total.Place })
	return table
}

// Champion returns who is alone at the top of a table, or "".
func Champion(table []*Total) string {
	if len(table) == 0 || len(table) > 1 && table[1].Place == 1 {
		return ""
	}
	return table[0].ID
}
