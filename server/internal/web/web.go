// Package web is the HTTP surface: pages, the JSON API and the way in for sockets. Each area of the
// site has a handler type that holds only what it uses, and lists its own routes.
package web

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/bulletin"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/groups"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/preview"
	"github.com/acesup/acesup/server/internal/puzzles"
	"github.com/acesup/acesup/server/internal/ratings"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/showcase"
	"github.com/acesup/acesup/server/internal/socket"
	"github.com/acesup/acesup/server/internal/store"
)

const (
	maxBodyBytes   = 16 << 10
	requestTimeout = 5 * time.Second

	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// Services are what the routes work with.
type Services struct {
	Site     Site
	Limits   limit.Limits
	Store    store.Store
	Node     *cluster.Node
	Players  *players.Registry
	Groups   *groups.Registry
	Archive  *results.Archive
	Hub      *live.Hub
	Lobby    *lobby.Lobby
	Analysis *analysis.Pool
	Sockets  *socket.Server
	Bulletin *bulletin.Board
	Showcase *showcase.Showcase
	Ratings  *ratings.Book
	Puzzles  *puzzles.Setter
}

// route handles a call, or returns the error to show in place of its answer.
type route func(*call) error

// routes holds routes by their http.ServeMux patterns.
type routes map[string]route

func (s Services) routes() routes {
	all := routes{}
	own := ownResults{s.Archive, s.Analysis, s.Ratings, s.Store}
	rated := playerProgress{s.Archive, s.Ratings, s.Hub}
	front, push := home{s.Lobby, s.Hub, s.Archive, s.Store}, pusher{s.Bulletin, s.Sockets}
	group := groupPages{s.Groups, s.Lobby, s.Archive, s.Ratings, s.Store, push}
	for _, area := range []interface{ routes() routes }{
		front,
		events{front},
		rooms{s.Hub},
		watching{s.Hub, s.Archive, s.Showcase, push},
		liveDailies{s.Lobby, s.Archive, s.Store, push},
		sockets{s.Hub, s.Node, s.Archive, s.Sockets},
		dailies{s.Lobby, s.Archive, s.Store, own},
		group,
		groupSettings{group},
		groupAPI{group},
		practice{s.Lobby},
		games{s.Archive, s.Lobby, s.Analysis},
		stories{games{s.Archive, s.Lobby, s.Analysis}},
		cups{s.Archive, s.Hub},
		own,
		puzzling{s.Puzzles},
		previews{s.Hub, s.Lobby, s.Archive, preview.NewPainter()},
		rated,
		account{s.Archive, s.Lobby, rated, s.Puzzles},
		links{s.Players, s.Archive},
		signIns{},
		access{s.Sockets},
	} {
		maps.Copy(all, area.routes())
	}
	return all
}

// Routes returns the pattern of every route, so that a test can walk them all.
func Routes() []string { return slices.Sorted(maps.Keys(Services{}.routes())) }

// router holds what every call shares.
type router struct {
	site    Site
	limits  limit.Limits
	players *players.Registry
	groups  *groups.Registry
	lobby   *lobby.Lobby
	hub     *live.Hub
	assets  *assets
	origins *http.CrossOriginProtection
	mux     *http.ServeMux
}

// New returns the handler for the whole app.
func New(s Services) (http.Handler, error) {
	assets, err := loadAssets()
	if err != nil {
		return nil, fmt.Errorf("read the embedded assets: %w", err)
	}
	rt := &router{s.Site, s.Limits, s.Players, s.Groups, s.Lobby, s.Hub, assets, http.NewCrossOriginProtection(), http.NewServeMux()}
	if s.Site.origin != "" {
		err = rt.origins.AddTrustedOrigin(s.Site.origin)
	}
	rt.mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "ok") })
	rt.mux.HandleFunc("GET /readyz", s.ready)
	rt.mux.Handle("GET /static/{version}/{file...}", compressed(http.HandlerFunc(assets.serve)))
	rt.mux.Handle("/", rt.guarded(rt.noRoute))
	for pattern, handle := range s.routes() {
		rt.mux.Handle(pattern, rt.guarded(handle))
	}
	return rt, err
}

func (rt *router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	// A proxy may pass the sub-path on or strip it.
	switch base := rt.site.path; {
	case base != "" && r.URL.Path == base:
		http.Redirect(w, r, base+"/", http.StatusSeeOther)
	case base != "" && strings.HasPrefix(r.URL.Path, base+"/"):
		http.StripPrefix(base, rt.mux).ServeHTTP(w, r)
	default:
		rt.mux.ServeHTTP(w, r)
	}
}

// guarded applies the checks and limits that every page and API call shares.
func (rt *router) guarded(handle route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		// A room's address is its secret, so it must not travel to other sites.
		w.Header().Set("Referrer-Policy", "same-origin")
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
		c := &call{router: rt, Request: r, w: w, ctx: ctx}

		err := rt.rateOf(r).Take(rt.site.client(r))
		if rt.origins.Check(r) != nil {
			err = errForeignOrigin
		}
		if err == nil {
			err = handle(c)
		}
		if err != nil {
			c.fail(err)
		}
	}
}

// rateOf returns the limit that a request is counted against.
func (rt *router) rateOf(r *http.Request) *limit.Rate {
	switch {
	case strings.HasPrefix(r.Pattern, pushedRoutes):
		return rt.limits.Watchers
	case r.Pattern != socketRoute:
		return rt.limits.Requests
	case asksFor(r, "watch"):
		return rt.limits.Watchers
	}
	return rt.limits.Seats
}

func (s Services) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	err := s.Node.Outage()
	if err == nil {
		err = s.Store.Ping(ctx)
	}
	if err != nil {
		writeJSON(w, http.StatusServiceUnavailable, fault.Public(err))
		return
	}
	_, _ = fmt.Fprintln(w, "ok")
}

func (rt *router) noRoute(c *call) error {
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		if _, pattern := rt.mux.Handler(&http.Request{Method: method, URL: c.URL}); strings.HasPrefix(pattern, method) {
			c.w.Header().Set("Allow", method)
			return fault.New(fault.WrongMethod, "this address takes only %s requests", method)
		}
	}
	if tidy := path.Clean(c.URL.EscapedPath()); c.Method == http.MethodGet && tidy != c.URL.EscapedPath() {
		return c.redirect(strings.TrimSuffix(tidy+"?"+c.URL.RawQuery, "?"), nil)
	}
	// People who retype an invite leave out the /r/.
	if short, isShort := live.AsShortCode(c.URL.Path); isShort && c.Method == http.MethodGet {
		return c.enter(c.findEvent(short))
	}
	if codes, _, err := rt.hub.Find(c.ctx, c.URL.Path); err == nil && c.Method == http.MethodGet {
		return c.enter(codes, nil)
	}
	return fault.New(fault.NotFound, "there is nothing at this address")
}
