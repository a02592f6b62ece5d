package room

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// lookOf is equal for clean names that differ only in case, width, spacing or invisible joiners.
func lookOf(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(WithoutJoiners(name)))), "")
}

// Names holds the looks of the names that are taken.
type Names map[string]bool

// Take adds a name and returns it, with a number if it looks like one that was taken: "Ann", "Ann (2)".
func (n Names) Take(name string) string {
	look, suffix := lookOf(name), ""
	for number := 2; n[look+suffix]; number++ {
		suffix = "(" + strconv.Itoa(number) + ")"
	}
	n[look+suffix] = true
	if suffix == "" {
		return name
	}
	return name + " " + suffix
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
