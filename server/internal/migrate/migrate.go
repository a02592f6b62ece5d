// Package migrate brings a store of an older format up to the present one.
package migrate

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/store"
)

var errOlderNodes = errors.New("it is in an older format, and an older server is still using it: " +
	"stop every server, then start the new ones")

// Run marks a new store, migrates an older one, and refuses a newer one. If it is cut short, the
// next Run finishes the work, and older programs refuse the store meanwhile. Nodes may run it at once.
func Run(ctx context.Context, s store.Store) error {
	format, state, err := store.ReadMark(ctx, s)
	if err != nil || format == store.Format && state == store.Ready {
		return err
	}
	if format > 0 && format < store.Format {
		served, err := cluster.IsServed(ctx, s)
		// While that was found out, another new node may have migrated the store and begun to serve it.
		if now, _, markErr := store.ReadMark(ctx, s); err != nil || markErr != nil || served && now == format {
			return cmp.Or(err, markErr, errOlderNodes)
		}
		slog.Info("migrating the store", "from", format, "to", store.Format)
	}
	if err := store.WriteMark(ctx, s, store.Migrating); err != nil {
		return err
	}
	if err := results.New(s).Migrate(ctx); err != nil {
		return err
	}
	logs, err := s.Names(ctx, store.Log)
	for _, log := range logs {
		if err == nil {
			err = live.Revive(ctx, s, log)
		}
	}
	if err != nil {
		return err
	}
	return store.WriteMark(ctx, s, store.Ready)
}
