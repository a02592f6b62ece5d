package room

import (
	"cmp"
	"time"

	"github.com/acesup/acesup/engine"
)

// lateTime is how long after its day a daily can still be started, for a streak alone.
const lateTime = 24 * time.Hour

// ErrDayClosed is the answer to starting a daily too late.
var ErrDayClosed = refuse(closed, "only today’s and yesterday’s challenges can be started: older ones are for practice")

// Challenge is one daily: the site's at one level, or a group's. Both kinds are dealt, attempted and sealed alike.
type Challenge struct {
	// Group is the group's ID, or empty for the site.
	Group string
	Day   Day
	Level engine.Level
	// Shift is how long after midnight UTC the day ends. It is negative east of Greenwich, and 0 for the site.
	Shift time.Duration
}

// String names the challenge in keys and addresses. It leaves out a group's level, so that a group has one deal for a date.
func (c Challenge) String() string { return c.Day.String() + "/" + cmp.Or(c.Group, c.Level.String()) }

// SeedKey is the key of the record that holds the challenge's deal.
func (c Challenge) SeedKey() string { return "daily/" + c.String() }

// Mode is that of an attempt at the challenge.
func (c Challenge) Mode() Mode {
	if c.Group != "" {
		return GroupDaily
	}
	return Daily
}

// Ends is when the next day begins. An attempt that starts before then is ranked.
func (c Challenge) Ends() time.Time { return (c.Day + 1).Start().Add(c.Shift) }

// Closes is when the challenge can no longer be started.
func (c Challenge) Closes() time.Time { return c.Ends().Add(lateTime) }

// Opens is when the last attempt must have ended, and the deal is no longer a secret.
func (c Challenge) Opens() time.Time { return c.Closes().Add(DailyTimeLimit) }

// Challenge returns the daily that a room of a Dated mode is for.
func (r *Room) Challenge() Challenge { return Challenge{r.Group, r.Day, r.Next.Level, r.Shift} }

// Challenge returns the daily that a game of a Dated mode was an attempt at.
func (t *Terms) Challenge() Challenge { return Challenge{t.Group, t.Day, t.Level, t.Shift} }

// IsSealed reports whether this is a daily that someone could still be playing for a score or streak.
func (t *Terms) IsSealed(now time.Time) bool {
	return t.Mode.Rules().Dated && now.Before(t.Challenge().Opens())
}

// IsLate reports whether a daily was started after its own day, and so counts only for a streak.
func (t *Terms) IsLate() bool { return !t.StartsAt.Before(t.Challenge().Ends()) }

// IsRanked reports whether the game belongs on the site's leaderboard for its day.
func (t *Terms) IsRanked() bool { return t.Mode.Rules().Ranked && !t.IsLate() }
