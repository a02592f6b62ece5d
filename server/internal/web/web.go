// Package web is the HTTP surface: pages, the JSON API and the way in for sockets.
package web

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/acesup/acesup/server/internal/analysis"
	"github.com/acesup/acesup/server/internal/archive"
	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/lobby"
	"github.com/acesup/acesup/server/internal/players"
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
	Players  *players.Registry
	Archive  *archive.Archive
	Node     *cluster.Node
	Hub      *live.Hub
	Lobby    *lobby.Lobby
	Analysis *analysis.Pool
	Sockets  *socket.Server
}

type handler struct {
	Services
	assets  *assets
	origins *http.CrossOriginProtection
	mux     *http.ServeMux
}

// New returns the handler for the whole app.
func New(services Services) (http.Handler, error) {
	assets, err := loadAssets()
	if err != nil {
		return nil, fmt.Errorf("read the embedded assets: %w", err)
	}
	h := &handler{Services: services, assets: assets, origins: http.NewCrossOriginProtection(), mux: http.NewServeMux()}
	if origin := h.Site.origin; origin != "" {
		if err := h.origins.AddTrustedOrigin(origin); err != nil {
			return nil, err
		}
	}
	h.mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "ok") })
	h.mux.HandleFunc("GET /readyz", h.ready)
	h.mux.Handle("GET /static/{version}/{file...}", gzhttp.GzipHandler(http.HandlerFunc(assets.serve)))
	for pattern, handle := range h.routes() {
		h.mux.HandleFunc(pattern, h.guarded(handle))
	}
	return h, nil
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")

	// A proxy may pass the sub-path on or strip it.
	base := h.Site.path
	switch {
	case base != "" && r.URL.Path == base:
		h.redirect(w, r, "/")
	case base != "" && strings.HasPrefix(r.URL.Path, base+"/"):
		http.StripPrefix(base, h.mux).ServeHTTP(w, r)
	default:
		h.mux.ServeHTTP(w, r)
	}
}

// guarded applies the checks and limits that every page and API call shares.
func (h *handler) guarded(handle route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		// A room's address is its secret, so it must not travel to other sites.
		w.Header().Set("Referrer-Policy", "same-origin")
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		r = r.WithContext(ctx)
		r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)

		err := h.Limits.Requests.Take(h.Site.client(r))
		if h.origins.Check(r) != nil {
			err = errForeignOrigin
		}
		if err == nil {
			err = handle(w, r)
		}
		if err != nil {
			h.fail(w, r, err)
		}
	}
}

func (h *handler) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	err := h.Node.Outage()
	if err == nil {
		err = h.Store.Ping(ctx)
	}
	if err != nil {
		writeFault(w, fault.Public(err))
		return
	}
	_, _ = fmt.Fprintln(w, "ok")
}

func (h *handler) noRoute(w http.ResponseWriter, r *http.Request) error {
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		if _, pattern := h.mux.Handler(&http.Request{Method: method, URL: r.URL}); strings.HasPrefix(pattern, method) {
			w.Header().Set("Allow", method)
			return fault.New(fault.WrongMethod, "this address takes only %s requests", method)
		}
	}
	if tidy := path.Clean(r.URL.EscapedPath()); r.Method == http.MethodGet && tidy != r.URL.EscapedPath() {
		h.redirect(w, r, strings.TrimSuffix(tidy+"?"+r.URL.RawQuery, "?"))
		return nil
	}
	return fault.New(fault.NotFound, "there is nothing at this address")
}

// redirect sends the browser to one of the app's own paths.
func (h *handler) redirect(w http.ResponseWriter, r *http.Request, to string) {
	http.Redirect(w, r, h.Site.path+to, http.StatusSeeOther)
}
