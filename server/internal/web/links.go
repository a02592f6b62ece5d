package web

import (
	"crypto/rand"
	"net/http"

	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/views"
)

// links is how a player signs in on another device.
type links struct {
	players *players.Registry
	archive *results.Archive
}

func (h links) routes() routes {
	return routes{
		"POST /me/link":           playersOnly(errStranger, h.create),
		"GET /link/{code}":        identified(h.page),
		"POST /link/{code}":       form(unhurried(h.use)),
		"GET /link/{code}/qr.svg": h.drawQR,
	}
}

func (h links) create(c *call) error {
	code, err := h.players.NewLink(c.ctx, c.visitor)
	return c.redirect("/link/"+code, err)
}

// page shows its owner the link, and asks anyone else to confirm. So a preview cannot use it up.
func (h links) page(c *call) error {
	owner, err := h.players.LinkOwner(c.ctx, c.PathValue("code"), "")
	if err != nil {
		return err
	}
	page := c.page("Play on another device", "")
	if c.visitor.ID == owner.ID {
		return c.render(http.StatusOK, views.OfferLink(page, players.LinkLifetime))
	}
	h.archive.AwaitReaders(c.ctx)
	history, err := h.archive.History(c.ctx, c.visitor.ID)
	if err != nil {
		return err
	}
	view := views.LinkView{Name: owner.Name, Avatar: owner.ShownAvatar(), Present: c.visitor.Name, PresentID: c.visitor.ID, Games: len(history), Press: rand.Text()}
	return c.render(http.StatusOK, views.ConfirmLink(page, view))
}

// use deletes the browser's present player first if asked to, since afterwards no one could.
func (h links) use(c *call) error {
	code, press := c.PathValue("code"), c.PostForm.Get("press")
	owner, err := h.players.LinkOwner(c.ctx, code, press)
	if err == nil && c.PostForm.Has("delete") && c.visitor.ID != "" && c.visitor.ID != owner.ID && c.visitor.ID == c.PostForm.Get("present") {
		err = c.lobby.DeletePlayer(c.ctx, c.visitor.ID)
	}
	if err != nil {
		return err
	}
	token, err := h.players.UseLink(c.ctx, code, press)
	if err == nil {
		c.setCookie(token)
	}
	return c.redirect("/me", err)
}

func (h links) drawQR(c *call) error {
	_, err := h.players.LinkOwner(c.ctx, c.PathValue("code"), "")
	return c.drawQR("/link/"+c.PathValue("code"), err)
}
