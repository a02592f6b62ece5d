package room

// This file holds what a host can do to a cup that has begun.

// checkRounds keeps a change of settings from ending a cup, or from dropping a round of it.
func (r *Room) checkRounds(rounds int) error {
	switch {
	case rounds > 0 && !r.Mode.Rules().Cups:
		return refuse(badRequest, "a cup cannot be played in this kind of room")
	case r.Cup.isOn() && rounds <= len(r.Cup.Counted):
		return refuse(badRequest, "this cup has reached round %d: keep at least that many rounds, or end the cup first", len(r.Cup.Counted)+1)
	}
	return nil
}

// canVoidRound lets no stand-in reopen a cup that is over, or a loser could rewrite it once the host had left.
func (r *Room) canVoidRound() bool {
	return r.isInRound() && !r.Cup.Ended && (!r.Cup.IsOver() || r.Host == r.Owner)
}

// voidRound goes back to the lobby. A race that was still running is dropped, and so is on no one's record.
func (r *Room) voidRound(event Event) (effect, error) {
	if event.Race != r.Race.Number || !r.canVoidRound() {
		return nil, ErrNoChange
	}
	return func() {
		if r.Phase == Finished {
			r.Series.takeBack(r.Race)
			r.changeCup(func(cup *Cup) { cup.Counted = cup.Counted[:len(cup.Counted)-1] })
		}
		// After the last round the settings may have been changed for whatever was to follow.
		r.Next.Rounds, r.Next.FirstTo = r.Cup.Rounds, 0
		r.returnToLobby()
	}, nil
}

// endCup stops a round that is running. It is kept as a game, but does not count.
func (r *Room) endCup(event Event) (effect, error) {
	if event.Race != r.Race.Number || !r.Cup.isOn() {
		return nil, ErrNoChange
	}
	return func() {
		switch r.Phase {
		case Countdown:
			r.returnToLobby()
		case Racing:
			r.Race.Cup = ""
			r.stopRace()
			if host := r.Race.Racer(r.Host); host != nil {
				// The host chose to stop.
				host.Interrupted = false
			}
		default:
		}
		r.changeCup(func(cup *Cup) { cup.Ended = true })
	}, nil
}
