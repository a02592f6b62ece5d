package views

import (
	"fmt"
	"strconv"
	"time"
)

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}

func ordinal(place int) string {
	ending := "th"
	if last := place % 10; last >= 1 && last <= 3 && place%100/10 != 1 {
		ending = []string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(place) + ending
}

// clockTime writes a span as a clock shows it, such as 4:07.
func clockTime(span time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(span.Minutes()), int(span.Seconds())%60)
}

// outcome is a result in a few words.
func outcome(left int, taken time.Duration) string {
	if left == 0 {
		return "Cleared in " + clockTime(taken)
	}
	return counted(left, "card") + " left"
}

func isoDate(day time.Time) string { return day.Format(time.DateOnly) }
