package web

import (
	"cmp"
	"net/http"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/room"
)

// groupAPI is groups for programs.
type groupAPI struct{ groupPages }

func (h groupAPI) routes() routes {
	return routes{
		"POST /api/v1/groups":                playersOnly(players.ErrUnknown, h.create),
		"POST /api/v1/groups/{code}/members": playersOnly(players.ErrUnknown, h.byCode(h.join)),
		"POST /api/v1/groups/{code}/daily":   playersOnly(players.ErrUnknown, h.byCode(membersOnly(h.createAttempt))),
		"GET /api/v1/groups/{code}":          playersOnly(players.ErrUnknown, h.byCode(membersOnly(h.get))),
	}
}

// byCode refuses a replaced code even to a member, since a program has no bookmark to keep.
func (h groupAPI) byCode(handle groupRoute) route {
	return h.byLink(func(c *call, group *groups.Group) error {
		if !group.HasLink(c.PathValue("code")) {
			return groups.ErrLinkReplaced
		}
		return handle(c, group)
	})
}

func membersOnly(handle groupRoute) groupRoute {
	return func(c *call, group *groups.Group) error {
		if err := group.CheckMember(c.visitor.ID); err != nil {
			return err
		}
		return handle(c, group)
	}
}

func (h groupAPI) create(c *call) error {
	var settings groups.Choices
	if err := c.readJSON(&settings); err != nil {
		return err
	}
	group, err := c.createGroup(settings)
	if err != nil {
		return err
	}
	return c.answer(http.StatusCreated, map[string]string{"code": group.Link()}, nil)
}

func (h groupAPI) join(c *call, group *groups.Group) error {
	isNew, err := h.groups.Join(c.ctx, group, c.visitor.ID)
	return c.answer(createdOrOK(isNew), map[string]string{"code": group.Link()}, err)
}

func (h groupAPI) createAttempt(c *call, group *groups.Group) error {
	return c.answerAttempt(func(date string) (room.Challenge, error) { return group.ChallengeOn(date, h.clock.Now()) })
}

// groupReport is a group as the API gives it.
type groupReport struct {
	Name     string        `json:"name"`
	Level    engine.Level  `json:"level"`
	TimeZone string        `json:"time_zone"`
	Date     room.Day      `json:"date"`
	EndsAt   int64         `json:"ends_at"`
	Owner    string        `json:"owner"`
	Members  []groupMember `json:"members"`
	Today    []groupScore  `json:"today"`
	Month    []groupTotal  `json:"month"`
}

type groupMember struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Streak int    `json:"streak"`
}

type groupTotal struct {
	ID     string `json:"id"`
	Points int    `json:"points"`
	Place  int    `json:"place"`
}

type groupScore struct {
	groupTotal
	Left      int    `json:"left"`
	Time      int64  `json:"time"`
	Game      string `json:"game"`
	Automated bool   `json:"automated,omitzero"`
}

func (h groupAPI) get(c *call, group *groups.Group) error {
	h.archive.AwaitReaders(c.ctx)
	standings, standingsErr := h.groups.Standings(c.ctx, group)
	people, err := c.peopleOf(group)
	if err := cmp.Or(standingsErr, err); err != nil {
		return err
	}
	today := group.Challenge(standings.Today)
	report := groupReport{
		Name: group.Name, Level: today.Level, TimeZone: group.Calendar.On(today.Day).Zone, Date: today.Day, EndsAt: today.Ends().UnixMilli(),
		Owner: group.Owner, Today: []groupScore{},
	}
	for _, id := range group.MemberIDs() {
		report.Members = append(report.Members, groupMember{id, people[id].Name, standings.Streaks[id].Current(today.Day)})
	}
	for _, score := range standings.Table().Ranked() {
		total := groupTotal{score.Player, score.Points, score.Place}
		report.Today = append(report.Today, groupScore{total, score.Left, score.Time.Milliseconds(), score.Game, score.Automated})
	}
	for _, total := range standings.Month.Totals {
		report.Month = append(report.Month, groupTotal{total.Player, total.Points, total.Place})
	}
	return c.answer(http.StatusOK, report, nil)
}
