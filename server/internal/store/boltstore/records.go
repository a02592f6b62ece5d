package boltstore

import (
	"bytes"
	"context"

	bolt "go.etcd.io/bbolt"

	"github.com/acesup/acesup/server/internal/store"
)

// Get implements store.Records.
func (s *Store) Get(_ context.Context, key string) (value []byte, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		value = bytes.Clone(tx.Bucket(recordsBucket).Get([]byte(key)))
		if value == nil {
			return store.ErrNotFound
		}
		return nil
	})
	return value, err
}

// GetMany implements store.Records.
func (s *Store) GetMany(_ context.Context, keys []string) ([][]byte, error) {
	values := make([][]byte, len(keys))
	return values, s.db.View(func(tx *bolt.Tx) error {
		records := tx.Bucket(recordsBucket)
		for i, key := range keys {
			values[i] = bytes.Clone(records.Get([]byte(key)))
		}
		return nil
	})
}

// Put implements store.Records.
func (s *Store) Put(ctx context.Context, key string, value []byte) error {
	return s.update(ctx, func(tx *bolt.Tx) error { return tx.Bucket(recordsBucket).Put([]byte(key), value) })
}

// Claim implements store.Records.
func (s *Store) Claim(ctx context.Context, key string, value []byte) ([]byte, error) {
	err := s.update(ctx, func(tx *bolt.Tx) error {
		records := tx.Bucket(recordsBucket)
		if standing := records.Get([]byte(key)); standing != nil {
			value = bytes.Clone(standing)
			return nil
		}
		return records.Put([]byte(key), value)
	})
	return value, err
}

// Delete implements store.Records.
func (s *Store) Delete(ctx context.Context, key string) error {
	return s.update(ctx, func(tx *bolt.Tx) error { return tx.Bucket(recordsBucket).Delete([]byte(key)) })
}
