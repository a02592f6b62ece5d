package views

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Challenge is how one daily stands for the viewer.
type Challenge struct {
	Day   time.Time
	Level string
	// A closed daily cannot be started. An hour later it is open, and can be practised.
	IsToday, IsClosed, IsOpen bool
	// Resume is the path of the viewer's attempt while it is running.
	Resume   string
	Entrants int
	// Game is the ID of the viewer's attempt once it has ended. Place is 0 unless that was ranked.
	Game string
	Result
	Place int
}

func (c Challenge) path() string { return "/daily/" + isoDate(c.Day) + "/" + c.Level }

// todayPath is the page that features today's daily at the same level.
func (c Challenge) todayPath() string { return "/daily?level=" + c.Level }

func (c Challenge) standing() string {
	if c.Place == 0 {
		return "unranked"
	}
	return fmt.Sprintf("%s of %d", ordinal(c.Place), c.Entrants)
}

// DailyView is one day's challenges, with the viewer's streak and calendar. Days are midnights in UTC.
type DailyView struct {
	Day, Today, First time.Time
	UntilNext         time.Duration
	// Edition changes when time alone has made the page stale.
	Edition string
	// Featured is the challenge that the page leads with. Leaders and Own are of that one.
	Featured           Challenge
	Leaders            []LeaderRow
	Own                OwnView
	Extras             []Challenge
	Streak, BestStreak int
	// Played holds the fewest cards left on each day that was played.
	Played map[time.Time]int
	// IsDated means that the page is of its Day for good, and not of whichever day it is.
	IsDated bool
	// IsChosen means that the address named the featured level.
	IsChosen  bool
	NeedsName bool
	Name      NameForm
}

func (v DailyView) yesterday() time.Time { return v.Today.AddDate(0, 0, -1) }

func (v DailyView) wasPlayed(day time.Time) bool {
	_, played := v.Played[day]
	return played
}

// streakNeedsYesterday reports whether the viewer has a streak that today's deals alone would not keep.
func (v DailyView) streakNeedsYesterday() bool {
	return !v.wasPlayed(v.yesterday()) && v.wasPlayed(v.yesterday().AddDate(0, 0, -1))
}

// action keeps the page's address through a refusal, so that its next press is for the same day and level.
func (v DailyView) action() string {
	action := "/daily"
	if v.IsDated {
		action += "/" + isoDate(v.Day)
	}
	if v.IsChosen {
		action += "?level=" + v.Featured.Level
	}
	return action
}

// countdown rounds up, so that it never says that no time is left.
func countdown(span time.Duration) string {
	minutes := int((span + time.Minute - 1).Minutes())
	if minutes < 60 {
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
}

func (v DailyView) monthStart() time.Time { return v.Day.AddDate(0, 0, 1-v.Day.Day()) }

// weeks returns the month's days from Monday to Sunday, with zero times as padding.
func (v DailyView) weeks() [][]time.Time {
	first := v.monthStart()
	days := make([]time.Time, (first.Weekday()+6)%7)
	for day := first; day.Month() == first.Month(); day = day.AddDate(0, 0, 1) {
		days = append(days, day)
	}
	return slices.Collect(slices.Chunk(days, 7))
}

// mark is how a day is drawn and read out in the calendar.
func (v DailyView) mark(day time.Time) string {
	switch {
	case !v.wasPlayed(day):
		return "unplayed"
	case v.Played[day] == 0:
		return "cleared"
	}
	return "played"
}

// LeaderRow is one ranked attempt.
type LeaderRow struct {
	Result
	Place            int
	ID, Name, Avatar string
	IsYou            bool
}

// leaderTimes writes the rows' times in tenths of a second, or more finely if that is what parts two of them.
func leaderTimes(rows []LeaderRow) (times []string) {
	unit, digits := 100*time.Millisecond, 1
	for i := 1; i < len(rows); i++ {
		above, row := rows[i-1], rows[i]
		for unit > time.Millisecond && above.Left == row.Left && above.Time != row.Time && above.Time/unit == row.Time/unit {
			unit, digits = unit/10, digits+1
		}
	}
	for _, row := range rows {
		times = append(times, fmt.Sprintf("%s.%0*d", clockTime(row.Time), digits, row.Time%time.Second/unit))
	}
	return times
}

// LeaderboardView is one daily's ranking.
type LeaderboardView struct {
	Challenge
	Rows []LeaderRow
	// Page counts from 1.
	Page    int
	HasMore bool
	// Histogram holds how many finished on each count, from 0.
	Histogram []int
	Own       OwnView
	// Sharer is the entry of the player whose shared link led here, if any.
	Sharer *LeaderRow
	// Edition is as in DailyView.
	Edition string
}

// updates is the path of the socket that keeps the page up to date.
func (v LeaderboardView) updates() string {
	return fmt.Sprintf("/live/leaderboard/%s/%s?page=%d", isoDate(v.Day), v.Level, v.Page)
}

const (
	cardsToClear    = 48
	histogramHeight = 100
)

// people is how many of the entrants were not automated.
func (v LeaderboardView) people() (total int) {
	for _, count := range v.Histogram {
		total += count
	}
	return total
}

// barHeight keeps a lone entry visible beside thousands.
func (v LeaderboardView) barHeight(count int) int {
	return max(2, count*histogramHeight/slices.Max(v.Histogram))
}

func (v LeaderboardView) histogramInWords() string {
	var parts []string
	for left, count := range v.Histogram {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%s on %d", counted(count, "player"), left))
		}
	}
	return "Cards left: " + strings.Join(parts, ", ")
}
