package metrics

import (
	"context"
	"errors"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/acesup/acesup/server/internal/store"
)

// CountErrors returns the same store, with its failures counted.
func CountErrors(s store.Store) store.Store { return counted{s} }

type counted struct{ store.Store }

// count leaves out the errors that are answers, and calls whose caller went away.
func count(failures prometheus.Counter, err error) error {
	if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrConflict) && !errors.Is(err, context.Canceled) {
		failures.Inc()
	}
	return err
}

func read[T any](value T, err error) (T, error)  { return value, count(readErrors, err) }
func wrote[T any](value T, err error) (T, error) { return value, count(writeErrors, err) }

func (c counted) Restart(ctx context.Context, log string, head store.Stamp, data []byte) (store.Entry, error) {
	return wrote(c.Store.Restart(ctx, log, head, data))
}

func (c counted) Append(ctx context.Context, log string, data []byte) (store.Entry, error) {
	return wrote(c.Store.Append(ctx, log, data))
}

func (c counted) Read(ctx context.Context, log string, after store.Stamp) ([]store.Entry, error) {
	return read(c.Store.Read(ctx, log, after))
}

func (c counted) Drop(ctx context.Context, log string) error {
	return count(writeErrors, c.Store.Drop(ctx, log))
}

func (c counted) Get(ctx context.Context, key string) ([]byte, error) {
	return read(c.Store.Get(ctx, key))
}

func (c counted) GetMany(ctx context.Context, keys []string) ([][]byte, error) {
	return read(c.Store.GetMany(ctx, keys))
}

func (c counted) Take(ctx context.Context, key string) ([]byte, error) {
	return wrote(c.Store.Take(ctx, key))
}

func (c counted) Put(ctx context.Context, key string, value []byte) error {
	return count(writeErrors, c.Store.Put(ctx, key, value))
}

func (c counted) Claim(ctx context.Context, key string, value []byte) ([]byte, error) {
	return wrote(c.Store.Claim(ctx, key, value))
}

func (c counted) Delete(ctx context.Context, key string) error {
	return count(writeErrors, c.Store.Delete(ctx, key))
}

func (c counted) Rank(ctx context.Context, set, member string, score int64) error {
	return count(writeErrors, c.Store.Rank(ctx, set, member, score))
}

func (c counted) Unrank(ctx context.Context, set, member string) error {
	return count(writeErrors, c.Store.Unrank(ctx, set, member))
}

func (c counted) Range(ctx context.Context, set string, from int64, limit int) ([]store.Ranked, error) {
	return read(c.Store.Range(ctx, set, from, limit))
}

func (c counted) Score(ctx context.Context, set, member string) (int64, error) {
	return read(c.Store.Score(ctx, set, member))
}

func (c counted) CountBelow(ctx context.Context, set string, bounds ...int64) ([]int, error) {
	return read(c.Store.CountBelow(ctx, set, bounds...))
}
