// Package app wires the server's parts together on an open store.
package app

import (
	"context"
	"net/http"
	"time"

	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/archive"
	"github.com/acesup/acesup/server/internal/backup"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/metrics"
	"github.com/acesup/acesup/server/internal/players"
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

// Start begins the node's background work. The store stays the caller's to close, after the App.
func Start(ctx context.Context, s store.Store, options Options) (*App, error) {
	if err := store.CheckFormat(ctx, s); err != nil {
		return nil, err
	}
	if err := backup.CheckWhole(ctx, s); err != nil {
		return nil, err
	}
	s = store.MarkFailures(s)
	registry := players.New(s)
	games := archive.New(s, registry)
	pool := analysis.NewPool()
	deals := analysis.NewDeals(ctx, pool, options.DealsInReserve)
	node, err := cluster.Join(ctx, s, options.Timing)
	if err != nil {
		deals.Close()
		return nil, err
	}
	hub := live.NewHub(live.Services{Store: s, Node: node, Recorder: games, Analysis: pool, Deals: deals})
	if keep := options.KeepPractice; keep > 0 {
		node.EveryBeat("expire practice replays", func(ctx context.Context) error { return games.ExpireReplays(ctx, keep) })
	}
	hall := lobby.New(s, hub, deals)
	node.EveryBeat("deal the dailies", hall.DealAhead)
	a := &App{deals: deals, hub: hub, sockets: socket.NewServer(options.Limits, options.PingInterval)}
	a.Handler, err = web.New(web.Services{
		Site:     options.Site,
		Limits:   options.Limits,
		Store:    s,
		Players:  registry,
		Archive:  games,
		Node:     node,
		Hub:      hub,
		Lobby:    hall,
		Analysis: pool,
		Sockets:  a.sockets,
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
