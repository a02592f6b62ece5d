package views

import (
	"fmt"
	"slices"
	"time"
)

// Racer is how someone stands in a game. Kind is empty for a person.
type Racer struct {
	Name, Kind      string
	Left, Place     int
	Time            time.Duration
	Assisted, IsYou bool
}

func (r Racer) outcome() string { return outcome(r.Left, r.Time) }

// label never lets a ghost pass for a person. A bot's name says what it is.
func (r Racer) label() string {
	if r.Kind == "ghost" {
		return r.Name + "’s ghost"
	}
	return r.Name
}

// LiveGame is a public race that is on now, its leader first.
type LiveGame struct {
	Path, Level string
	Audience    int
	Racers      []Racer
}

const listedRacers = 4

// Summary is a finished game, its winner first.
type Summary struct {
	ID, Mode, Level string
	StartedAt       time.Time
	Racers          []Racer
}

// Headline is the game in a few words.
func (s Summary) Headline() string {
	best := s.Racers[0]
	switch {
	case len(s.Racers) > 1 && s.Racers[1].Place == best.Place:
		return fmt.Sprintf("A tie on %d", best.Left)
	case len(s.Racers) > 1:
		return fmt.Sprintf("%s won a race of %d", best.label(), len(s.Racers))
	case best.Left == 0:
		return best.Name + " cleared it in " + clockTime(best.Time)
	}
	return fmt.Sprintf("%s finished on %d", best.Name, best.Left)
}

func (s Summary) you() Racer {
	return s.Racers[slices.IndexFunc(s.Racers, func(racer Racer) bool { return racer.IsYou })]
}

var modeTitles = map[string]string{"race": "Race", "daily": "Daily", "practice": "Practice", "ghost": "Ghost race"}

// ReplayView is a finished game. Seed is empty while it is a secret.
type ReplayView struct {
	Summary
	Seed, Commitment string
	CanBeGhost       bool
	// Record is the game as the API gives it, for the page's script.
	Record any
}

// LevelTally is how a player has done at one level. BestGame is empty until they have played it.
type LevelTally struct {
	Level       string
	Played, Won int
	Best        Racer
	BestGame    string
}

// ProfileView is a player's own page. Name is empty for a stranger.
type ProfileView struct {
	Name               string
	Form               NameForm
	Streak, BestStreak int
	Levels             []LevelTally
	Games              []Summary
	IsFirstPage        bool
	// Older is the cursor of the next page of games, or 0.
	Older int64
}

// RoomTitle is the title of a room's page, by the name of its mode.
func RoomTitle(mode string) string {
	if mode == "daily" {
		return "Daily challenge"
	}
	return modeTitles[mode]
}
