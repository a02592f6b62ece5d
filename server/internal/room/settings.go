package room

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/acesup/acesup/engine"
)

const (
	maxCountdownSeconds = 60
	maxTimeLimitSeconds = 2 * 60 * 60
	maxFirstTo          = 25
	// A relaxed race has no time limit to speak of, but must end some day to be recorded.
	relaxedTimeLimit = 24 * time.Hour
)

// DefaultLevel is the level of a player who chose none.
const DefaultLevel = engine.Easy

// Settings describe a room's next race.
type Settings struct {
	Level     engine.Level  `json:"level"`
	Countdown time.Duration `json:"countdown"`
	TimeLimit time.Duration `json:"time_limit"`
	// Seed is one that the host typed, or that of a daily or ghost. It is used for one race.
	Seed engine.Seed `json:"seed,omitzero"`
	// Winnable asks for a deal that the coach wins. A Seed overrides it.
	Winnable bool `json:"winnable,omitzero"`
	// Relaxed means that speed breaks no tie, and no one is timed out for thinking.
	Relaxed bool `json:"relaxed,omitzero"`
	// FirstTo is the number of wins that takes the series, or 0 for a series without end.
	FirstTo int `json:"first_to,omitzero"`
	// Rounds makes the next races a cup, unless it is 0. It is never set together with FirstTo.
	Rounds int `json:"rounds,omitzero"`
	// FinishWithin is how long the others have once a person clears the table, or 0 for no such limit.
	FinishWithin time.Duration `json:"finish_within,omitzero"`
}

// HasSeed reports whether the next race's deal is already chosen.
func (s Settings) HasSeed() bool { return s.Seed != engine.Seed{} }

// Change is a request to alter settings, as the user sent it. Absent fields are kept,
// times are in seconds, and an empty seed returns to a random deal.
type Change struct {
	Level     *string `json:"level,omitzero"`
	Countdown *int    `json:"countdown,omitzero"`
	TimeLimit *int    `json:"time_limit,omitzero"`
	Seed      *string `json:"seed,omitzero"`
	Winnable  *bool   `json:"winnable,omitzero"`
	Relaxed   *bool   `json:"relaxed,omitzero"`
	FirstTo   *int    `json:"first_to,omitzero"`
	Rounds    *int    `json:"rounds,omitzero"`

	FinishWithin *int `json:"finish_within,omitzero"`
}

// With returns the changed settings, or names the first value that is wrong.
func (s Settings) With(change Change) (Settings, error) {
	var err error
	if change.Level != nil {
		s.Level, err = engine.ParseLevel(*change.Level)
	}
	if change.Countdown != nil && err == nil {
		s.Countdown, err = seconds("countdown", *change.Countdown, 0, maxCountdownSeconds)
	}
	if change.TimeLimit != nil && err == nil {
		s.TimeLimit, err = seconds("time limit", *change.TimeLimit, 1, maxTimeLimitSeconds)
	}
	if change.FinishWithin != nil && err == nil {
		s.FinishWithin, err = seconds("time to finish within", *change.FinishWithin, 0, maxTimeLimitSeconds)
	}
	if change.Seed != nil && err == nil {
		s.Seed = engine.Seed{}
		if *change.Seed != "" {
			s.Seed, err = engine.ParseSeed(*change.Seed)
		}
	}
	s.Winnable, s.Relaxed = *cmp.Or(change.Winnable, &s.Winnable), *cmp.Or(change.Relaxed, &s.Relaxed)
	if err == nil {
		err = s.setLength(change)
	}
	if err != nil {
		return Settings{}, refuse(badRequest, "%v", err)
	}
	return s, nil
}

// setLength has a cup take the place of a series, and a series that of a cup.
func (s *Settings) setLength(change Change) error {
	firstTo, rounds := *cmp.Or(change.FirstTo, new(0)), *cmp.Or(change.Rounds, new(0))
	switch {
	case firstTo < 0 || firstTo > maxFirstTo:
		return fmt.Errorf("a series is first to at most %d wins, or 0 for no end", maxFirstTo)
	case rounds < 0 || rounds > MaxRounds:
		return fmt.Errorf("a cup has at most %d rounds, or 0 for no cup", MaxRounds)
	case firstTo > 0 && rounds > 0:
		return errors.New("choose a cup or a series, not both")
	case firstTo > 0 || rounds > 0:
		s.FirstTo, s.Rounds = firstTo, rounds
	default:
		s.FirstTo, s.Rounds = *cmp.Or(change.FirstTo, &s.FirstTo), *cmp.Or(change.Rounds, &s.Rounds)
	}
	return nil
}

func (r *Room) nextWith(change Change) (Settings, error) {
	next, err := r.Next.With(change)
	if err != nil {
		return next, err
	}
	return next, r.checkRounds(next.Rounds)
}

func seconds(what string, value, least, most int) (time.Duration, error) {
	if value < least || value > most {
		return 0, refuse(badRequest, "the %s must be from %d to %d seconds", what, least, most)
	}
	return time.Duration(value) * time.Second, nil
}

// NextIsKnown reports whether someone may have seen the next deal before. A daily's seed is set, but secret.
func (r *Room) NextIsKnown() bool { return r.Next.HasSeed() && !r.Mode.Rules().Dated }

func (r *Room) configure(event Event) (effect, error) {
	switch {
	case event.Player != r.Host:
		return nil, onlyHost("change the settings")
	case !r.Mode.Rules().HostChooses:
		return nil, refuse(forbidden, "this game’s settings cannot be changed")
	}
	next, err := r.nextWith(event.Change)
	if err != nil {
		return nil, err
	}
	if next == r.Next {
		return nil, ErrNoChange
	}
	return func() { r.adopt(next) }, nil
}

// adopt keeps the wins when the length of the series changes. A series that was won goes on if it is now longer.
func (r *Room) adopt(next Settings) {
	switch {
	case next.FirstTo == r.Next.FirstTo:
	case r.inFormat1:
		r.Series = Series{}
	case next.FirstTo == 0 || next.FirstTo > r.Series.Wins[r.Series.Champion]:
		r.Series.Champion = ""
	}
	if r.Cup.isOn() && r.Cup.Rounds != next.Rounds {
		r.changeCup(func(cup *Cup) { cup.Rounds = next.Rounds })
	}
	r.Next = next
}
