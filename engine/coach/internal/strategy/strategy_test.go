package main

import (
	"math"
	"os"
	"strings"
	"testing"
)

func TestEachLevelsTipsHelpAndAreInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/learning.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, course := range courses {
		var cards float64
		for i, gain := range course.measure(30) {
			cards += gain.cards
			if row := "| `" + course.level.String() + "` | " + course.tips[i].title + " |"; !strings.Contains(string(manual), row) {
				t.Errorf("docs/learning.md has no row that begins %s", row)
			}
		}
		if cards <= 0 {
			t.Errorf("the tips for %s save %.2f cards", course.level, cards)
		}
	}
}

func TestAGainIsMeasuredDealByDeal(t *testing.T) {
	got := compare([]int{0, 2, 4, 0}, []int{0, 0, 0, 2})
	if got.before != 0.5 || got.after != 0.75 || got.cards != 1 || math.Abs(got.margin-0.8126) > 1e-4 {
		t.Errorf("got %+v", got)
	}
}
