// Package nickname decides which names players may use, and which look alike.
package nickname

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"github.com/acesup/acesup/server/internal/fault"
)

const (
	// MaxLength counts characters as people see them, so a flag or a family emoji is one.
	MaxLength = 24
	// The longest emoji has ten code points. More than that is a tower of accents.
	maxCodePointsPerCharacter = 10

	blankBraille = '\u2800'
)

// Clean tidies a typed name, or says why it cannot be used.
func Clean(typed string) (string, error) {
	name := strings.Join(strings.Fields(norm.NFC.String(typed)), " ")
	if !strings.ContainsFunc(name, isVisible) {
		return "", fault.New(fault.BadRequest, "a name needs at least one visible character")
	}
	length := 0
	for characters := uniseg.NewGraphemes(name); characters.Next(); {
		if length++; length > MaxLength {
			return "", fault.New(fault.BadRequest, "a name can have at most %d characters", MaxLength)
		}
		if utf8.RuneCountInString(characters.Str()) > maxCodePointsPerCharacter {
			return "", fault.New(fault.BadRequest, "that name stacks too many marks on one character")
		}
	}
	if _, err := precis.Nickname.String(withoutJoiners(name)); err != nil {
		return "", fault.New(fault.BadRequest, "that name holds an invisible, control or unknown character")
	}
	return name, nil
}

// Key is equal for clean names that differ only in case, width, spacing or invisible joiners.
func Key(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(withoutJoiners(name)))), "")
}

// Distinct numbers a name that looks like one of the others: "Ann", "Ann (2)".
func Distinct(name string, others []string) string {
	taken := map[string]bool{}
	for _, other := range others {
		taken[Key(other)] = true
	}
	candidate := name
	for number := 2; taken[Key(candidate)]; number++ {
		candidate = fmt.Sprintf("%s (%d)", name, number)
	}
	return candidate
}

func isVisible(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) && r != blankBraille &&
		!unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}

// withoutJoiners drops the unseen code points that emoji and Persian need but PRECIS refuses.
func withoutJoiners(name string) string {
	return strings.Map(func(r rune) rune {
		isFlagTag := r >= '\U000e0020' && r <= '\U000e007f'
		if isFlagTag || r == blankBraille || unicode.In(r, unicode.Join_Control, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, name)
}
