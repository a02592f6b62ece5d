package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/acesup/acesup/server/internal/avatar"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// rooms is the pages of one room. None of them takes a seat: only the socket does, so link previews are harmless.
type rooms struct{ hub *live.Hub }

// roomRoute is a route that is given the room in its path.
type roomRoute func(*call, live.Codes, *room.Room) error

func (h rooms) routes() routes {
	return routes{
		"GET /r/{code}":         identified(h.byEitherCode(roomPage)),
		"GET /r/{code}/{$}":     identified(h.byEitherCode(roomPage)),
		"GET /r/{code}/watch":   h.byEitherCode(watchPage),
		"GET /r/{code}/overlay": h.byEitherCode(overlayPage),
		"GET /r/{code}/screen":  identified(h.byEitherCode(screenPage)),
		"GET /r/{code}/name":    identified(h.byInvite(namePage)),
		"POST /r/{code}/name":   form(h.byInvite(submitName)),
		"GET /r/{code}/qr.svg":  h.byInvite(func(c *call, codes live.Codes, _ *room.Room) error { return c.drawQR(pathInto(codes), nil) }),
	}
}

func (h rooms) byEitherCode(handle roomRoute) route {
	return func(c *call) error {
		if short, isShort := live.AsShortCode(c.PathValue("code")); isShort {
			codes, err := c.findEvent(short)
			return c.redirect(pathInto(codes)+strings.TrimPrefix(c.URL.Path, "/r/"+c.PathValue("code")), err)
		}
		codes, state, err := h.hub.Find(c.ctx, c.PathValue("code"))
		if err == nil && state.Group != "" {
			err = identified(func(c *call) error { return c.groups.CheckMember(c.ctx, state.Group, c.visitor.ID) })(c)
		}
		if err != nil {
			return err
		}
		return handle(c, codes, state)
	}
}

func (h rooms) byInvite(handle roomRoute) route {
	return h.byEitherCode(func(c *call, codes live.Codes, state *room.Room) error {
		if codes.Invite == "" {
			return live.ErrWatchOnly
		}
		return handle(c, codes, state)
	})
}

func socketPath(code string) string         { return "/api/v1/rooms/" + code + "/ws" }
func watchSocket(watchCode string) string   { return socketPath(watchCode) + "?watch=1" }
func overlaySocket(watchCode string) string { return watchSocket(watchCode) + "&overlay=1" }
func watchPath(watchCode string) string     { return "/r/" + watchCode + "/watch" }
func overlayPath(watchCode string) string   { return "/r/" + watchCode + "/overlay" }

// pathInto is the page that the holder of the codes may open.
func pathInto(codes live.Codes) string {
	if codes.Invite == "" {
		return watchPath(codes.Watch)
	}
	return "/r/" + codes.Invite
}

func roomPage(c *call, codes live.Codes, state *room.Room) error {
	switch rules := state.Mode.Rules(); {
	case pathInto(codes) != c.URL.Path:
		return c.enter(codes, nil)
	case !rules.IsShared() && c.visitor.ID != state.Owner:
		return c.redirect(watchPath(codes.Watch), nil)
	// A race that takes one press does not stop to ask for a name, and a presenter needs none.
	case c.visitor.ID == "" || c.visitor.Unnamed && rules.IsShared() && !rules.StartsItself && !state.IsPresentedBy(c.visitor.ID):
		return showInvite(c, state, nil)
	}
	links := watchLinks(c, codes, state)
	links.Code, links.Socket = codes.Invite, socketPath(codes.Invite)
	links.Invite, links.LocalOnly = c.link(pathInto(codes)), c.site.isLocalOnly(c.Request)
	links.TakesInvites = state.Mode.Rules().IsShared() && !state.Mode.Rules().StartsItself
	if state.Group != "" {
		group, err := c.groups.Get(c.ctx, state.Group)
		if err != nil {
			return err
		}
		// Members come by the group's page, and its link is the one to pass on.
		links.Group, links.TakesInvites = &views.GroupHead{Name: group.Name, Path: groupPath(group)}, false
	}
	if state.IsPresentedBy(c.visitor.ID) {
		short, err := c.shortCode(codes)
		if err != nil {
			return err
		}
		links.Screen = c.addressToType("/r/" + short + "/screen")
	}
	c.setCookie(c.token)
	return c.render(http.StatusOK, views.Room(c.page(views.RoomTitle(links.Mode), ""), links))
}

