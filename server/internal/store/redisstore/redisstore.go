// Package redisstore keeps state in Redis, so that several processes can serve the same rooms.
package redisstore

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/acesup/acesup/server/internal/store"
)

const (
	logPrefix    = "acesup:log:"
	recordPrefix = "acesup:record:"
	setPrefix    = "acesup:set:"
)

const clockInterval = 2 * time.Second

// go-redis prints each failed dial by default. The errors that matter come back from its calls.
func init() { redis.SetLogger(&logging.VoidLogger{}) }

// Store implements store.Store. Every command touches a single key.
type Store struct {
	client redis.UniversalClient
	shift  store.Shift
	// skew is how far Redis's clock is ahead of this machine's.
	skew atomic.Int64
	// pipelines holds a pipeline for each server that takes writes.
	pipelines sync.Map

	// serving is set by CheckForServing.
	serving atomic.Bool

	channels channels
	fanout   store.Fanout
	listener *listener

	stop    context.CancelFunc
	workers sync.WaitGroup
}

// Open connects to one Redis, to the master that Sentinels name, or to a cluster. The forms of
// its URL are in docs/redis.md. Errors never hold the password.
func Open(ctx context.Context, address string, shift store.Shift) (*Store, error) {
	client, link, err := connect(address)
	if err != nil {
		return nil, err
	}
	s := &Store{client: client, shift: shift, channels: channelsOf(client)}
	err = s.eachMaster(ctx, func(ctx context.Context, master *redis.Client) error { return checkKind(ctx, master, link.mode) })
	if err == nil {
		err = s.Ping(ctx)
	}
	if err != nil {
		return nil, errors.Join(link.explain(err), client.Close())
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.listener = newListener(s)
	s.workers.Go(func() { s.listener.run(ctx) })
	s.workers.Go(func() { s.keepClockSet(ctx) })
	return s, nil
}

// Now implements store.Store.
func (s *Store) Now() time.Time {
	return time.Now().Add(time.Duration(s.skew.Load()) + s.shift()).UTC()
}

// Ping implements store.Store. Every shard of a cluster must answer. It also sets Now by Redis's clock.
func (s *Store) Ping(ctx context.Context) error {
	return s.eachMaster(ctx, func(ctx context.Context, master *redis.Client) error {
		if err := s.readClock(ctx, master); err != nil || !s.serving.Load() {
			return err
		}
		// Rights are not replicated, so a failover can take away the channels, and only a move would show it.
		return master.Publish(ctx, s.channels.prefix+trialName, "").Err()
	})
}

func (s *Store) keepClockSet(ctx context.Context) {
	ticker := time.NewTicker(clockInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			_ = s.eachMaster(ctx, s.readClock)
		}
	}
}

func (s *Store) readClock(ctx context.Context, master *redis.Client) error {
	sent := time.Now()
	theirs, err := master.Time(ctx).Result()
	if err != nil {
		return err
	}
	// Redis read its clock at some point of the round trip. Only an estimate outside that span is wrong.
	earliest, latest := time.Until(theirs), theirs.Sub(sent)
	s.skew.Store(int64(min(max(time.Duration(s.skew.Load()), earliest), latest)))
	return nil
}

// Close implements store.Store.
func (s *Store) Close() error {
	s.stop()
	err := s.client.Close()
	s.workers.Wait()
	return err
}

// orElse turns Redis's nil reply into the given error.
func orElse(err, whenNil error) error {
	if errors.Is(err, redis.Nil) {
		return whenNil
	}
	return err
}
