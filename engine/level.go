package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Level says which optional moves are allowed. Each level keeps those of the one before.
type Level uint8

// The levels, from the standard game to the most forgiving.
const (
	Hardest Level = iota // the standard game
	Hard                 // a card may be discarded over a higher card of its suit
	Easy                 // an ace may move onto any card but an ace
	Easiest              // two top cards of one rank may be removed
)

var levelNames = []string{"hardest", "hard", "easy", "easiest"}

// ParseLevel reads a level's name, ignoring case and surrounding space.
func ParseLevel(text string) (Level, error) {
	index := slices.Index(levelNames, strings.ToLower(strings.TrimSpace(text)))
	if index < 0 {
		return Hardest, fmt.Errorf("%.20q is not a level: choose hardest, hard, easy or easiest", text)
	}
	return Level(index), nil
}

// String returns the level's name.
func (l Level) String() string {
	if l > Easiest {
		return "unknown"
	}
	return levelNames[l]
}

// MarshalText writes the level as String does.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads the level as ParseLevel does.
func (l *Level) UnmarshalText(text []byte) (err error) {
	*l, err = ParseLevel(string(text))
	return err
}
