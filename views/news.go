package views

import "fmt"

// News is what the home page shows beside the ways to start. A part that could not be read is nil.
type News struct {
	Open   []OpenRoom
	Daily  *DailyNews
	Live   *LiveNews
	Groups []GroupNews
	// Challengers raced the visitor's ghosts lately, newest first.
	Challengers []Challenger
}

// OpenRoom is a room or a game that the visitor can go back to.
type OpenRoom struct {
	Path, Mode string
	// Others are the people who are there now.
	Others []Racer
	// IsPlaying means that the visitor has a game under way, and Left is then its count.
	IsPlaying bool
	Left      int
}

var unfinishedTitles = map[string]string{
	"race": "Your race is on", "ghost": "Your ghost race is on", "daily": "Your daily is running", "practice": "Your practice game",
}

func (r OpenRoom) title() string {
	if r.IsPlaying {
		return unfinishedTitles[r.Mode]
	}
	return "Your room is open"
}

func (r OpenRoom) detail() string {
	switch {
	case r.IsPlaying:
		return counted(r.Left, "card") + " left"
	case len(r.Others) == 0:
		return "No one else is there"
	}
	return "With " + someOf(r.Others)
}

// someOf names one or two racers, and counts the rest.
func someOf(racers []Racer) string {
	name := func(i int) string { return racers[i].isolatedName() }
	switch len(racers) {
	case 0:
		return ""
	case 1:
		return name(0)
	case 2:
		return name(0) + " and " + name(1)
	}
	return fmt.Sprintf("%s and %d more", name(0), len(racers)-1)
}

// DailyNews is how today's featured daily stands.
type DailyNews struct {
	Entrants, Streak int
	// Result is nil until the visitor has played it. Its Place is 0 if they are not ranked.
	Result     *Racer
	ResultPath string
}

func (d DailyNews) turnout() string {
	switch {
	case d.Result != nil && d.Result.Place > 0:
		return fmt.Sprintf("You are %s of %d so far.", ordinal(d.Result.Place), d.Entrants)
	case d.Result != nil:
		return ""
	case d.Entrants == 0:
		return "No one has played it yet."
	case d.Entrants == 1:
		return "1 person has played it."
	}
	return fmt.Sprintf("%d people have played it.", d.Entrants)
}

// LiveNews is the best few of the public races that are on.
type LiveNews struct {
	Total int
	Best  []LiveGame
}
