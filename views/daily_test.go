package views

import (
	"slices"
	"testing"
	"time"
)

func TestLeaderTimesAreFineEnoughToExplainTheOrder(t *testing.T) {
	row := func(left int, milliseconds time.Duration) LeaderRow {
		return LeaderRow{Result: Result{Left: left, Time: milliseconds * time.Millisecond}}
	}
	for _, test := range []struct {
		second LeaderRow
		want   []string
	}{
		{row(0, 61_990), []string{"1:01.0", "1:01.9"}},
		{row(0, 61_050), []string{"1:01.01", "1:01.05"}},
		{row(0, 61_013), []string{"1:01.012", "1:01.013"}},
		{row(3, 61_013), []string{"1:01.0", "1:01.0"}},
	} {
		if got := leaderTimes([]LeaderRow{row(0, 61_012), test.second}); !slices.Equal(got, test.want) {
			t.Errorf("got %v, want %v", got, test.want)
		}
	}
}
