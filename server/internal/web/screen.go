package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/views"
)

// screenPage is a room's big screen. It tells people how to join only if it was opened by the invite.
// The presenter's has controls, and any other gets the overlay's socket, which carries no cards.
func screenPage(c *call, codes live.Codes, state *room.Room) error {
	if !state.Mode.Rules().IsShared() {
		return c.redirect(watchPath(codes.Watch), nil)
	}
	view := views.ScreenView{Socket: overlaySocket(codes.Watch)}
	if codes.Invite != "" {
		short, err := c.shortCode(codes)
		if err != nil {
			return err
		}
		view.Invite, view.Code, view.Address = codes.Invite, cmp.Or(short, codes.Invite), c.addressToType("/")
		view.LocalOnly = c.site.isLocalOnly(c.Request)
		if state.IsPresentedBy(c.visitor.ID) {
			view.IsPresenter, view.Socket = true, socketPath(codes.Invite)
		}
	}
	return c.render(http.StatusOK, views.Screen(c.page("Big screen", "An Aces Up event, for a projector."), view))
}

// addressToType is a link without what a browser adds by itself.
func (c *call) addressToType(path string) string {
	_, address, _ := strings.Cut(c.link(path), "://")
	return address
}
