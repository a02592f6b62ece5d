package lobby

import (
	"context"
	"errors"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// dealTimeout leaves time to open the room and answer within the 30 seconds that a response may take.
const dealTimeout = 24 * time.Second

// FirstDay is where the archive of dailies begins.
var FirstDay = room.DayOf(time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC))

// Today is the date of the newest challenges.
func (l *Lobby) Today() room.Day { return room.DayOf(l.store.Now()) }

// Day reads the date of a daily that exists. Empty text means today.
func (l *Lobby) Day(text string) (room.Day, error) {
	today := l.Today()
	if text == "" {
		return today, nil
	}
	day, err := room.ParseDay(text)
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

// Challenge reads a date, as Day does, and a level, and returns that daily of the site.
func (l *Lobby) Challenge(date, levelName string) (room.Challenge, error) {
	level, err := engine.ParseLevel(levelName)
	if err != nil {
		return room.Challenge{}, fault.New(fault.NotFound, "%v", err)
	}
	day, err := l.Day(date)
	return room.Challenge{Day: day, Level: level}, err
}

// DealAhead deals the site's challenges for today and tomorrow from spare deals, so that no player
// waits for a search. What it finds no deal for is left to the next call. Call it from one goroutine.
func (l *Lobby) DealAhead(ctx context.Context) error {
	for day := max(l.Today(), l.dealtThrough+1); day <= l.Today()+1; day++ {
		for level := range engine.Easiest + 1 {
			key := room.Challenge{Day: day, Level: level}.SeedKey()
			_, err := l.store.Get(ctx, key)
			if errors.Is(err, store.ErrNotFound) {
				seed, found := l.deals.TakeSpare(level)
				if !found {
					return nil
				}
				_, err = store.SaveFirst(ctx, l.store, key, seed)
			}
			if err != nil {
				return err
			}
		}
		l.dealtThrough = day
	}
	return nil
}

// openOnDeal makes a room on a challenge's deal. The search for one may outlast the caller's time limit, so open gets its own.
func (l *Lobby) openOnDeal(ctx context.Context, c room.Challenge, open func(context.Context, engine.Seed) error) error {
	seed, err := l.seed(ctx, c)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cluster.StoreTimeout)
	defer cancel()
	return open(ctx, seed)
}

// seed returns a challenge's deal, and deals it now if that was not done ahead. The first write wins, so all nodes agree.
func (l *Lobby) seed(ctx context.Context, c room.Challenge) (engine.Seed, error) {
	shared, err, _ := l.dealing.Do(c.String(), func() (any, error) {
		// The first caller's going away must not fail the others.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), dealTimeout)
		defer cancel()
		seed, err := store.Load[engine.Seed](ctx, l.store, c.SeedKey())
		if !errors.Is(err, store.ErrNotFound) {
			return seed, err
		}
		if seed, err = l.deals.Search(ctx, c.Level); err != nil {
			return seed, err
		}
		return store.SaveFirst(ctx, l.store, c.SeedKey(), seed)
	})
	seed, _ := shared.(engine.Seed)
	return seed, err
}
