package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/rooms"
)

var errNoUpgrade = fault.New(fault.UpgradeRequired,
	"the WebSocket did not get through: a proxy in front of this server must pass on the Upgrade and Connection headers")

func (h *handler) openSocket(w http.ResponseWriter, r *http.Request) error {
	if !h.isOwnOrigin(r) {
		return errForeignOrigin
	}
	if err := h.Hub.Outage(); err != nil {
		return err
	}
	watching, _ := strconv.ParseBool(r.URL.Query().Get("watch"))
	overlay, _ := strconv.ParseBool(r.URL.Query().Get("overlay"))
	player, err := h.visitor(r)
	if err != nil {
		return err
	}
	// A browser cannot read a failed upgrade, so a missing room is reported on the socket.
	codes, err := h.Hub.Resolve(r.Context(), r.PathValue("code"))
	missing := errors.Is(err, rooms.ErrNoRoom)
	switch {
	case err != nil && !missing:
		return err
	case player.ID == "" && !watching && !missing:
		return players.ErrUnknown
	case r.Header.Get("Upgrade") == "" || !strings.Contains(strings.ToLower(r.Header.Get("Connection")), "upgrade"):
		return errNoUpgrade
	}
	h.Sockets.Accept(w, r, player.ID, watching, func(ctx context.Context, outlet rooms.Outlet) (*rooms.Viewer, error) {
		switch {
		case missing:
			return nil, rooms.ErrNoRoom
		case watching:
			return h.Hub.Watch(ctx, codes, h.spectator(player, overlay), outlet)
		}
		return h.Hub.Sit(ctx, codes, player, outlet)
	})
	return nil
}

func (h *handler) spectator(player players.Player, overlay bool) rooms.Spectator {
	maySeeDaily := func(ctx context.Context, day race.Day, level engine.Level) (bool, error) {
		h.Hub.Settle(ctx)
		return h.Archive.MaySeeDaily(ctx, player.ID, day, level)
	}
	return rooms.Spectator{Player: player, Overlay: overlay, MaySeeDaily: maySeeDaily}
}

// isOwnOrigin keeps other sites from opening a socket with a player's cookie. Programs send no origin.
func (h *handler) isOwnOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || strings.EqualFold(origin, h.Site.originOf(r)) {
		return true
	}
	parsed, err := url.Parse(origin)
	return err == nil && strings.EqualFold(parsed.Host, r.Host)
}
