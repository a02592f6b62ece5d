// Package server runs the Aces Up web app.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"syscall"
	"time"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/web"
)

const (
	shutdownTimeout = 3 * time.Second
)

// Config holds the settings of docs/configuration.md.
type Config struct {
	// Addr is where to listen, such as "127.0.0.1:8080".
	Addr string
	// Redis is a Redis URL. If it is empty the embedded store is used.
	Redis string
	// Data is the embedded store's folder. If it is empty, one in the user's data folder is used.
	Data string
	// BaseURL is the public URL. If it is empty it is taken from each request.
	BaseURL string
	// TrustedProxies are the addresses or CIDR ranges whose forwarding headers are believed.
	TrustedProxies []string
	// NoRateLimit lifts every limit by address and by player.
	NoRateLimit bool
	// KeepPractice is how long practice replays are kept. If it is zero they are kept for ever.
	KeepPractice time.Duration
	// MetricsAddr is where to serve Prometheus metrics. If it is empty they are not served.
	MetricsAddr string
}

// Serve runs the app until ctx ends. It writes the address to open to out once it is ready.
func Serve(ctx context.Context, config Config, out io.Writer) (err error) {
	options := app.DefaultOptions()
	options.KeepPractice = config.KeepPractice
	options.Limits = limit.New(!config.NoRateLimit)
	if options.Site, err = web.NewSite(config.BaseURL, config.TrustedProxies); err != nil {
		return err
	}
	listener, err := listen(ctx, config.Addr)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()

	s, storeName, err := openStore(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	node, err := app.Start(ctx, s, options)
	if err != nil {
		return fmt.Errorf("cannot use %s: %w", storeName, err)
	}
	defer node.Close()

	_, _ = io.WriteString(out, greeting(listener.Addr(), options.Site.BaseURL(), storeName))
	return serveHTTP(ctx, listener, node)
}

func listen(ctx context.Context, addr string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, fmt.Errorf("%s is already in use: stop the program that has it, or choose another port with --addr", addr)
	case err != nil:
		return nil, fmt.Errorf("%w\nGive --addr a host and port of this computer, such as 127.0.0.1:8080 or :8080", err)
	}
	return listener, nil
}

func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:        handler,
		ReadTimeout:    15 * time.Second,
		WriteTimeout:   30 * time.Second,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 32 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		return server.Close()
	}
	return nil
}
