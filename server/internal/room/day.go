package room

import (
	"strings"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// Day is a date, counted from 1970-01-01.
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

// Start is the day's midnight in UTC.
func (d Day) Start() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

func (d Day) String() string { return d.Start().Format(time.DateOnly) }

// MarshalText writes the day as String does.
func (d Day) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads the day as ParseDay does.
func (d *Day) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDay(string(text))
	return err
}

// Streak follows a player's runs of days played.
type Streak struct {
	Last Day `json:"last"`
	// Run is the length of the run that ends on Last.
	Run  int `json:"run"`
	Best int `json:"best"`
}

// With returns the streak after one more daily. Days must come in order, and may repeat.
func (s Streak) With(day Day) Streak {
	if day > s.Last+1 {
		s.Run = 0
	}
	if day > s.Last {
		s.Last, s.Run, s.Best = day, s.Run+1, max(s.Best, s.Run+1)
	}
	return s
}

// Current is the latest run, which still stands while the day after it can be played.
func (s Streak) Current(today Day) int {
	if s.Last+1 < today-1 {
		return 0
	}
	return s.Run
}
