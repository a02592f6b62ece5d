package room

import (
	"crypto/sha256"
	"encoding/base32"
	"maps"
	"slices"
	"time"

	"github.com/acesup/acesup/engine"
)

// MaxRounds is the most that a cup can have.
const MaxRounds = 12

// Cup is a score kept across races. It holds no names, and is stored as it is to outlast its room.
type Cup struct {
	ID string `json:"id"`
	// Level and StartsAt are those of the first round.
	Level    engine.Level `json:"level"`
	StartsAt time.Time    `json:"starts_at"`
	// Presenter is whoever ran the cup without playing, if anyone did.
	Presenter string  `json:"presenter,omitzero"`
	Rounds    int     `json:"rounds"`
	Counted   []Round `json:"counted,omitempty"`
	// Ended means that the table was made final before the last round.
	Ended bool `json:"ended,omitzero"`
	// Removed holds the players whom the host took out. Their scores are kept in case they are let back in.
	Removed map[string]bool `json:"removed,omitempty"`
	// Masked holds the players whose names the host replaced.
	Masked map[string]bool `json:"masked,omitempty"`
	// Version grows with every change, of which the latest was at ChangedAt.
	Version   int       `json:"version"`
	ChangedAt time.Time `json:"changed_at"`
}

// IsOver reports whether the cup has no round left to play.
func (c *Cup) IsOver() bool { return c.Ended || len(c.Counted) >= c.Rounds }

func (c *Cup) isOn() bool { return c != nil && !c.IsOver() }

// has reports whether a player has a score in any round. It is false for a nil cup.
func (c *Cup) has(player string) bool {
	return c != nil && slices.ContainsFunc(c.Counted, func(round Round) bool {
		return slices.ContainsFunc(round.Scores, func(score Score) bool { return score.ID == player })
	})
}

// WithoutLatestRound returns the cup as it stood a round ago. It must have counted one.
func (c *Cup) WithoutLatestRound() *Cup {
	earlier := *c
	earlier.Counted, earlier.Ended = c.Counted[:len(c.Counted)-1], false
	return &earlier
}

func (c *Cup) latestGame() string {
	if len(c.Counted) == 0 {
		return ""
	}
	return c.Counted[len(c.Counted)-1].Game
}

// cupID is a hash, so that it does not give away the address of a round's replay.
func cupID(firstGame string) string {
	hash := sha256.Sum256([]byte("cup/" + firstGame))
	return base32.StdEncoding.EncodeToString(hash[:10])
}

// changeCup replaces the cup by a changed copy, so that a node can store one without holding the room's lock.
func (r *Room) changeCup(change func(*Cup)) {
	cup := *r.Cup
	cup.Counted, cup.Removed, cup.Masked = slices.Clone(cup.Counted), map[string]bool{}, map[string]bool{}
	maps.Copy(cup.Removed, r.Cup.Removed)
	for player := range r.Aliases {
		cup.Masked[player] = true
	}
	change(&cup)
	cup.Version, cup.ChangedAt = cup.Version+1, r.Now
	r.Cup, r.IsCupStored = &cup, false
}

// beginRound makes the race that was just started a round, if the settings call for a cup.
func (r *Room) beginRound() {
	if r.Cup != nil && r.Cup.IsOver() {
		r.leaveCup()
	}
	if r.Cup == nil && r.Next.Rounds > 0 {
		r.Cup = &Cup{ID: cupID(r.Race.ID), Level: r.Race.Level, StartsAt: r.Race.StartsAt}
		if presenter := r.Presenter(); presenter != nil {
			r.Cup.Presenter = presenter.ID
		}
		r.changeCup(func(cup *Cup) { cup.Rounds = r.Next.Rounds })
	}
	if r.Cup != nil {
		r.Race.Cup = r.Cup.ID
	}
}

func (r *Room) leaveCup() {
	if !r.IsCupStored {
		r.PastCups = append(r.PastCups, r.Cup)
	}
	r.hasOldNames = r.hasOldNames || len(r.Departed) > 0
	// Rounds that were won in the cup must not decide a series that follows it.
	r.Cup, r.IsCupStored, r.Departed, r.Series = nil, false, nil, Series{}
}

// isInRound reports whether the latest race, running or finished, is a round of the room's cup.
func (r *Room) isInRound() bool { return r.Cup != nil && r.Race.Cup == r.Cup.ID && r.Phase != Lobby }

func (r *Room) countRound() {
	if r.isInRound() {
		r.changeCup(func(cup *Cup) { cup.Counted = append(cup.Counted, roundOf(r.Race)) })
	}
}

// ShownCup returns the cup as viewers are told it, or nil, and the round that is on or else the last
// that was counted. A round counts for them once its game can be read.
func (r *Room) ShownCup() (cup *Cup, round int) {
	switch cup = r.Cup; {
	case cup == nil:
		return nil, 0
	case r.IsRecording() && cup.latestGame() == r.Race.ID:
		return cup.WithoutLatestRound(), len(cup.Counted)
	case r.isInRound() && r.Running():
		return cup, len(cup.Counted) + 1
	}
	return cup, len(cup.Counted)
}

// UnstoredCups returns the cups whose latest state no node is yet known to have stored. They never change.
func (r *Room) UnstoredCups() []*Cup {
	cups := slices.Clone(r.PastCups)
	if r.Cup != nil && !r.IsCupStored {
		cups = append(cups, r.Cup)
	}
	return cups
}

func (r *Room) noteCupStored(event Event) (effect, error) {
	isStored := func(cup *Cup) bool { return cup.ID == event.Target && cup.Version == event.N }
	if !slices.ContainsFunc(r.UnstoredCups(), isStored) {
		return nil, ErrNoChange
	}
	return func() {
		r.PastCups = slices.DeleteFunc(r.PastCups, isStored)
		r.IsCupStored = r.IsCupStored || r.Cup != nil && isStored(r.Cup)
	}, nil
}

// setRemoved takes a player out of the table, or puts them back. No one is taken out of a final table,
// so that tidying the room afterwards changes no result.
func (r *Room) setRemoved(player string, removed bool) {
	switch {
	case removed && r.Cup.isOn():
		r.changeCup(func(cup *Cup) { cup.Removed[player] = true })
	case !removed && r.Cup != nil && r.Cup.Removed[player]:
		r.changeCup(func(cup *Cup) { delete(cup.Removed, player) })
	}
}
