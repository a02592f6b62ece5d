package solo

import (
	"context"
	"errors"
	"time"

	"github.com/acesup/acesup/server/internal/dealer"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/rooms"
	"github.com/acesup/acesup/server/internal/store"
)

// FirstDay is where the archive of dailies begins.
var FirstDay = race.DayOf(time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC))

// Challenge names one daily.
type Challenge struct {
	Day   race.Day
	Level engine.Level
}

func (c Challenge) String() string { return c.Day.String() + "/" + c.Level.String() }

func seedKey(c Challenge) string                   { return "daily/" + c.String() }
func attemptKey(c Challenge, player string) string { return "attempt/" + c.String() + "/" + player }

// Today is the date of the newest challenges.
func (r *Rooms) Today() race.Day { return race.DayOf(r.hub.Now()) }

// Day reads the date of a daily that exists. Empty text means today.
func (r *Rooms) Day(text string) (race.Day, error) {
	today := r.Today()
	if text == "" {
		return today, nil
	}
	day, err := race.ParseDay(text)
	switch {
	case err != nil:
		return 0, err
	case day > today:
		return 0, fault.New(fault.NotFound, "the challenges of %s have not been dealt yet: they come at 00:00 UTC that day", day)
	case day < min(FirstDay, today-1):
		return 0, fault.New(fault.NotFound, "the daily challenges go back only to %s", FirstDay)
	}
	return day, nil
}

// Challenge reads a date, as Day does, and a level.
func (r *Rooms) Challenge(date, levelName string) (Challenge, error) {
	level, err := engine.ParseLevel(levelName)
	if err != nil {
		return Challenge{}, fault.New(fault.NotFound, "%v", err)
	}
	day, err := r.Day(date)
	return Challenge{day, level}, err
}

// seed draws a challenge's winnable deal when it is first needed. The first write wins, so all nodes agree.
func (r *Rooms) seed(ctx context.Context, c Challenge) (engine.Seed, error) {
	seed, err := store.Load[engine.Seed](ctx, r.store, seedKey(c))
	if !errors.Is(err, store.ErrNotFound) {
		return seed, err
	}
	if seed, err = dealer.Search(ctx, c.Level); err != nil {
		return seed, err
	}
	return store.SaveFirst(ctx, r.store, seedKey(c), seed)
}

// PublicSeed returns the seed of a challenge that no one can still be playing for a score or streak.
func (r *Rooms) PublicSeed(ctx context.Context, c Challenge) (engine.Seed, error) {
	if opens := c.Day.Opens(); r.hub.Now().Before(opens) {
		return engine.Seed{}, fault.New(fault.Sealed, "this daily opens for practice on %s UTC", opens.Format("2 January at 15:04"))
	}
	return r.seed(ctx, c)
}

// Attempt returns a player's one room for a challenge, and whether this call made it.
func (r *Rooms) Attempt(ctx context.Context, player players.Player, c Challenge) (codes rooms.Codes, made bool, err error) {
	now := r.hub.Now()
	codes, err = store.Load[rooms.Codes](ctx, r.store, attemptKey(c, player.ID))
	missing := errors.Is(err, store.ErrNotFound)
	if missing && !now.Before(c.Day.Closes()) || !now.Before(c.Day.Opens()) {
		return rooms.Codes{}, false, race.ErrDayClosed
	}
	if !missing {
		return codes, false, err
	}
	seed, err := r.seed(ctx, c)
	if err != nil {
		return codes, false, err
	}
	room := race.New(race.Daily, player.ID, player.Name, now)
	room.Day, room.Next.Level, room.Next.Seed = c.Day, c.Level, seed
	fresh, err := r.hub.Create(ctx, room)
	if err != nil {
		return codes, false, err
	}
	// If another tab got there first, no one learns this room's codes and it expires.
	codes, err = store.SaveFirst(ctx, r.store, attemptKey(c, player.ID), fresh)
	return codes, codes == fresh, err
}

// openAttemptKeys covers every attempt that could be running: one begun late for
// yesterday runs on into the day after tomorrow.
func (r *Rooms) openAttemptKeys(player string) (keys []string) {
	today := r.Today()
	for day := today - 2; day <= today; day++ {
		for level := range engine.Easiest + 1 {
			keys = append(keys, attemptKey(Challenge{day, level}, player))
		}
	}
	return keys
}

// RunningAttempt returns the daily that a player is in the middle of, or zero Codes.
func (r *Rooms) RunningAttempt(ctx context.Context, player string) (rooms.Codes, error) {
	attempts, err := store.LoadMany[rooms.Codes](ctx, r.store, r.openAttemptKeys(player))
	if err != nil {
		return rooms.Codes{}, err
	}
	for _, codes := range attempts {
		if codes == nil {
			continue
		}
		room, err := r.peek(ctx, *codes)
		if err != nil || room != nil && room.Running() && r.hub.Now().Before(room.Race.EndsAt()) {
			return *codes, err
		}
	}
	return rooms.Codes{}, nil
}
