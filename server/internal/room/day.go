package room

import (
	"strings"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// ErrDayClosed is the answer to starting a daily too late.
var ErrDayClosed = refuse(closed, "only today’s and yesterday’s challenges can be started: older ones are for practice")

// Day is a date in UTC, counted from 1970-01-01.
type Day int

// DayOf returns the UTC date of a moment.
func DayOf(moment time.Time) Day { return Day(moment.Unix() / secondsPerDay) }

// ParseDay reads a date such as 2026-12-25.
func ParseDay(text string) (Day, error) {
	date, err := time.Parse("2006-1-2", strings.TrimSpace(text))
	if err != nil {
		return 0, refuse(notFound, "%.20q is not a date: write year, month and day, such as 2026-12-25", text)
	}
	return DayOf(date), nil
}

// Start is the day's midnight.
func (d Day) Start() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// Closes is when the day's challenges can no longer be started: at the end of the next day.
func (d Day) Closes() time.Time { return (d + 2).Start() }

// Opens is when the last attempt must have ended, and the day's seeds become public.
func (d Day) Opens() time.Time { return d.Closes().Add(DailyTimeLimit) }

func (d Day) String() string { return d.Start().Format(time.DateOnly) }

// MarshalText writes the day as String does.
func (d Day) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads the day as ParseDay does.
func (d *Day) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDay(string(text))
	return err
}
