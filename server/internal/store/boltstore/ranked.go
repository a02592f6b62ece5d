package boltstore

import (
	"bytes"
	"context"

	bolt "go.etcd.io/bbolt"

	"github.com/acesup/acesup/server/internal/store"
)

// All ranked sets share two buckets: "scores" maps set and member to a score, and "order"
// has a key of set, score and member. A NUL ends the set's name.

func setPrefix(set string) []byte { return []byte(set + "\x00") }

func scoreKey(set, member string) []byte { return append(setPrefix(set), member...) }

func orderKey(set, member string, score int64) []byte {
	return append(appendNumber(setPrefix(set), score), member...)
}

// Rank implements store.RankedSets.
func (s *Store) Rank(ctx context.Context, set, member string, score int64) error {
	return s.update(ctx, func(tx *bolt.Tx) error {
		if err := unrank(tx, set, member); err != nil {
			return err
		}
		if err := tx.Bucket(scoresBucket).Put(scoreKey(set, member), appendNumber(nil, score)); err != nil {
			return err
		}
		if err := tally(tx, set, score, +1); err != nil {
			return err
		}
		return tx.Bucket(orderBucket).Put(orderKey(set, member, score), nil)
	})
}

// Unrank implements store.RankedSets.
func (s *Store) Unrank(ctx context.Context, set, member string) error {
	return s.update(ctx, func(tx *bolt.Tx) error { return unrank(tx, set, member) })
}

func unrank(tx *bolt.Tx, set, member string) error {
	scores := tx.Bucket(scoresBucket)
	stored := scores.Get(scoreKey(set, member))
	if stored == nil {
		return nil
	}
	score := readNumber(stored)
	if err := tx.Bucket(orderBucket).Delete(orderKey(set, member, score)); err != nil {
		return err
	}
	if err := tally(tx, set, score, -1); err != nil {
		return err
	}
	return scores.Delete(scoreKey(set, member))
}

// Range implements store.RankedSets.
func (s *Store) Range(ctx context.Context, set string, from int64, limit int) (members []store.Ranked, err error) {
	err = s.view(ctx, func(tx *bolt.Tx) error {
		cursor, prefix := tx.Bucket(orderBucket).Cursor(), setPrefix(set)
		key, _ := cursor.Seek(orderKey(set, "", from))
		for ; bytes.HasPrefix(key, prefix) && len(members) < limit; key, _ = cursor.Next() {
			rest := key[len(prefix):]
			members = append(members, store.Ranked{Member: string(rest[numberSize:]), Score: readNumber(rest)})
		}
		return nil
	})
	return members, err
}

// Score implements store.RankedSets.
func (s *Store) Score(ctx context.Context, set, member string) (score int64, err error) {
	err = s.view(ctx, func(tx *bolt.Tx) error {
		stored := tx.Bucket(scoresBucket).Get(scoreKey(set, member))
		if stored == nil {
			return store.ErrNotFound
		}
		score = readNumber(stored)
		return nil
	})
	return score, err
}
