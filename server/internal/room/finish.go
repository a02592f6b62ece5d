package room

import (
	"slices"
	"time"
)

// abandonedAt returns when the race counts as abandoned, if all who have yet to finish are away.
func (r *Room) abandonedAt() (at time.Time, allAway bool) {
	for _, racer := range r.Race.Racers {
		if !racer.isPersonPlaying() {
			continue
		}
		switch seat := r.Seat(racer.ID); {
		case seat == nil:
		case seat.Connected():
			return at, false
		case seat.AwaySince.After(at):
			at = seat.AwaySince
		}
	}
	return at.Add(Grace), r.Phase == Racing
}

func (r *Room) isAbandoned() bool {
	at, allAway := r.abandonedAt()
	return allAway && r.reached(at)
}

// mayEnd lets any player end an abandoned race among strangers, where no one is in charge.
func (r *Room) mayEnd(player string) bool { return player == r.Host || r.Mode.Rules().Matchmade }

func (r *Room) end(event Event) (effect, error) {
	switch {
	case !r.mayEnd(event.Player):
		return nil, onlyHost("end a race")
	case event.Race != r.Race.Number || r.Phase != Racing:
		return nil, ErrNoChange
	case !r.isAbandoned():
		return nil, errRaceRunning
	}
	return r.finish, nil
}

func (r *Room) finish() {
	r.Race.finish(r.elapsed())
	for _, racer := range r.Race.Racers {
		racer.Masked = r.Aliases[racer.ID] != ""
	}
	if r.Mode.Rules().IsShared() {
		r.Series.score(r.Race, r.Next.FirstTo)
	}
	r.countRound()
	if r.Race.isKept() {
		r.Unrecorded = append(r.Unrecorded, r.Race)
	}
	r.enter(Finished)
}

// HasGameAtStake reports whether ending the race now would leave a game on its players' records.
func (r *Room) HasGameAtStake() bool { return r.Phase == Racing && r.Race.isKept() }

func (r *Room) unrecordedIndex(game string) int {
	return slices.IndexFunc(r.Unrecorded, func(race *Race) bool { return race.ID == game })
}

// IsRecording reports whether the latest race has finished, but cannot yet be read as a game.
// Until it can, viewers are shown the race as still on.
func (r *Room) IsRecording() bool { return r.unrecordedIndex(r.Race.ID) >= 0 }

func (r *Room) noteRecorded(event Event) (effect, error) {
	index := r.unrecordedIndex(event.Game)
	if index < 0 {
		return nil, ErrNoChange
	}
	return func() { r.Unrecorded = slices.Delete(r.Unrecorded, index, index+1) }, nil
}
