package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/acesup/acesup/server/internal/app"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/redisstore"
)

func explainRedis(err error) error {
	const otherwise = "or leave --redis out to use the embedded store"
	if errors.Is(err, redisstore.ErrTooOld) {
		return fmt.Errorf("cannot use Redis: %w\nUpgrade it, %s", err, otherwise)
	}
	return fmt.Errorf("cannot reach Redis: %w\nStart it or correct --redis, %s", err, otherwise)
}

// startApp checks a Redis first, so that a missing right stops the start and not the first game.
func startApp(ctx context.Context, s store.Store, options app.Options) (*app.App, error) {
	if shared, ok := s.(*redisstore.Store); ok {
		ctx, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		if err := shared.CheckForServing(ctx, slog.Default()); err != nil {
			return nil, err
		}
	}
	return app.Start(ctx, s, options)
}
