package room

// Series is the score that a room keeps across rematches.
type Series struct {
	Wins map[string]int `json:"wins,omitempty"`
	// Champion is set from the race that decides a first-to-N series until the next begins.
	Champion string `json:"champion,omitzero"`
}

// IsZero leaves a series without wins out of a snapshot, even if it once had some.
func (s *Series) IsZero() bool { return len(s.Wins) == 0 && s.Champion == "" }

// winnersOf returns the racers in first place, unless no one is behind them.
func winnersOf(finished *Race) (winners []string) {
	if find(finished.Racers, func(racer *Racer) bool { return racer.Place > 1 }) == nil {
		return nil
	}
	for _, racer := range finished.Racers {
		if racer.Place == 1 && !racer.Removed {
			winners = append(winners, racer.ID)
		}
	}
	return winners
}

func (s *Series) score(finished *Race, firstTo int) {
	winners := winnersOf(finished)
	if len(winners) == 0 {
		return
	}
	if s.Wins == nil {
		s.Wins = map[string]int{}
	}
	for _, winner := range winners {
		s.Wins[winner]++
	}
	if leader := s.soleLeader(); firstTo > 0 && s.Wins[leader] >= firstTo {
		s.Champion = leader
	}
}

// takeBack undoes the score of a race that is void.
func (s *Series) takeBack(finished *Race) {
	for _, winner := range winnersOf(finished) {
		if s.Wins[winner] > 1 {
			s.Wins[winner]--
		} else {
			delete(s.Wins, winner)
		}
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
