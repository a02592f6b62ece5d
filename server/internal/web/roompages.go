package web

import (
	"fmt"
	"net/http"

	qr "github.com/piglig/go-qr"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/race"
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
	if player.ID == "" {
		h.showNameForm(w, r, http.StatusOK, room, views.NameForm{})
		return nil
	}
	h.setCookie(w, r, tokenOf(r))
	render(w, r, http.StatusOK, views.Room(h.page(r, "Race"), views.RoomLinks{
		Code:      codes.Invite,
		Socket:    "/api/v1/rooms/" + codes.Invite + "/ws",
		Invite:    h.Site.link(r, pathInto(codes)),
		Watch:     h.Site.link(r, watchPath(codes)),
		LocalOnly: h.Site.isLocalOnly(r),
	}))
	return nil
}

func (h *handler) watchPage(w http.ResponseWriter, r *http.Request) error {
	codes, room, err := h.findRoom(r, r.PathValue("code"))
	if err != nil {
		return err
	}
	page := h.page(r, "Watch "+room.Seat(room.Host).Name+"’s race")
	page.Description = "Watch an Aces Up solitaire race live."
	render(w, r, http.StatusOK, views.Room(page, views.RoomLinks{Socket: "/api/v1/rooms/" + codes.Watch + "/ws?watch=1"}))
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
	h.showNameForm(w, r, http.StatusOK, room, views.NameForm{Name: player.Name})
	return nil
}

func (h *handler) submitName(w http.ResponseWriter, r *http.Request) error {
	codes, room, err := h.findInvite(r)
	if err != nil {
		return err
	}
	if err := r.ParseForm(); err != nil {
		return bodyError(err)
	}
	name := r.PostForm.Get("name")
	if _, err := h.signIn(w, r, name); err != nil {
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
	code, err := qr.EncodeText(h.Site.link(r, pathInto(codes)), qr.Medium)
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
