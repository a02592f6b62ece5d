package views

import (
	"fmt"
	"strings"
	"time"
)

// OwnView is what a finished game means for one of its players. Any of its parts may be nil.
type OwnView struct {
	Best   *PersonalBest
	Daily  *DailyResult
	Group  *GroupResult
	Grade  *Grade
	Advice *Advice
	// IsAtRisk has the player offered a passkey or a recovery code.
	IsAtRisk bool
}

// Result is a count and the time taken to reach it.
type Result struct {
	Left int
	Time time.Duration
	// Automated marks a daily that was played at an inhuman pace.
	Automated bool
}

// Score orders results as a leaderboard does, lowest first, to the millisecond.
func (r Result) Score() int64 {
	const longerThanAnyDaily = 10_000_000
	rank := int64(r.Left)
	if r.Automated {
		rank += cardsToClear + 1
	}
	return rank*longerThanAnyDaily + r.Time.Milliseconds()
}

// InWords gives the time of an uncleared game too, since that breaks ties.
func (r Result) InWords() string {
	if r.Left == 0 {
		return outcome(r.Left, r.Time)
	}
	return outcome(r.Left, r.Time) + " in " + clockTime(r.Time)
}

// PersonalBest is a result that beat its player's earlier best at a level.
type PersonalBest struct {
	Level       string
	Result, Old Result
	// IsBeaten means that they have done better since.
	IsBeaten bool
}

func (b PersonalBest) title() string {
	if b.IsBeaten {
		return "A personal best at the time"
	}
	return "A personal best"
}

func (b PersonalBest) margin() string {
	level := levelNamed(b.Level).title
	switch {
	case b.Result.Left == 0 && b.Old.Left > 0:
		return fmt.Sprintf("Your first clear at the %s level. Your old best was %s left.", level, counted(b.Old.Left, "card"))
	case b.Result.Left < b.Old.Left:
		return fmt.Sprintf("Your old best at the %s level was %s left.", level, counted(b.Old.Left, "card"))
	case b.Result.Left == 0:
		return fmt.Sprintf("%s faster than your old best at the %s level, %s.", gap(b.Old.Time-b.Result.Time), level, clockTime(b.Old.Time))
	}
	return fmt.Sprintf("The same count as your old best at the %s level, reached %s sooner.", level, gap(b.Old.Time-b.Result.Time))
}

// gap writes a difference of times, and never as nothing.
func gap(span time.Duration) string {
	if span >= time.Minute {
		return clockTime(span)
	}
	return fmt.Sprintf("%.1f\u00a0s", max(0.1, span.Seconds()))
}

// DailyResult is the viewer's ended attempt at a daily.
type DailyResult struct {
	Challenge
	// IsLate and IsUnlisted are the lasting reasons to have no place.
	IsLate, IsUnlisted bool
	Streak             int
	// UntilNext is 0 if there is a newer daily that the viewer can play now.
	UntilNext time.Duration
	// Counts holds the count at the end of each row that was reached.
	Counts []int
	// Link is the full URL to share.
	Link string
}

// rankNote explains a place that is missing, or is not what the result would suggest.
func (d DailyResult) rankNote() string {
	switch {
	case d.Automated && d.Place > 0:
		return "These moves came faster than a person can play, so this game is marked as automated and listed after the people."
	case d.Place > 0:
		return ""
	case d.IsLate:
		return "Only a daily that is started on its own day is ranked. This one still counts for your streak."
	case d.IsUnlisted:
		return "Whoever runs this site has taken you off the leaderboards."
	}
	return "Your place has not been worked out yet. Look at the leaderboard in a moment."
}

const rowsInDeck = 13

// clearedByRow returns how many cards went on each row of the deck.
func (d DailyResult) clearedByRow() (cleared [rowsInDeck]int) {
	before := cardsToClear
	for row, count := range d.Counts {
		cleared[row], before = before-count, count
	}
	return cleared
}

// square is how a row is drawn: its class on the page, and its emoji in a chat.
type square struct{ class, emoji string }

// squareOf is green for a row that cleared as many cards as it dealt.
func squareOf(cleared int) square {
	switch {
	case cleared >= 4:
		return square{"many", "🟩"}
	case cleared > 0:
		return square{"some", "🟨"}
	}
	return square{"none", "⬜"}
}

// shareText names no card. Its grid is two lines of seven: a square for each row, and then how the game ended.
func (d DailyResult) shareText() string {
	var grid []string
	for _, cleared := range d.clearedByRow() {
		grid = append(grid, squareOf(cleared).emoji)
	}
	ending, result := "🏁", d.InWords()
	if d.Left == 0 {
		ending = "🏆"
	}
	if d.Automated {
		result += " · automated"
	} else if d.Place > 0 {
		result += " · " + d.standing()
	}
	return strings.Join([]string{
		"Aces Up daily · " + d.Day.Format("2 Jan") + " · " + levelNamed(d.Level).title,
		result,
		strings.Join(grid[:7], ""),
		strings.Join(grid[7:], "") + ending,
		d.Link,
	}, "\n")
}
