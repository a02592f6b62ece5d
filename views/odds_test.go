package views

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheRulesPageGivesTheMeasuredFigures(t *testing.T) {
	manual, err := os.ReadFile("../docs/coach.md")
	if err != nil {
		t.Fatal(err)
	}
	var patterns []string
	for _, row := range winRates {
		patterns = append(patterns, fmt.Sprintf("`%s` \\| %s .* %s ", strings.ToLower(row[0]), row[2], row[3]))
	}
	for i, row := range pairRates {
		patterns = append(patterns, fmt.Sprintf(`\| %c \| \d+ \| %s \| %s \|`, "26TJQK"[i], row[2], row[1]))
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).Match(manual) {
			t.Errorf("docs/coach.md has no row like %s", pattern)
		}
	}
}
