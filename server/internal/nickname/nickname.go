// Package nickname decides which names players may use.
package nickname

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/room"
)

const (
	// MaxLength counts characters as people see them, so a flag or a family emoji is one.
	MaxLength = 24
	// The longest emoji has ten code points. More than that is a tower of accents.
	maxCodePointsPerCharacter = 10

	blankBraille = '\u2800'
)

// Clean tidies a typed name, or says why it cannot be used.
func Clean(typed string) (string, error) { return CleanUpTo(MaxLength, typed) }

// CleanUpTo is Clean for a name that has a limit of its own.
func CleanUpTo(maxLength int, typed string) (string, error) {
	name := strings.Join(strings.Fields(norm.NFC.String(typed)), " ")
	if !strings.ContainsFunc(name, isVisible) {
		return "", fault.New(fault.BadRequest, "a name needs at least one visible character")
	}
	length := 0
	for characters := uniseg.NewGraphemes(name); characters.Next(); {
		if length++; length > maxLength {
			return "", fault.New(fault.BadRequest, "a name can have at most %d characters", maxLength)
		}
		if utf8.RuneCountInString(characters.Str()) > maxCodePointsPerCharacter {
			return "", fault.New(fault.BadRequest, "that name stacks too many marks on one character")
		}
	}
	if _, err := precis.Nickname.String(room.WithoutJoiners(name)); err != nil {
		return "", fault.New(fault.BadRequest, "that name holds an invisible, control or unknown character")
	}
	return name, nil
}

func isVisible(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) && r != blankBraille &&
		!unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}
