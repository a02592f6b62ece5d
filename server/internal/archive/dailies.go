package archive

import (
	"context"
	"math"
	"strings"

	"github.com/acesup/acesup/engine"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// dailiesSet holds a player's ended attempts, as "LEVEL/GAME", scored by day and then count.
func dailiesSet(player string) string { return "dailies/" + player }

const countBits = 6

func dailyEntry(game *race.Race, racer *race.Racer) store.Ranked {
	return store.Ranked{Member: game.Level.String() + "/" + game.ID, Score: int64(game.Day)<<countBits | int64(racer.Left())}
}

// Played is an ended attempt at a daily.
type Played struct {
	Day   race.Day
	Level engine.Level
	Left  int
	Game  string
}

// Diary is a player's ended attempts, oldest day first.
type Diary []Played

// Diary returns a player's ended attempts from a day on.
func (a *Archive) Diary(ctx context.Context, player string, from race.Day) (Diary, error) {
	entries, err := a.store.Range(ctx, dailiesSet(player), int64(from)<<countBits, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	diary := make(Diary, len(entries))
	for i, entry := range entries {
		level, game, _ := strings.Cut(entry.Member, "/")
		diary[i] = Played{Day: race.Day(entry.Score >> countBits), Left: int(entry.Score & (1<<countBits - 1)), Game: game}
		if diary[i].Level, err = engine.ParseLevel(level); err != nil {
			return nil, err
		}
	}
	return diary, nil
}

// Find returns the attempt at one challenge, if it has ended.
func (d Diary) Find(day race.Day, level engine.Level) (Played, bool) {
	for _, played := range d {
		if played.Day == day && played.Level == level {
			return played, true
		}
	}
	return Played{}, false
}

// Streaks returns the latest and the longest run of days played. The latest
// still stands while the day after it can be played.
func (d Diary) Streaks(today race.Day) (current, best int) {
	var last race.Day
	for _, played := range d {
		if played.Day > last+1 {
			current = 0
		}
		if played.Day > last {
			current, last = current+1, played.Day
		}
		best = max(best, current)
	}
	if last+1 < today-1 {
		current = 0
	}
	return current, best
}

// MaySeeDaily reports whether a viewer can no longer play a daily for a score or streak.
// An anonymous viewer's ID is empty.
func (a *Archive) MaySeeDaily(ctx context.Context, viewer string, day race.Day, level engine.Level) (bool, error) {
	if !a.store.Now().Before(day.Opens()) {
		return true, nil
	}
	diary, err := a.Diary(ctx, viewer, day)
	_, played := diary.Find(day, level)
	return played, err
}