// watchLinks never holds the invite.
func watchLinks(c *call, codes live.Codes, state *room.Room) views.RoomLinks {
	mode := state.Mode.Rules().Name
	if state.Mode.Rules().RacesMembers {
		// Unlike the site's daily, it is laid out as a race.
		mode = "group"
	}
	return views.RoomLinks{
		Mode:      mode,
		Reactions: room.Reactions,
		Socket:    watchSocket(codes.Watch),
		Watch:     c.link(watchPath(codes.Watch)),
		Overlay:   c.link(overlayPath(codes.Watch)),
	}
}

func watchPage(c *call, codes live.Codes, state *room.Room) error {
	page := c.page("Watch "+state.Seat(state.Host).Name+" play", "Watch a game of Aces Up solitaire live.")
	if state.Mode.Rules().Matchmade {
		page.Title = "Watch a quick match"
	} else if presenter := state.Presenter(); presenter != nil {
		page.Title = "Watch " + presenter.Name + "’s event"
	}
	links := watchLinks(c, codes, state)
	if codes.Invite != "" && state.Mode.Rules().IsShared() {
		links.Seat = pathInto(codes)
	}
	return c.render(http.StatusOK, views.Room(page, links))
}

func overlayPage(c *call, codes live.Codes, _ *room.Room) error {
	// A stream may show the address, so it must not be the invite.
	if path := overlayPath(codes.Watch); path != c.URL.Path {
		return c.redirect(path, nil)
	}
	return c.render(http.StatusOK, views.Overlay(c.page("Overlay", ""), overlaySocket(codes.Watch)))
}

// peopleIn returns who is connected to a room, apart from the viewer and a presenter.
func peopleIn(state *room.Room, viewer string) (people []views.Racer) {
	for _, seat := range state.Seats {
		if seat.Connected() && !seat.Presents && seat.ID != viewer {
			people = append(people, views.Racer{Name: seat.Name, Avatar: avatar.Of(seat.ID, seat.Avatar)})
		}
	}
	return people
}

func showInvite(c *call, state *room.Room, refusedName error) error {
	status, form := c.nameForm(refusedName)
	invite := views.Invite{
		Code:      state.Invite,
		Host:      state.Seat(state.Host).Name,
		Phase:     string(state.Phase),
		IsRelaxed: state.Next.Relaxed,
		Present:   peopleIn(state, c.visitor.ID),
	}
	_, invite.Refusal = explain(state.CheckEntry(c.visitor.ID))
	description := "An Aces Up solitaire race at the " + state.Next.Level.String() + " level: everyone plays the same deal. Pick a nickname and you are in."
	return c.render(status, views.Join(c.page(invite.Host+" invites you to a race", description).WithImage("/r/"+state.Invite+previewFile), invite, form))
}

// showNameForm invites someone who has no seat, and lets someone who has one change their name and avatar.
func showNameForm(c *call, state *room.Room, refusedName, refusedAvatar error) error {
	if state.Seat(c.visitor.ID) == nil || state.CheckEntry(c.visitor.ID) != nil {
		return showInvite(c, state, cmp.Or(refusedName, refusedAvatar))
	}
	status, _ := explain(cmp.Or(refusedName, refusedAvatar))
	_, form := c.nameForm(refusedName)
	return c.render(status, views.ChangeName(c.page("Your name and avatar", ""), state.Invite, form, c.avatarChoice(refusedAvatar)))
}

func namePage(c *call, _ live.Codes, state *room.Room) error { return showNameForm(c, state, nil, nil) }

func submitName(c *call, codes live.Codes, state *room.Room) error {
	if state.CheckEntry(c.visitor.ID) != nil {
		return showInvite(c, state, nil)
	}
	// The avatar comes first, so that the page still shows it if the name is refused.
	if c.visitor.ID != "" && c.PostForm.Has("animal") {
		if err := c.changeAvatar(); err != nil {
			return showNameForm(c, state, nil, err)
		}
	}
	if err := c.signIn(); err != nil {
		return showNameForm(c, state, err, nil)
	}
	return c.enter(codes, nil)
}
