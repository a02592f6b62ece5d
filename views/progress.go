package views

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acesup/acesup/engine/coach"
)

// ProgressView is how good a player is, and how they have done against others.
type ProgressView struct {
	// Ratings holds the levels that have a rated game. Detail is about one of them, and nil if there is none.
	Ratings     []Rating
	Detail      *LevelProgress
	Races, Cups Wins
	Rivals      []Rival
	// Accuracies holds the accuracy of each graded game, by its ID.
	Accuracies map[string]int
}

// Rating is a player's rating at one level. It is provisional while there are GamesToSettle.
type Rating struct {
	Level                        string
	Rating, Games, GamesToSettle int
}

func (r Rating) inShort() string {
	if r.GamesToSettle > 0 {
		return fmt.Sprint("≈", r.Rating)
	}
	return fmt.Sprint(r.Rating)
}

func (r Rating) basis() string {
	if r.GamesToSettle > 0 {
		return "Provisional until you have played " + counted(r.GamesToSettle, "more game")
	}
	return "From " + counted(r.Games, "game") + ", the latest counting most"
}

// Wins is how many of some contests a player won.
type Wins struct{ Won, Played int }

// Rival is someone whom a player has raced regularly. Won counts the races in which the player was placed higher.
type Rival struct {
	Name, Avatar    string
	Won, Lost, Tied int
}

// RatedBot is a bot with its fixed rating.
type RatedBot struct {
	Name   string
	Rating int
}

func (b RatedBot) title() string { return strings.ToUpper(b.Name[:1]) + b.Name[1:] + " bot" }

// LevelProgress is a player's progress at one level.
type LevelProgress struct {
	Rating
	// Trend holds the rating after each of the latest games, oldest first.
	Trend []int
	// Bots is weakest first.
	Bots     []RatedBot
	Weakness Weakness
}

// nextBot is the weakest that is rated above the player, or else the strongest.
func (p LevelProgress) nextBot() RatedBot {
	if index := slices.IndexFunc(p.Bots, func(bot RatedBot) bool { return bot.Rating > p.Rating.Rating }); index >= 0 {
		return p.Bots[index]
	}
	return p.Bots[len(p.Bots)-1]
}

func (p LevelProgress) gapToNextBot() string {
	bot := p.nextBot()
	if gap := bot.Rating - p.Rating.Rating; gap > 0 {
		return fmt.Sprintf("It is rated %d, which is %s above you.", bot.Rating, counted(gap, "point"))
	}
	return "You choose as well as the strongest bot. Now beat it on time."
}

// Weakness is the kind of mistake that cost most. It was the costliest in Games of the latest OutOf, of which Latest is the newest.
type Weakness struct {
	Slip         coach.Slip
	Games, OutOf int
	Latest       string
}

var slipWords = map[coach.Slip]struct{ title, tip string }{
	coach.EmptySpace:    {"Leaving a space empty", "Before you deal, move a card into each space to uncover the one beneath."},
	coach.MissedRemoval: {"Dealing too soon", "Look first for a move that would uncover another card to remove."},
	coach.HastyRemoval:  {"Removing a card that was still useful", "A high card, or a pair of them, can first clear lower cards of its suit."},
	coach.MisplacedAce:  {"Leaving an ace in the wrong place", "An ace is never removed, so keep it off the cards that you still have to reach."},
	coach.MisplacedCard: {"Moving the wrong card to a space", "Give the space to an ace or another high card that is burying others."},
	coach.Stopping:      {"Not finishing", "When you resign, start a new deal or run out of time, the rows that remain count as missed."},
}

func (w Weakness) howOften() string {
	if w.OutOf == 1 {
		return "It cost most in your one game."
	}
	return fmt.Sprintf("It cost most in %d of your last %d games.", w.Games, w.OutOf)
}

// accuracyNote is for a game's line in the history.
func (v ProgressView) accuracyNote(game string) string {
	if accuracy, found := v.Accuracies[game]; found {
		return fmt.Sprintf("· accuracy\u00a0%d", accuracy)
	}
	return ""
}
