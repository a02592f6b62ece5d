package views

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestTheTipsGiveTheMeasuredGains(t *testing.T) {
	manual, err := os.ReadFile("../docs/learning.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, course := range courses {
		for _, tip := range course.tips {
			row := fmt.Sprintf("| `%s` | %s | %.1f%% | %.1f%% |", course.level, tip.title, tip.before, tip.after)
			if !strings.Contains(string(manual), row) || tip.after <= tip.before {
				t.Errorf("%s is no gain, or is not in docs/learning.md", row)
			}
		}
	}
}
