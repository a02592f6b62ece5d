package redisstore

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"github.com/acesup/acesup/server/internal/store"
)

// Get implements store.Records.
func (s *Store) Get(ctx context.Context, key string) ([]byte, error) {
	value, err := s.client.Get(ctx, recordPrefix+key).Bytes()
	return value, orElse(err, store.ErrNotFound)
}

// GetMany implements store.Records.
func (s *Store) GetMany(ctx context.Context, keys []string) ([][]byte, error) {
	pipe := s.client.Pipeline()
	replies := make([]*redis.StringCmd, len(keys))
	for i, key := range keys {
		replies[i] = pipe.Get(ctx, recordPrefix+key)
	}
	// Each reply carries its own error, and a missing record is none.
	_, _ = pipe.Exec(ctx)
	values := make([][]byte, len(keys))
	for i, reply := range replies {
		if value, err := reply.Bytes(); err == nil {
			values[i] = value
		} else if !errors.Is(err, redis.Nil) {
			return nil, err
		}
	}
	return values, nil
}

// Put implements store.Records.
func (s *Store) Put(ctx context.Context, key string, value []byte) error {
	return s.write(ctx, "set", recordPrefix+key, value).Err()
}

// Claim implements store.Records.
func (s *Store) Claim(ctx context.Context, key string, value []byte) ([]byte, error) {
	standing, err := s.write(ctx, "set", recordPrefix+key, value, "nx", "get").Text()
	if errors.Is(err, redis.Nil) {
		return value, nil
	}
	return []byte(standing), err
}

// Delete implements store.Records.
func (s *Store) Delete(ctx context.Context, key string) error {
	return s.write(ctx, "del", recordPrefix+key).Err()
}
