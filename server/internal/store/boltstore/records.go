package boltstore

import (
	"bytes"
	"context"
	"errors"

	bolt "go.etcd.io/bbolt"

	"github.com/acesup/acesup/server/internal/store"
)

// records keeps each value together with its checksum.
type records struct{ values, checks *bolt.Bucket }

func recordsOf(tx *bolt.Tx) records {
	return records{tx.Bucket(recordsBucket), tx.Bucket(checksBucket)}
}

// get returns nil for a record that does not exist.
func (r records) get(name string) []byte {
	key := []byte(name)
	value, check := r.values.Get(key), r.checks.Get(key)
	if value == nil && check == nil {
		return nil
	}
	if !bytes.Equal(check, checkOf(key, value)) {
		return damagedData()
	}
	return bytes.Clone(value)
}

func (r records) put(name string, value []byte) error {
	key := []byte(name)
	return errors.Join(r.values.Put(key, value), r.checks.Put(key, checkOf(key, value)))
}

func (r records) delete(name string) error {
	return errors.Join(r.values.Delete([]byte(name)), r.checks.Delete([]byte(name)))
}

// Get implements store.Records.
func (s *Store) Get(ctx context.Context, key string) (value []byte, err error) {
	err = s.view(ctx, func(tx *bolt.Tx) error {
		value = recordsOf(tx).get(key)
		if value == nil {
			return store.ErrNotFound
		}
		return nil
	})
	return value, err
}

// GetMany implements store.Records.
func (s *Store) GetMany(ctx context.Context, keys []string) ([][]byte, error) {
	values := make([][]byte, len(keys))
	return values, s.view(ctx, func(tx *bolt.Tx) error {
		records := recordsOf(tx)
		for i, key := range keys {
			values[i] = records.get(key)
		}
		return nil
	})
}

// Put implements store.Records.
func (s *Store) Put(ctx context.Context, key string, value []byte) error {
	return s.update(ctx, func(tx *bolt.Tx) error { return recordsOf(tx).put(key, value) })
}

// Claim implements store.Records.
func (s *Store) Claim(ctx context.Context, key string, value []byte) ([]byte, error) {
	err := s.update(ctx, func(tx *bolt.Tx) error {
		records := recordsOf(tx)
		if standing := records.get(key); standing != nil {
			value = standing
			return nil
		}
		return records.put(key, value)
	})
	return value, err
}

// Delete implements store.Records.
func (s *Store) Delete(ctx context.Context, key string) error {
	return s.update(ctx, func(tx *bolt.Tx) error { return recordsOf(tx).delete(key) })
}
