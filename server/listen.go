package server

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"time"
)

func listen(ctx context.Context, addr, flag string, usualPort int) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	switch {
	case errors.Is(err, errAddressInUse):
		return nil, fmt.Errorf("%s is already in use: stop the program that has it, or choose another port with %s", addr, flag)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("%w\nThis user may not listen there. On Linux a port below 1024 needs acesup.service, or: "+
			"sudo setcap cap_net_bind_service=+ep $(command -v acesup)\nOr choose another port with %s", err, flag)
	case err != nil:
		return nil, fmt.Errorf("%w\nGive %s a host and port of this computer, such as 127.0.0.1:%d or :%[3]d", err, flag, usualPort)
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
		ErrorLog:       log.New(withoutHandshakes{}, "", 0),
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

// withoutHandshakes logs net/http's errors, but not the failed handshakes that scanners cause all day.
type withoutHandshakes struct{}

func (withoutHandshakes) Write(line []byte) (int, error) {
	if text := strings.TrimSpace(string(line)); !strings.Contains(text, "TLS handshake error") && !strings.Contains(text, "reading preface") {
		slog.Warn(text)
	}
	return len(line), nil
}
