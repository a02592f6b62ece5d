package views

import "testing"

func TestAHalfPercentIsRoundedUp(t *testing.T) {
	for tally, want := range map[LevelTally]int{{Won: 5, Played: 40}: 13, {Won: 1, Played: 3}: 33, {Won: 2, Played: 2}: 100} {
		if got := tally.percentWon(); got != want {
			t.Errorf("%d of %d is shown as %d%%, want %d%%", tally.Won, tally.Played, got, want)
		}
	}
}
