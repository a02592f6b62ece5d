package web

import (
	"fmt"
	"net/http"

	qr "github.com/piglig/go-qr"

	"github.com/acesup/acesup/server/internal/fault"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/rooms"
	"github.com/acesup/acesup/views"
)

func (h *handler) findRoom(r *http.Request, typed string) (rooms.Codes, *race.Room, error) {
	codes, err := h.Hub.Resolve(r.Context(), typed)
	if err != nil {
		return codes, nil, err
	}
	room, err := h.Hub.Peek(r.Context(), codes)
	return codes, room, err
}

// findInvite is findRoom for routes that a watch code must not open.
func (h *handler) findInvite(r *http.Request) (rooms.Codes, *race.Room, error) {
	codes, room, err := h.findRoom(r, r.PathValue("code"))
	if err == nil && codes.Invite == "" {
		err = rooms.ErrWatchOnly
	}
	return codes, room, err
}

func watchPath(codes rooms.Codes) string { return "/r/" + codes.Watch + "/watch" }

// pathInto is the page that the holder of the codes may open.
func pathInto(codes rooms.Codes) string {
	if codes.Invite == "" {
		return watchPath(codes)
	}
	return "/r/" + codes.Invite
}

func (h *handler) invitePage(r *http.Request, room *race.Room) views.Page {
	page := h.page(r, room.Seat(room.Host).Name+" invites you to a race")
	page.Description = fmt.Sprintf("An Aces Up solitaire race at the %s level: everyone plays the same deal. "+
		"Pick a nickname and you are in.", room.Next.Level)
	return page
}

// roomPage takes no seat: only the socket does, so link previews are harmless.
func (h *handler) roomPage(w http.ResponseWriter, r *http.Request) error {
	codes, room, err := h.findRoom(r, r.PathValue("code"))
	if err != nil {
		return err
	}
	if path := pathInto(codes); path != r.URL.Path {
		h.redirect(w, r, path)
		return nil
	}
	player, err := h.visitor(r)
	if err != nil {
		return err
	}
	switch {
	case !room.Mode.Rules().IsShared() && player.ID != room.Owner:
		h.redirect(w, r, watchPath(codes))
	case player.ID == "" || player.Unnamed && room.Mode.Rules().IsShared() && !room.Mode.Rules().StartsItself:
		h.showNameForm(w, r, http.StatusOK, room, views.NameForm{})
	default:
		h.setCookie(w, r, tokenOf(r))
		links := h.watchLinks(r, codes, room)
		links.Code, links.Socket = codes.Invite, "/api/v1/rooms/"+codes.Invite+"/ws"
		links.Invite, links.LocalOnly = h.Site.link(r, pathInto(codes)), h.Site.isLocalOnly(r)
		render(w, r, http.StatusOK, views.Room(h.page(r, modeTitles[race.Mode(room.Mode.Rules().Name)]), links))
	}
	return nil
}

var modeTitles = map[race.Mode]string{
	race.Friends: "Race", race.Daily: "Daily challenge", race.Practice: "Practice", race.Ghost: "Ghost race",
}

// watchLinks never holds the invite.
func (h *handler) watchLinks(r *http.Request, codes rooms.Codes, room *race.Room) views.RoomLinks {
	return views.RoomLinks{
		Mode:      room.Mode.Rules().Name,
		Reactions: race.Reactions,
		Socket:    "/api/v1/rooms/" + codes.Watch + "/ws?watch=1",
		Watch:     h.Site.link(r, watchPath(codes)),
		Overlay:   h.Site.link(r, overlayPath(codes)),
	}
}

func (h *handler) watchPage(w http.ResponseWriter, r *http.Request) error {
	codes, room, err := h.findRoom(r, r.PathValue("code"))
	if err != nil {
		return err
	}
	page := h.page(r, "Watch "+room.Seat(room.Host).Name+" play")
	page.Description = "Watch a game of Aces Up solitaire live."
	render(w, r, http.StatusOK, views.Room(page, h.watchLinks(r, codes, room)))
	return nil
}

func overlayPath(codes rooms.Codes) string { return "/r/" + codes.Watch + "/overlay" }

func (h *handler) overlayPage(w http.ResponseWriter, r *http.Request) error {
	codes, room, err := h.findRoom(r, r.PathValue("code"))
	if err != nil {
		return err
	}
	// A stream may show the address, so it must not be the invite.
	if path := overlayPath(codes); path != r.URL.Path {
		h.redirect(w, r, path)
		return nil
	}
	render(w, r, http.StatusOK, views.Overlay(h.page(r, "Overlay"), h.watchLinks(r, codes, room).Socket+"&overlay=1"))
	return nil
}

func (h *handler) showNameForm(w http.ResponseWriter, r *http.Request, status int, room *race.Room, form views.NameForm) {
	form.Code, form.Host, form.Level = room.Invite, room.Seat(room.Host).Name, room.Next.Level.String()
	render(w, r, status, views.Join(h.invitePage(r, room), form))
}

func (h *handler) namePage(w http.ResponseWriter, r *http.Request) error {
	_, room, err := h.findInvite(r)
	if err != nil {
		return err
	}
	player, err := h.visitor(r)
	if err != nil {
		return err
	}
	h.showNameForm(w, r, http.StatusOK, room, views.NameForm{Name: chosenName(player)})
	return nil
}

func (h *handler) submitName(w http.ResponseWriter, r *http.Request) error {
	codes, room, err := h.findInvite(r)
	if err != nil {
		return err
	}
	name := r.PostForm.Get("name")
	if _, err := h.signIn(w, r); err != nil {
		reason := fault.Public(err)
		h.showNameForm(w, r, statusOf(reason), room, views.NameForm{Name: name, Error: sentence(reason)})
		return nil
	}
	h.redirect(w, r, pathInto(codes))
	return nil
}

func (h *handler) inviteQR(w http.ResponseWriter, r *http.Request) error {
	codes, _, err := h.findInvite(r)
	if err != nil {
		return err
	}
	return writeQR(w, h.Site.link(r, pathInto(codes)))
}

func writeQR(w http.ResponseWriter, link string) error {
	code, err := qr.EncodeText(link, qr.Medium)
	if err != nil {
		return err
	}
	const moduleSize, quietZone = 8, 32
	picture, err := code.ToSVGBytes(qr.NewQrCodeImgConfig(moduleSize, quietZone, qr.WithOptimalSVG()))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	_, _ = w.Write(picture)
	return nil
}
