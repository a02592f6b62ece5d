// Package app wires the server's parts together on an open store.
package app

import (
	"context"
	"net/http"
	"time"

	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/backup"
	"github.com/acesup/acesup/server/internal/bulletin"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/metrics"
	"github.com/acesup/acesup/server/internal/migrate"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/puzzles"
	"github.com/acesup/acesup/server/internal/ratings"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/showcase"
	"github.com/acesup/acesup/server/internal/socket"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/web"
)

// Options are what one node can vary.
type Options struct {
	Site           web.Site
	Limits         limit.Limits
	Timing         cluster.Timing
	PingInterval   time.Duration
	DealsInReserve int
	// KeepPractice is how long practice replays are kept. Zero is for ever.
	KeepPractice time.Duration
}

// DefaultOptions are those of production.
func DefaultOptions() Options {
	return Options{
		Limits:         limit.New(true),
		Timing:         cluster.DefaultTiming,
		PingInterval:   socket.DefaultPingInterval,
		DealsInReserve: analysis.DefaultReserve,
	}
}

// App is one running node.
type App struct {
	http.Handler
	deals   *analysis.Deals
	hub     *live.Hub
	sockets *socket.Server
}

// Start migrates the store if need be, and begins the node's background work. The store stays the
// caller's to close, after the App.
func Start(ctx context.Context, s store.Store, options Options) (*App, error) {
	if err := backup.CheckWhole(ctx, s); err != nil {
		return nil, err
	}
	if err := migrate.Run(ctx, s); err != nil {
		return nil, err
	}
	s = store.MarkFailures(s)
	node, err := cluster.Join(ctx, s, options.Timing)
	if err != nil {
		return nil, err
	}
	archive, pool := results.New(s), analysis.NewPool()
	archive.ChecksPace = options.Limits.ChecksPace
	book := ratings.New(s, archive, pool)
	a := &App{deals: analysis.NewDeals(ctx, pool, options.DealsInReserve), sockets: socket.NewServer(options.Limits, options.PingInterval)}
	a.hub = live.NewHub(live.Services{Store: s, Node: node, Recorder: archive, Groups: archive, Ratings: book, Analysis: pool, Deals: a.deals})
	rooms := lobby.New(s, a.hub, a.deals, archive)

	node.EveryBeat("deal the dailies", rooms.DealAhead)
	node.EveryBeat("close the sockets of signed-out devices", players.New(s).WatchSignOuts(a.sockets.Dismiss))
	board := bulletin.NewBoard()
	node.EveryBeat("update the open pages", board.Refresh)
	for _, reader := range archive.Readers {
		// A rebuild reads every game, so it is not held to the usual time limit.
		node.EveryBeat("read the feed for "+reader.Name, func(context.Context) error { return reader.Poll(node.Running) })
	}
	if keep := options.KeepPractice; keep > 0 {
		node.EveryBeat("expire practice replays", func(ctx context.Context) error { return archive.ExpireReplays(ctx, keep) })
	}
	a.Handler, err = web.New(web.Services{
		Site: options.Site, Limits: options.Limits, Store: s, Node: node, Players: players.New(s), Groups: groups.New(s),
		Archive: archive, Hub: a.hub, Lobby: rooms, Analysis: pool, Sockets: a.sockets,
		Ratings: book, Bulletin: board, Showcase: showcase.New(archive, pool, s.Now),
		Puzzles: puzzles.NewSetter(s, archive, pool),
	})
	if err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// Metrics returns the handler for Prometheus, which belongs on an address of its own.
func (a *App) Metrics() http.Handler { return metrics.Handler(a.hub.Census) }

// Close ends the node. The hub goes first, so that dropping the sockets costs no one their seat or role.
func (a *App) Close() {
	a.hub.Close()
	a.sockets.Close()
	a.deals.Close()
}
