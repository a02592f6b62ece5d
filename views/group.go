package views

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"
)

// Person is a member of a group, or a former one.
type Person struct {
	ID, Name, Avatar        string
	IsYou, IsOwner, HasLeft bool
}

func (p Person) racer() Racer { return Racer{Name: p.Name, Avatar: p.Avatar} }

func racersOf(people []Person) (racers []Racer) {
	for _, person := range people {
		racers = append(racers, person.racer())
	}
	return racers
}

// GroupHead is what every page of a group says of it. Days are midnights in UTC.
type GroupHead struct {
	Name, Path, Level, Zone string
	Today                   time.Time
}

func (g GroupHead) dayPath(day time.Time) string { return g.Path + "/" + isoDate(day) }

func zoneInWords(zone string) string { return strings.ReplaceAll(zone, "_", " ") }

// GroupScore is one member's attempt. Place is 0 if it was started after its day.
type GroupScore struct {
	Person
	Result
	Game          string
	Place, Points int
}

func scoreTimes(scores []GroupScore) []string {
	rows := make([]LeaderRow, len(scores))
	for i, score := range scores {
		rows[i].Result = score.Result
	}
	return leaderTimes(rows)
}

// GroupView is a group's page.
type GroupView struct {
	GroupHead
	// Link is the full URL, and LocalOnly means that it works on this computer alone.
	Link      string
	LocalOnly bool
	// Edition changes when the page has become stale.
	Edition   string
	UntilNext time.Duration
	// Coming is the level and zone that hold from a later day, if the owner has changed them.
	Coming *GroupHead

	IsOwner   bool
	MaxRivals int
	// Resume is the path of the viewer's attempt while it is running.
	Resume               string
	Streak               int
	StreakNeedsYesterday bool

	// Scores are today's, and Waiting are the members who have none.
	Scores          []GroupScore
	Waiting, InRoom []Person
	Month           GroupMonth
	// These are newest first.
	Champions []GroupChampion
	Notices   []GroupNotice
}

func (v GroupView) own() *GroupScore {
	if index := slices.IndexFunc(v.Scores, func(score GroupScore) bool { return score.IsYou }); index >= 0 {
		return &v.Scores[index]
	}
	return nil
}

func (v GroupView) isAlone() bool { return len(v.Scores)+len(v.Waiting) == 1 }

// prospect says what playing today's deal will be like.
func (v GroupView) prospect() string {
	var rivals []Racer
	for _, score := range v.Scores {
		if !score.HasLeft {
			rivals = append(rivals, score.racer())
		}
	}
	switch {
	case len(rivals) == 0:
		return "No member has played it yet, so you set the pace that the others race against."
	case len(rivals) > v.MaxRivals:
		return fmt.Sprintf("You race %d of the %d who have played, at the pace that they went.", v.MaxRivals, len(rivals))
	}
	return "You race " + someOf(rivals) + ", at the pace that they played."
}

// shareText names no card, and fits a chat however large the group is.
func (v GroupView) shareText() string {
	const mostListed = 10
	lines := []string{v.Name + " · Aces Up · " + v.Today.Format("2 Jan")}
	for _, score := range v.Scores[:min(len(v.Scores), mostListed)] {
		line := fmt.Sprintf("%d. %s · %s", score.Place, score.racer().isolatedName(), score.InWords())
		if score.Automated {
			line += " · automated"
		}
		lines = append(lines, line)
	}
	if more := len(v.Scores) - mostListed; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	if len(v.Waiting) > 0 {
		lines = append(lines, "Yet to play: "+someOf(racersOf(v.Waiting)))
	}
	return strings.Join(append(lines, v.Link), "\n")
}

// GroupMonth is a month's points, and its grid of days by members.
type GroupMonth struct {
	First              time.Time
	IsOver, HasEarlier bool
	// Days are newest first.
	Days   []time.Time
	Totals []GroupTotal
}

// GroupTotal is one row of a month. Days has a cell for each of the month's.
type GroupTotal struct {
	Person
	Place, Points, Streak int
	Days                  []GroupCell
	// Rating is 0 until they have a rated game at the group's level.
	Rating        int
	IsProvisional bool
}

func (t GroupTotal) ratingInWords() string {
	if t.IsProvisional {
		return "rating ≈" + strconv.Itoa(t.Rating)
	}
	return "rating " + strconv.Itoa(t.Rating)
}

// GroupCell is what one member got on one day. Place is 0 if they played it late.
type GroupCell struct {
	IsPlayed      bool
	Place, Points int
}

// groupCells writes a row of the grid in one piece, since a large group's has 6,000 cells. It holds only numbers.
func groupCells(cells []GroupCell) templ.Component {
	markup := make([]byte, 0, 16*len(cells))
	for _, cell := range cells {
		switch {
		case !cell.IsPlayed:
			markup = append(markup, "<td>"...)
		case cell.Place == 0:
			markup = append(markup, "<td>✓"...)
		case cell.Place == 1:
			markup = strconv.AppendInt(append(markup, `<td class="first">`...), int64(cell.Points), 10)
		default:
			markup = strconv.AppendInt(append(markup, "<td>"...), int64(cell.Points), 10)
		}
		markup = append(markup, "</td>"...)
	}
	return templ.Raw(string(markup))
}

func monthQuery(month time.Time) string { return "?month=" + month.Format("2006-01") + "#month" }

// GroupChampion won a month.
type GroupChampion struct {
	Person
	Month  time.Time
	Points int
}

// GroupNotice is someone's joining, leaving or removal.
type GroupNotice struct {
	Person
	Kind string
	At   time.Time
}

var noticeWords = map[string]string{"joined": "joined", "left": "left", "removed": "was removed", "deleted": "deleted their data"}

// GroupInvite is a group as someone who holds its link sees it. Refusal says why they cannot join, if they cannot.
type GroupInvite struct {
	GroupHead
	Members []Person
	Refusal string
}

// GroupForm is a group's settings as they stand or were typed, and what was wrong with them. An empty Zone is the browser's own.
type GroupForm struct {
	Name, Level, Zone, Error string
	Zones                    []string
}

// GroupsView is the visitor's groups, and the form that makes one.
type GroupsView struct {
	Groups    []GroupNews
	Form      GroupForm
	NeedsName bool
	Nickname  string
}

// GroupSettingsView is a group's members, each with when they joined, and what the viewer may change.
type GroupSettingsView struct {
	GroupHead
	Link    string
	Members []GroupNotice
	IsOwner bool
	Form    GroupForm
}

// shownGroups is how many groups the home page lists before it links to the rest.
const shownGroups = 3

// GroupNews is how today's daily stands in one of the visitor's groups. Place is 0 until they have played it.
type GroupNews struct {
	Name, Path                        string
	Members, Waiting, Entrants, Place int
}

func (g GroupNews) detail() string {
	switch {
	case g.Place > 0:
		return fmt.Sprintf("You are %s of %d today", ordinal(g.Place), g.Entrants)
	case g.Waiting == g.Members:
		return "Today’s deal waits for you"
	}
	return fmt.Sprintf("Waiting for you · %d of %d played", g.Members-g.Waiting, g.Members)
}
