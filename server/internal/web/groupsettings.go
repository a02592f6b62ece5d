package web

import (
	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/views"
)

// groupSettings is a group's list of members, where anyone can leave and the owner runs it.
type groupSettings struct{ groupPages }

func (h groupSettings) routes() routes {
	return routes{
		"GET /group/{code}/settings":  identified(h.forMembers(func(c *call, group *groups.Group) error { return h.show(c, group, nil) })),
		"POST /group/{code}/settings": form(h.forMembers(h.configure)),
		"POST /group/{code}/remove":   form(h.forMembers(h.remove)),
		"POST /group/{code}/owner":    form(h.forMembers(h.handOver)),
		"POST /group/{code}/link":     form(h.forMembers(h.replaceLink)),
		"POST /group/{code}/leave":    form(unhurried(h.byLink(h.leave))),
		"POST /group/{code}/delete":   form(unhurried(h.forMembers(h.delete))),
	}
}

func (h groupSettings) show(c *call, group *groups.Group, refusal error) error {
	people, err := c.peopleOf(group)
	if err != nil {
		return err
	}
	latest := group.Calendar.Latest()
	status, form := settingsForm(c, groups.Choices{Name: group.Name, Level: latest.Level.String(), TimeZone: latest.Zone}, refusal)
	view := views.GroupSettingsView{GroupHead: h.head(group), Form: form, IsOwner: group.Owner == c.visitor.ID, Link: c.link(groupPath(group))}
	for _, member := range group.Members {
		view.Members = append(view.Members, views.GroupNotice{Person: people[member.ID], At: member.Joined})
	}
	return c.render(status, views.GroupSettings(c.page("Members of "+group.Name, ""), view))
}

func (h groupSettings) configure(c *call, group *groups.Group) error {
	if err := group.CheckOwner(c.visitor.ID); err != nil {
		return err
	}
	if err := h.groups.Configure(c.ctx, group.ID, c.visitor.ID, typedChoices(c)); err != nil {
		return h.show(c, group, err)
	}
	return c.redirect(groupPath(group), nil)
}

func settingsPath(group *groups.Group) string { return groupPath(group) + "/settings" }

func (h groupSettings) remove(c *call, group *groups.Group) error {
	return c.redirect(settingsPath(group), h.lobby.RemoveMember(c.ctx, group.ID, c.visitor.ID, c.PostForm.Get("player")))
}

func (h groupSettings) handOver(c *call, group *groups.Group) error {
	// A second press finds the work done, and the presser no longer the owner.
	if group.Owner == c.PostForm.Get("player") {
		return c.redirect(settingsPath(group), nil)
	}
	return c.redirect(settingsPath(group), h.groups.HandOver(c.ctx, group.ID, c.visitor.ID, c.PostForm.Get("player")))
}

// replaceLink does nothing for a form that names an older link, so that a second press does not kill the new one.
func (h groupSettings) replaceLink(c *call, group *groups.Group) (err error) {
	if group.HasLink(c.PathValue("code")) {
		if group, err = h.groups.ReplaceLink(c.ctx, group, c.visitor.ID); err != nil {
			return err
		}
	}
	return c.redirect(settingsPath(group), nil)
}

func (h groupSettings) leave(c *call, group *groups.Group) error {
	if c.visitor.ID == "" {
		return errStranger
	}
	return c.redirect("/groups", h.lobby.LeaveGroup(c.ctx, group.ID, c.visitor.ID))
}

func (h groupSettings) delete(c *call, group *groups.Group) error {
	return c.redirect("/groups", h.lobby.DeleteGroup(c.ctx, group, c.visitor.ID))
}
