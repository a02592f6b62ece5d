// Package groups keeps who is in each group, its calendar, and the tables of its dailies.
// The dailies themselves are played as the site's are: a group only says which room.Challenge is on.
package groups

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/nickname"
	"github.com/acesup/acesup/server/internal/room"
)

const (
	// MaxMembers is the most people in one group.
	MaxMembers = 200
	// MaxPerPlayer is the most groups that one player can be in.
	MaxPerPlayer = 20

	maxNameLength = 40
	// These bound the record of a group that lasts for years.
	maxLinks, maxNotices, maxRemoved = 10, 2 * MaxMembers, MaxMembers
)

// Group is stored as JSON. It holds no player's name.
type Group struct {
	// ID never changes, and opens nothing.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Links holds the codes of the group's link. Only the last lets anyone join.
	Links []string `json:"links"`
	Owner string   `json:"owner"`
	// OwnerSeen is when the owner last came, to within a week.
	OwnerSeen time.Time `json:"owner_seen"`
	// Members are in the order in which they joined.
	Members []Member `json:"members"`
	// Removed holds those whom the owner removed since the link was last replaced.
	Removed []string `json:"removed,omitempty"`
	// Notices holds the latest comings and goings, oldest first.
	Notices  []Notice `json:"notices"`
	Calendar Calendar `json:"calendar"`
}

// Member is a player in a group.
type Member struct {
	ID     string    `json:"id"`
	Joined time.Time `json:"joined"`
}

// Notice is a change of members, which all of them are shown.
type Notice struct {
	Player string     `json:"player"`
	Kind   NoticeKind `json:"kind"`
	At     time.Time  `json:"at"`
}

// NoticeKind says what a notice is of.
type NoticeKind string

// The kinds of notice.
const (
	Joined  NoticeKind = "joined"
	Left    NoticeKind = "left"
	Removed NoticeKind = "removed"
	Deleted NoticeKind = "deleted"
)

// Choices are what an owner chooses, as they were typed. The level and the zone may be left out.
type Choices struct {
	Name     string `json:"name"`
	Level    string `json:"level"`
	TimeZone string `json:"time_zone"`
}

// parse takes what was left out from a period.
func (c Choices) parse(usual Period) (name string, level engine.Level, zone string, err error) {
	if name, err = nickname.CleanUpTo(maxNameLength, c.Name); err != nil {
		return "", 0, "", fault.New(fault.BadRequest, "the group cannot be called that: %v", err)
	}
	if level, err = engine.ParseLevel(cmp.Or(strings.TrimSpace(c.Level), usual.Level.String())); err != nil {
		return "", 0, "", fault.New(fault.BadRequest, "%v", err)
	}
	zone, err = parseZone(cmp.Or(strings.TrimSpace(c.TimeZone), usual.Zone))
	return name, level, zone, err
}

// Link is the code in the group's present address.
func (g *Group) Link() string { return g.Links[len(g.Links)-1] }

// HasLink reports whether a typed code is that of the present link.
func (g *Group) HasLink(typed string) bool { return tidyCode(typed) == g.Link() }

// tidyCode reads a link's code in any case, and with whatever a chat took from the end of its sentence.
func tidyCode(typed string) string { return strings.ToUpper(strings.Trim(typed, " .,!?)")) }

// Member returns a player's membership, or nil.
func (g *Group) Member(player string) *Member {
	if index := slices.IndexFunc(g.Members, func(member Member) bool { return member.ID == player }); index >= 0 {
		return &g.Members[index]
	}
	return nil
}

// MemberIDs lists the members in the order in which they joined.
func (g *Group) MemberIDs() []string {
	ids := make([]string, len(g.Members))
	for i, member := range g.Members {
		ids[i] = member.ID
	}
	return ids
}

// CheckMember returns why a player may not see or play the group's dailies, or nil.
func (g *Group) CheckMember(player string) error {
	if g.Member(player) == nil {
		return fault.New(fault.Forbidden, "this is only for members of the group, who join it by its link")
	}
	return nil
}

// Challenge returns the group's daily of a day.
func (g *Group) Challenge(day room.Day) room.Challenge {
	shift := g.Calendar.Start(day + 1).Sub((day + 1).Start())
	return room.Challenge{Group: g.ID, Day: day, Level: g.Calendar.On(day).Level, Shift: shift}
}

// ChallengeOn reads the date of one of the group's dailies. Empty text means today.
func (g *Group) ChallengeOn(date string, now time.Time) (room.Challenge, error) {
	today := g.Calendar.Today(now)
	day, err := room.ParseDay(cmp.Or(date, today.String()))
	if err == nil && (day < g.Calendar.First() || day > today) {
		err = fault.New(fault.NotFound, "this group’s dailies run from %s to %s so far", g.Calendar.First(), today)
	}
	if err != nil {
		return room.Challenge{}, err
	}
	return g.Challenge(day), nil
}
