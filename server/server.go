// Package server runs the Aces Up web app.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"syscall"
	"time"

	"github.com/adrg/xdg"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
	"github.com/acesup/acesup/server/internal/store/redisstore"
	"github.com/acesup/acesup/server/internal/web"
)

const (
	connectTimeout  = 5 * time.Second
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
}

// Serve runs the app until ctx ends. It writes the address to open to out once it is ready.
func Serve(ctx context.Context, config Config, out io.Writer) (err error) {
	options := app.DefaultOptions()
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

func openStore(ctx context.Context, config Config) (s store.Store, name string, err error) {
	if config.Redis != "" {
		ctx, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		if s, err = redisstore.Open(ctx, config.Redis, store.RealTime); err != nil {
			return nil, "", fmt.Errorf("cannot reach Redis: %w\n"+
				"Start it or correct --redis, or leave --redis out to use the embedded store", err)
		}
		return s, "Redis", nil
	}
	folder := cmp.Or(config.Data, filepath.Join(xdg.DataHome, "acesup"))
	s, err = boltstore.Open(folder, store.RealTime)
	switch {
	case errors.Is(err, boltstore.ErrLocked):
		return nil, "", fmt.Errorf("the data folder %s is locked by another acesup: "+
			"stop that one, choose another folder with --data, or share games with --redis", folder)
	case err != nil:
		return nil, "", fmt.Errorf("cannot open the data folder %s: %w\nChoose another with --data", folder, err)
	}
	return s, folder, nil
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
