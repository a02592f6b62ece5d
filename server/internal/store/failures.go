package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/acesup/acesup/server/internal/metrics"
)

// MarkFailures returns the same store, but with each failed call counted and marked as ErrFailed.
// That is how an outage is told apart from damaged data and from bugs.
func MarkFailures(s Store) Store { return marking{s} }

type marking struct{ Store }

// mark leaves alone the errors that are answers, and those of calls whose caller went away.
func mark(failures prometheus.Counter, err error) error {
	if err == nil || errors.Is(err, ErrNotFound) || errors.Is(err, ErrConflict) || errors.Is(err, context.Canceled) || IsUnreadable(err) {
		return err
	}
	failures.Inc()
	return fmt.Errorf("%w: %w", ErrFailed, err)
}

func read[T any](value T, err error) (T, error)  { return value, mark(metrics.ReadErrors, err) }
func wrote[T any](value T, err error) (T, error) { return value, mark(metrics.WriteErrors, err) }

func (m marking) Ping(ctx context.Context) error { return mark(metrics.ReadErrors, m.Store.Ping(ctx)) }

func (m marking) Restart(ctx context.Context, log string, head Stamp, data []byte) (Entry, error) {
	return wrote(m.Store.Restart(ctx, log, head, data))
}

func (m marking) Append(ctx context.Context, log string, data []byte) (Entry, error) {
	return wrote(m.Store.Append(ctx, log, data))
}

func (m marking) Read(ctx context.Context, log string, after Stamp) ([]Entry, error) {
	return read(m.Store.Read(ctx, log, after))
}

func (m marking) Drop(ctx context.Context, log string) error {
	return mark(metrics.WriteErrors, m.Store.Drop(ctx, log))
}

func (m marking) Get(ctx context.Context, key string) ([]byte, error) {
	return read(m.Store.Get(ctx, key))
}

func (m marking) GetMany(ctx context.Context, keys []string) ([][]byte, error) {
	return read(m.Store.GetMany(ctx, keys))
}

func (m marking) Put(ctx context.Context, key string, value []byte) error {
	return mark(metrics.WriteErrors, m.Store.Put(ctx, key, value))
}

func (m marking) Claim(ctx context.Context, key string, value []byte) ([]byte, error) {
	return wrote(m.Store.Claim(ctx, key, value))
}

func (m marking) Delete(ctx context.Context, key string) error {
	return mark(metrics.WriteErrors, m.Store.Delete(ctx, key))
}

func (m marking) Rank(ctx context.Context, set, member string, score int64) error {
	return mark(metrics.WriteErrors, m.Store.Rank(ctx, set, member, score))
}

func (m marking) Unrank(ctx context.Context, set, member string) error {
	return mark(metrics.WriteErrors, m.Store.Unrank(ctx, set, member))
}

func (m marking) Range(ctx context.Context, set string, from int64, limit int) ([]Ranked, error) {
	return read(m.Store.Range(ctx, set, from, limit))
}

func (m marking) Score(ctx context.Context, set, member string) (int64, error) {
	return read(m.Store.Score(ctx, set, member))
}

func (m marking) CountBelow(ctx context.Context, set string, bounds ...int64) ([]int, error) {
	return read(m.Store.CountBelow(ctx, set, bounds...))
}
