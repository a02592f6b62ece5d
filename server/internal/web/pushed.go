package web

import (
	"context"
	"strings"

	"github.com/a-h/templ"

	"github.com/acesup/acesup/server/internal/broadcast"
	"github.com/acesup/acesup/server/internal/bulletin"
	"github.com/acesup/acesup/server/internal/socket"
)

// pushedRoutes begins the pattern of each socket that keeps a page up to date.
const pushedRoutes = "GET /live/"

// pusher keeps open pages up to date over a WebSocket, so that they ask for nothing.
type pusher struct {
	board   *bulletin.Board
	sockets *socket.Server
}

// follow makes the call a follower of a topic. All followers share one draw, which must not depend on who is calling.
func (p pusher) follow(c *call, topic string, draw bulletin.Draw) error {
	if !isOwnOrigin(c) {
		return errForeignOrigin
	}
	if !isUpgrade(c) {
		return errNoUpgrade
	}
	p.sockets.AcceptReader(c.w, c.Request, func(ctx context.Context, outlet broadcast.Outlet) (func(), error) {
		ctx, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		return p.board.Follow(ctx, topic, draw, outlet)
	})
	return nil
}

// drawParts returns the markup for the insides of some of a page's elements, by their IDs.
func drawParts(ctx context.Context, parts map[string]templ.Component) (map[string]string, error) {
	drawn := map[string]string{}
	for id, part := range parts {
		var markup strings.Builder
		if err := part.Render(ctx, &markup); err != nil {
			return nil, err
		}
		drawn[id] = markup.String()
	}
	return drawn, nil
}
