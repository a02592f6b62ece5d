package web

import (
	"cmp"
	"crypto/rand"
	"net/http"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/views"
)

// links is how a player signs in on another device. A passkey or a recovery code also leads to a link
// if the browser has a player already, so that one page asks what becomes of that player.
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
	code, err := h.players.NewLink(c.ctx, players.Proof{Player: c.visitor})
	return c.redirect("/link/"+code, err)
}

// page shows its owner the link, and asks anyone else to confirm. So a preview cannot use it up.
func (h links) page(c *call) error {
	owner, err := h.players.LinkOwner(c.ctx, c.PathValue("code"), "")
	if err != nil {
		return err
	}
	if c.visitor.ID == owner.ID {
		return c.render(http.StatusOK, views.OfferLink(c.page("Play on another device", ""), players.LinkLifetime))
	}
	return h.confirm(c, owner.Player, nil)
}

func (h links) confirm(c *call, owner players.Player, refusal error) error {
	view := views.LinkView{Name: owner.Name, Avatar: owner.ShownAvatar(), Press: rand.Text(), Back: c.wayBack()}
	status, sentence := explain(refusal)
	if c.visitor.ID != "" {
		h.archive.AwaitReaders(c.ctx)
		history, historyErr := h.archive.History(c.ctx, c.visitor.ID)
		_, practice, practiceErr := c.lobby.PracticeRoom(c.ctx, c.visitor.ID)
		access, err := c.access(history)
		if err := cmp.Or(historyErr, practiceErr, err); err != nil {
			return err
		}
		view.Present = &views.PresentPlayer{
			ID: c.visitor.ID, Name: c.visitor.Name, Games: len(history), Error: sentence,
			IsPractising: practice != nil && practice.HasGameAtStake(), HasOtherWayIn: access.HasOtherWayIn(),
		}
	}
	return c.render(status, views.ConfirmLink(c.page("Sign in", ""), view))
}

func (h links) use(c *call) error {
	code, press := c.PathValue("code"), c.PostForm.Get("press")
	owner, err := h.players.LinkOwner(c.ctx, code, press)
	if err != nil {
		return err
	}
	// The present player comes first, so that if that fails the browser still has them, and can press again.
	if err := h.settlePresentPlayer(c, owner.Player); fault.Is(err, fault.Conflict) {
		return h.confirm(c, owner.Player, err)
	} else if err != nil {
		return err
	}
	token, err := h.players.UseLink(c.ctx, code, press)
	if err == nil {
		c.setCookie(token)
	}
	return c.redirect(c.wayBack(), err)
}

// settlePresentPlayer does what the form chose for the player that the browser is about to lose,
// unless that is no longer the one whom the page showed.
func (h links) settlePresentPlayer(c *call, owner players.Player) error {
	switch choice := c.PostForm.Get("choice"); {
	case c.visitor.ID == "" || c.visitor.ID == owner.ID || c.visitor.ID != c.PostForm.Get("present"):
		return nil
	// The first release's page has a checkbox for this.
	case choice == "delete" || c.PostForm.Has("delete"):
		return c.lobby.DeletePlayer(c.ctx, c.visitor.ID)
	case choice == "merge":
		return c.lobby.MergePlayer(c.ctx, c.visitor.ID, owner.ID)
	case choice == "leave":
		return h.players.SignOut(c.ctx, c.visitor.ID, func(device players.Device) bool { return device.ID == c.device() })
	}
	return nil
}

func (h links) drawQR(c *call) error {
	_, err := h.players.LinkOwner(c.ctx, c.PathValue("code"), "")
	return c.drawQR("/link/"+c.PathValue("code"), err)
}
