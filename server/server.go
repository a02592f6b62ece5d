// Package server runs the Aces Up web app.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/limit"
	"github.com/acesup/acesup/server/internal/store"
)

// Requests under way get the first to finish, and the sockets and the store then get the second.
const (
	shutdownTimeout = 2500 * time.Millisecond
	closeTimeout    = 1500 * time.Millisecond
)

// Config holds the settings of docs/configuration.md.
type Config struct {
	// Addr is where to listen, such as "127.0.0.1:8080".
	Addr string
	// HTTPS, if it has a Domain, serves the app with a certificate of its own. Addr then redirects to it.
	HTTPS HTTPS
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
	// Progress, if set, gets a line every few seconds from a long export, import or restore.
	Progress io.Writer
}

// Serve runs the app until ctx ends, and then returns within five seconds. It writes the address
// to open to out once it is ready, and its logs to the default slog.Logger.
func Serve(ctx context.Context, config Config, out io.Writer) (err error) {
	options := app.DefaultOptions()
	options.Limits, options.KeepPractice = limit.New(!config.NoRateLimit), config.KeepPractice
	front, err := openFrontend(ctx, config)
	if err != nil {
		return err
	}
	defer front.close()
	options.Site = front.site
	var metricsListener net.Listener
	if config.MetricsAddr != "" {
		if metricsListener, err = listen(ctx, config.MetricsAddr, "--metrics-addr", 9090); err != nil {
			return err
		}
		defer func() { _ = metricsListener.Close() }()
	}

	if err := refuseIfLost(config); err != nil {
		return err
	}
	s, storeName, err := openStore(ctx, config)
	if err != nil {
		return err
	}
	options.Site.BackupDays = config.backupDays()
	node, err := startApp(ctx, s, options)
	if err != nil {
		return errors.Join(fmt.Errorf("cannot use %s: %w", storeName, err), s.Close())
	}

	servers, serving := errgroup.WithContext(ctx)
	startUpkeep(serving, servers, s)
	hello := front.greeting(storeName)
	if metricsListener != nil {
		servers.Go(func() error { return serveHTTP(serving, metricsListener, node.Metrics()) })
		hello += fmt.Sprintf("Metrics are at http://%s/metrics\n", metricsListener.Addr())
	}
	_, _ = io.WriteString(out, hello)
	front.serve(serving, servers, node, out)
	return errors.Join(servers.Wait(), closeInTime(node, s))
}

// closeInTime does not wait for a store that has gone silent. All that was acknowledged is already in it.
func closeInTime(node *app.App, s store.Store) error {
	closed := make(chan error, 1)
	go func() {
		node.Close()
		closed <- s.Close()
	}()
	select {
	case err := <-closed:
		slog.Info("stopped")
		return err
	case <-time.After(closeTimeout):
		slog.Warn("stopped without waiting for the store")
		return nil
	}
}
