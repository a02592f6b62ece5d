package groups

import (
	"slices"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/room"
)

const (
	// shortestDay is the least time that a date gets while the calendar catches up with a zone further east.
	shortestDay = 12 * time.Hour
	// changeNotice keeps a change from reaching a day that another node may already have begun.
	changeNotice = time.Minute
)

// Period is a run of days with one level and zone.
type Period struct {
	First room.Day `json:"first"`
	// Starts is when the first day begins. After a change that is the midnight which members were promised.
	Starts time.Time    `json:"starts"`
	Zone   string       `json:"zone"`
	Level  engine.Level `json:"level"`
}

// Calendar says when each of a group's days begins. Each date comes once and in order, whatever the
// clocks or the owner do, and a day that has begun never changes. It holds at least one period, oldest first.
type Calendar []Period

func newCalendar(level engine.Level, zone string, now time.Time) Calendar {
	year, month, day := now.In(locationOf(zone)).Date()
	date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return Calendar{{room.DayOf(date), midnight(date, zone), zone, level}}
}

// First is the day on which the group was made.
func (c Calendar) First() room.Day { return c[0].First }

// Latest is the period that the owner last asked for, which may have yet to begin.
func (c Calendar) Latest() Period { return c[len(c)-1] }

// On returns the period that a day lies in.
func (c Calendar) On(day room.Day) Period {
	for _, period := range slices.Backward(c) {
		if period.First <= day {
			return period
		}
	}
	return c[0]
}

// Start returns when a day begins.
func (c Calendar) Start(day room.Day) time.Time {
	period := c.On(day)
	earliest := period.Starts.Add(time.Duration(day-period.First) * shortestDay)
	if local := midnight(day.Start(), period.Zone); day != period.First && local.After(earliest) {
		return local
	}
	return earliest
}

// Today returns the latest day to have begun.
func (c Calendar) Today(now time.Time) room.Day {
	// No zone is more than a day ahead of UTC.
	day := room.DayOf(now) + 1
	for day > c.First() && c.Start(day).After(now) {
		day--
	}
	return day
}

// changed returns the calendar with another level and zone from the next day on.
func (c Calendar) changed(level engine.Level, zone string, now time.Time) Calendar {
	first := c.Today(now.Add(changeNotice)) + 1
	kept := slices.DeleteFunc(slices.Clone(c), func(period Period) bool { return period.First >= first })
	if latest := kept.Latest(); latest.Level == level && latest.Zone == zone {
		return kept
	}
	return append(kept, Period{first, kept.Start(first), zone, level})
}

// MonthOf returns the first day of a day's month.
func MonthOf(day room.Day) room.Day { return day - room.Day(day.Start().Day()-1) }

// MonthAfter returns the first day of the next month.
func MonthAfter(day room.Day) room.Day { return room.DayOf(MonthOf(day).Start().AddDate(0, 1, 0)) }
