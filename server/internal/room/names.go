package room

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// lookOf is equal for clean names that differ only in case, width, spacing or invisible joiners.
func lookOf(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(WithoutJoiners(name)))), "")
}

// DistinctName numbers a name that looks like one of the others: "Ann", "Ann (2)".
func DistinctName(name string, others []string) string {
	taken := map[string]bool{}
	for _, other := range others {
		taken[lookOf(other)] = true
	}
	candidate := name
	for number := 2; taken[lookOf(candidate)]; number++ {
		candidate = fmt.Sprintf("%s (%d)", name, number)
	}
	return candidate
}

// WithoutJoiners drops the unseen code points that emoji and Persian need, and that tell no two names apart.
func WithoutJoiners(name string) string {
	return strings.Map(func(r rune) rune {
		const blankBraille = '\u2800'
		isFlagTag := r >= '\U000e0020' && r <= '\U000e007f'
		if isFlagTag || r == blankBraille || unicode.In(r, unicode.Join_Control, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, name)
}
