package boltstore

import (
	"bytes"
	"context"

	bolt "go.etcd.io/bbolt"

	"github.com/acesup/acesup/server/internal/store"
)

var nameBuckets = map[store.Kind][]byte{store.Log: logsBucket, store.Record: recordsBucket, store.RankedSet: scoresBucket}

// Names implements store.Catalog.
func (s *Store) Names(ctx context.Context, kind store.Kind) (names []string, err error) {
	err = s.view(ctx, func(tx *bolt.Tx) error {
		return tx.Bucket(nameBuckets[kind]).ForEach(func(key, _ []byte) error {
			// A set has a key for each member.
			name, _, _ := bytes.Cut(key, []byte{0})
			if len(names) == 0 || names[len(names)-1] != string(name) {
				names = append(names, string(name))
			}
			return nil
		})
	})
	return names, err
}

// Restore implements store.Catalog.
func (s *Store) Restore(ctx context.Context, log string, entries []store.Entry) error {
	return s.update(ctx, func(tx *bolt.Tx) error {
		if findLog(tx, log) != nil {
			return store.ErrConflict
		}
		bucket, err := tx.Bucket(logsBucket).CreateBucket([]byte(log))
		for _, entry := range entries {
			if err == nil {
				err = writeEntry(bucket, log, entry)
			}
		}
		return err
	})
}
