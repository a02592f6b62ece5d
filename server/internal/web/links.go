package web

import (
	"net/http"

	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/views"
)

// links is how a player signs in on another device.
type links struct{ players *players.Registry }

func (h links) routes() routes {
	return routes{
		"POST /me/link":           playersOnly(errStranger, h.create),
		"GET /link/{code}":        identified(h.page),
		"POST /link/{code}":       h.use,
		"GET /link/{code}/qr.svg": h.drawQR,
	}
}

func (h links) create(c *call) error {
	code, err := h.players.NewLink(c.ctx, c.visitor)
	return c.redirect("/link/"+code, err)
}

// page shows its owner the link, and asks anyone else to confirm. So a preview cannot use it up.
func (h links) page(c *call) error {
	owner, err := h.players.LinkOwner(c.ctx, c.PathValue("code"))
	if err != nil {
		return err
	}
	page := c.page("Play on another device", "")
	if c.visitor.ID == owner.ID {
		return c.render(http.StatusOK, views.OfferLink(page, players.LinkLifetime))
	}
	return c.render(http.StatusOK, views.ConfirmLink(page, owner.Name, c.visitor.Name))
}

func (h links) use(c *call) error {
	token, err := h.players.UseLink(c.ctx, c.PathValue("code"))
	if err == nil {
		c.setCookie(token)
	}
	return c.redirect("/me", err)
}

func (h links) drawQR(c *call) error {
	_, err := h.players.LinkOwner(c.ctx, c.PathValue("code"))
	return c.drawQR("/link/"+c.PathValue("code"), err)
}
