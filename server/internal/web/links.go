package web

import (
	"net/http"

	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/views"
)

func (h *handler) makeLink(w http.ResponseWriter, r *http.Request) error {
	player, err := h.owner(r)
	if err != nil {
		return err
	}
	code, err := h.Players.NewLink(r.Context(), player)
	if err == nil {
		h.redirect(w, r, "/link/"+code)
	}
	return err
}

// linkPage shows its owner the link, and asks anyone else to confirm. So a preview cannot use it up.
func (h *handler) linkPage(w http.ResponseWriter, r *http.Request) error {
	owner, err := h.Players.LinkOwner(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	viewer, err := h.visitor(r)
	if err != nil {
		return err
	}
	page := h.page(r, "Play on another device")
	if viewer.ID == owner.ID {
		render(w, r, http.StatusOK, views.OfferLink(page, players.LinkLifetime))
	} else {
		render(w, r, http.StatusOK, views.ConfirmLink(page, owner.Name, viewer.Name))
	}
	return nil
}

func (h *handler) useLink(w http.ResponseWriter, r *http.Request) error {
	token, err := h.Players.UseLink(r.Context(), r.PathValue("code"))
	if err == nil {
		h.setCookie(w, r, token)
		h.redirect(w, r, "/me")
	}
	return err
}

func (h *handler) linkQR(w http.ResponseWriter, r *http.Request) error {
	if _, err := h.Players.LinkOwner(r.Context(), r.PathValue("code")); err != nil {
		return err
	}
	return writeQR(w, h.Site.link(r, "/link/"+r.PathValue("code")))
}
