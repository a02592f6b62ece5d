package views

import (
	"fmt"
	"slices"
	"time"
)

// Racer is how someone stands in a game. Kind is empty for a person.
type Racer struct {
	Name, Avatar, Kind string
	Left, Place        int
	Time               time.Duration
	// Helped is narrower than Assisted: it leaves out a deal that was merely known.
	Assisted, Helped, Removed, IsYou bool
}

// remarks says what a count alone would hide.
func (r Racer) remarks() (text string) {
	if r.Removed {
		text = " · removed by the host"
	}
	switch {
	case r.Helped:
		return text + " · assisted"
	case r.Assisted:
		return text + " · known deal"
	}
	return text
}

// GhostView is a recorded game that can be raced.
type GhostView struct {
	Racer
	Level       string
	IsShortened bool
	// IsUnderWay means that the viewer is in the middle of racing it.
	IsUnderWay bool
	// Challengers are shown only to the ghost's sender.
	Challengers []Challenger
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
	// Daily is set in a history, if the game was one.
	Daily *Challenge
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

// winners are those in first place, as many as fit beside the headline.
func (s Summary) winners() []Racer {
	first := slices.DeleteFunc(slices.Clone(s.Racers), func(racer Racer) bool { return racer.Place != s.Racers[0].Place })
	return first[:min(len(first), 3)]
}

func (s Summary) you() Racer {
	return s.Racers[slices.IndexFunc(s.Racers, func(racer Racer) bool { return racer.IsYou })]
}

var modeTitles = map[string]string{"race": "Race", "daily": "Daily", "group": "Group daily", "practice": "Practice", "ghost": "Ghost race"}

// ReplayView is a finished game. Seed is empty while it is a secret.
type ReplayView struct {
	Summary
	Seed, Commitment string
	CanBeGhost       bool
	// Cup is the ID of the cup that the game was played for, if any.
	Cup string
	// Record is the game as the API gives it, for the page's script.
	Record any
}

// LevelTally is how a player has done at one level. BestGame is empty until they have played it without assistance.
type LevelTally struct {
	Level       string
	Played, Won int
	Best        Racer
	BestGame    string
}

// percentWon rounds a half up, where formatting a float would round it to even.
func (t LevelTally) percentWon() int { return (200*t.Won + t.Played) / (2 * t.Played) }

// ProfileView is a player's own page. Name is empty for a stranger.
type ProfileView struct {
	// Challengers raced the player's ghosts, newest first.
	Challengers []Challenger
	Access      Access

	ID, Name           string
	Form               NameForm
	Choice             AvatarChoice
	Streak, BestStreak int
	Levels             []LevelTally
	Games              []Summary
	Cups               []CupView
	Progress           ProgressView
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
