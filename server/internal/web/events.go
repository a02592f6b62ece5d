package web

import (
	"cmp"
	"strings"

	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// events makes the rooms that are run from a big screen. Its form is on the home page.
type events struct{ home home }

func (h events) routes() routes { return routes{"POST /events": form(h.submit)} }

func (h events) submit(c *call) error {
	typed := views.HomeForm{Name: c.PostForm.Get("name"), Level: c.PostForm.Get("level")}
	if strings.TrimSpace(typed.Name) == "" {
		c.PostForm.Del("name")
	}
	codes, err := h.open(c, cmp.Or(typed.Level, room.DefaultLevel.String()))
	if err != nil {
		status, sentence := explain(err)
		typed.RoomError = sentence
		return h.home.show(c, status, typed)
	}
	return c.redirect("/r/"+codes.Invite+"/screen", nil)
}

func (h events) open(c *call, level string) (live.Codes, error) {
	if err := c.signIn(); err != nil {
		return live.Codes{}, err
	}
	codes, err := h.home.openRoom(c, lobby.EventRequest(level))
	if err == nil {
		_, err = c.shortCode(codes)
	}
	return codes, err
}

// shortCode returns an event's short code, for someone who holds its invite. From then on the code
// works at their address however many wrong ones are tried there, which is usually where the class is.
func (c *call) shortCode(codes live.Codes) (string, error) {
	short, err := c.hub.ShortCode(c.ctx, codes)
	if short != "" {
		c.limits.ShortCodes.Prove(c.site.client(c.Request), short)
	}
	return short, err
}

// findEvent follows a short code, within the limit on guessing.
func (c *call) findEvent(short string) (live.Codes, error) {
	address := c.site.client(c.Request)
	if err := c.limits.ShortCodes.Take(address, short); err != nil {
		return live.Codes{}, err
	}
	codes, err := c.hub.FindEvent(c.ctx, short)
	if err == nil {
		c.limits.ShortCodes.Prove(address, short)
	}
	return codes, err
}

// findCodes follows a code of any kind, as a person typed or pasted it, to a room that exists.
func (c *call) findCodes(typed string) (live.Codes, error) {
	if short, isShort := live.AsShortCode(typed); isShort {
		return c.findEvent(short)
	}
	codes, _, err := c.hub.Find(c.ctx, typed)
	return codes, err
}
