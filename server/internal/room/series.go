package room

// Series is the score that a room keeps across rematches.
type Series struct {
	Wins map[string]int `json:"wins,omitempty"`
	// Champion is set from the race that decides a first-to-N series until the next begins.
	Champion string `json:"champion,omitzero"`
}

// IsZero leaves a series without wins out of a snapshot, even if it once had some.
func (s *Series) IsZero() bool { return len(s.Wins) == 0 && s.Champion == "" }

// score gives a win to each racer in first place, unless no one is behind them.
func (s *Series) score(finished *Race, firstTo int) {
	if find(finished.Racers, func(racer *Racer) bool { return racer.Place > 1 }) == nil {
		return
	}
	if s.Wins == nil {
		s.Wins = map[string]int{}
	}
	for _, racer := range finished.Racers {
		if racer.Place == 1 && !racer.Removed {
			s.Wins[racer.ID]++
		}
	}
	if leader := s.soleLeader(); firstTo > 0 && s.Wins[leader] >= firstTo {
		s.Champion = leader
	}
}

// soleLeader is empty while the lead is shared.
func (s *Series) soleLeader() (leader string) {
	most := 0
	for player, wins := range s.Wins {
		if wins > most {
			leader, most = player, wins
		} else if wins == most {
			leader = ""
		}
	}
	return leader
}
