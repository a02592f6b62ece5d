package web

import (
	"time"

	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/ratings"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// groupPages is what people do with groups in a browser. This file has the ways in: making one, joining it and playing.
type groupPages struct {
	groups  *groups.Registry
	lobby   *lobby.Lobby
	archive *results.Archive
	ratings *ratings.Book
	clock   interface{ Now() time.Time }
	pusher
}

func (h groupPages) routes() routes {
	return routes{
		"GET /groups":          identified(func(c *call) error { return h.list(c, nil) }),
		"POST /groups":         form(h.create),
		"POST /r/{code}/group": form(playersOnly(errStranger, h.createFromRoom)),

		"GET /group/{code}":              identified(h.byLink(h.front)),
		"POST /group/{code}/members":     form(h.byLink(h.join)),
		"POST /group/{code}/daily":       form(h.forMembers(h.play)),
		"POST /group/{code}/race":        form(h.forMembers(h.race)),
		"GET /group/{code}/{date}":       identified(h.forMembers(h.dayPage)),
		"GET /group/{code}/reminder.ics": identified(h.forMembers(h.reminder)),
		pushedRoutes + "group/{code}":    identified(h.forMembers(h.follow)),
	}
}

// groupRoute is a route that is given the group in its path.
type groupRoute func(*call, *groups.Group) error

func groupPath(group *groups.Group) string { return "/group/" + group.Link() }

// byLink lets members go on using a link that was replaced, so that their bookmarks and reminders still work.
func (h groupPages) byLink(handle groupRoute) route {
	return func(c *call) error {
		group, err := h.groups.Find(c.ctx, c.PathValue("code"))
		if err == nil && !group.HasLink(c.PathValue("code")) && group.Member(c.visitor.ID) == nil {
			err = groups.ErrLinkReplaced
		}
		if err == nil {
			group, err = h.groups.NoteVisit(c.ctx, group, c.visitor.ID)
		}
		if err != nil {
			return err
		}
		return handle(c, group)
	}
}

// forMembers sends anyone else to the invitation.
func (h groupPages) forMembers(handle groupRoute) route {
	return h.byLink(func(c *call, group *groups.Group) error {
		if group.Member(c.visitor.ID) == nil {
			return c.redirect(groupPath(group), nil)
		}
		return handle(c, group)
	})
}

func typedChoices(c *call) groups.Choices {
	return groups.Choices{Name: c.PostForm.Get("group"), Level: c.PostForm.Get("level"), TimeZone: c.PostForm.Get("time_zone")}
}

// settingsForm holds the settings as they stand or, after a refusal, what was typed and the reason.
func settingsForm(c *call, settings groups.Choices, refusal error) (status int, form views.GroupForm) {
	if refusal != nil {
		settings = typedChoices(c)
	}
	form = views.GroupForm{Name: settings.Name, Level: settings.Level, Zone: settings.TimeZone, Zones: groups.Zones}
	status, form.Error = explain(refusal)
	return status, form
}

func (h groupPages) list(c *call, refusal error) error {
	own, err := groupNews(c.ctx, h.groups, h.archive, c.visitor.ID, h.clock.Now())
	if err != nil {
		return err
	}
	status, form := settingsForm(c, groups.Choices{Level: room.DefaultLevel.String()}, refusal)
	view := views.GroupsView{Groups: own, Form: form, NeedsName: c.chosenName() == "", Nickname: c.PostForm.Get("name")}
	return c.render(status, views.Groups(c.page("Groups", "Play a daily deal of Aces Up solitaire with your friends, and keep a table for the month."), view))
}

func (h groupPages) create(c *call) error {
	var group *groups.Group
	err := c.signIn()
	if err == nil {
		group, err = c.createGroup(typedChoices(c))
	}
	if err != nil {
		return h.list(c, err)
	}
	return c.redirect(groupPath(group), nil)
}

// createGroup counts as a new room, for the limit on an address.
func (c *call) createGroup(settings groups.Choices) (*groups.Group, error) {
	if err := c.countNewRoom(); err != nil {
		return nil, err
	}
	return c.groups.Create(c.ctx, c.visitor.ID, settings)
}

func (h groupPages) createFromRoom(c *call) error {
	return rooms{hub: c.hub}.byInvite(func(c *call, codes live.Codes, state *room.Room) error {
		if err := c.countNewRoom(); err != nil {
			return err
		}
		link, err := h.lobby.GroupFromRoom(c.ctx, codes, state, c.visitor.ID, c.PostForm.Get("time_zone"))
		return c.redirect("/group/"+link, err)
	})(c)
}

// front is the group's page for a member, and its invitation for anyone else.
func (h groupPages) front(c *call, group *groups.Group) error {
	switch {
	case c.URL.Path != groupPath(group):
		return c.redirect(groupPath(group), nil)
	case group.Member(c.visitor.ID) == nil:
		return h.invite(c, group, nil)
	}
	return h.show(c, group)
}

func (h groupPages) invite(c *call, group *groups.Group, refusal error) error {
	people, err := c.peopleOf(group)
	if err != nil {
		return err
	}
	status, form := c.nameForm(refusal)
	view := views.GroupInvite{GroupHead: h.head(group), Members: people.all(group.MemberIDs())}
	_, view.Refusal = explain(group.CheckJoining(c.visitor.ID))
	page := c.page("Join "+group.Name, "A daily deal of Aces Up solitaire among friends: one attempt each, and a table for the month.")
	return c.render(status, views.JoinGroup(page, view, form))
}

func (h groupPages) join(c *call, group *groups.Group) error {
	err := group.CheckJoining(c.visitor.ID)
	if err == nil {
		err = c.signIn()
	}
	if err == nil {
		_, err = h.groups.Join(c.ctx, group, c.visitor.ID)
	}
	if err != nil {
		return h.invite(c, group, err)
	}
	return c.redirect(groupPath(group), nil)
}

// play opens an attempt. Today's form sends no date, so that one left open past midnight gets the new day.
func (h groupPages) play(c *call, group *groups.Group) error {
	daily, err := group.ChallengeOn(c.PostForm.Get("date"), h.clock.Now())
	if err != nil {
		return err
	}
	codes, _, err := h.lobby.Attempt(c.ctx, c.visitor, daily)
	return c.enter(codes, err)
}

func (h groupPages) race(c *call, group *groups.Group) error {
	return c.enter(h.lobby.OpenStandingRoom(c.ctx, c.visitor, group, c.countNewRoom))
}

// head is what each page of a group says of it, as it stands today.
func (h groupPages) head(group *groups.Group) views.GroupHead {
	today := group.Calendar.Today(h.clock.Now())
	period := group.Calendar.On(today)
	return views.GroupHead{Name: group.Name, Path: groupPath(group), Level: period.Level.String(), Zone: period.Zone, Today: today.Start()}
}
