package web

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/replica"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/socket"
)

const socketRoute = "GET /api/v1/rooms/{code}/ws"

var errNoUpgrade = fault.New(fault.UpgradeRequired,
	"the WebSocket did not get through: a proxy in front of this server must pass on the Upgrade and Connection headers")

// sockets is the way into a room for a WebSocket.
type sockets struct {
	hub     *live.Hub
	node    *cluster.Node
	archive *results.Archive
	server  *socket.Server
}

func (h sockets) routes() routes { return routes{socketRoute: h.admit} }

// admit refuses what it can before it asks the store, which may be silent.
func (h sockets) admit(c *call) error {
	if !isOwnOrigin(c) {
		return errForeignOrigin
	}
	if err := h.node.Outage(); err != nil {
		return err
	}
	return identified(h.open)(c)
}

func (h sockets) open(c *call) error {
	watching, overlay := asksFor(c.Request, "watch"), asksFor(c.Request, "overlay")
	// A browser cannot read a failed upgrade, so a room that is gone is reported on the socket.
	codes, gone := h.hub.Resolve(c.ctx, c.PathValue("code"))
	switch {
	case gone != nil && !replica.IsGone(gone):
		return gone
	case c.visitor.ID == "" && !watching && gone == nil:
		return players.ErrUnknown
	case !isUpgrade(c):
		return errNoUpgrade
	}
	client := socket.Client{Player: c.visitor.ID, Device: c.device(), Watching: watching, Compact: asksFor(c.Request, "compact")}
	h.server.Accept(c.w, c.Request, client, func(ctx context.Context, outlet broadcast.Outlet) (*live.Viewer, error) {
		switch {
		case gone != nil:
			return nil, gone
		case watching:
			return h.hub.Watch(ctx, codes, live.Spectator{Player: c.visitor.ID, Overlay: overlay, MaySeeDaily: h.archive.MaySeeDaily}, outlet)
		}
		return h.hub.Sit(ctx, codes, c.visitor, outlet)
	})
	return nil
}

func isUpgrade(c *call) bool {
	return c.Header.Get("Upgrade") != "" && strings.Contains(strings.ToLower(c.Header.Get("Connection")), "upgrade")
}

func asksFor(r *http.Request, option string) bool {
	asked, _ := strconv.ParseBool(r.URL.Query().Get(option))
	return asked
}

// isOwnOrigin keeps other sites from opening a socket with a player's cookie. Programs send no origin.
func isOwnOrigin(c *call) bool {
	origin := c.Header.Get("Origin")
	if origin == "" || strings.EqualFold(origin, c.site.originOf(c.Request)) {
		return true
	}
	parsed, err := url.Parse(origin)
	return err == nil && strings.EqualFold(parsed.Host, c.Host)
}
