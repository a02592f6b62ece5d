package boltstore

import (
	"bytes"
	"context"

	bolt "go.etcd.io/bbolt"

	"github.com/acesup/acesup/server/internal/store"
)

// Each log is a bucket whose keys are stamps and whose values are the previous stamp, then the data.

func findLog(tx *bolt.Tx, log string) *bolt.Bucket { return tx.Bucket(logsBucket).Bucket([]byte(log)) }

func headOf(bucket *bolt.Bucket) store.Stamp {
	if bucket == nil {
		return 0
	}
	key, _ := bucket.Cursor().Last()
	return store.Stamp(readNumber(key))
}

func dropLog(tx *bolt.Tx, log string) error {
	bucket := findLog(tx, log)
	if bucket == nil {
		return nil
	}
	if err := addToLogSum(bucket, -bucket.Sequence()); err != nil {
		return err
	}
	return tx.Bucket(logsBucket).DeleteBucket([]byte(log))
}

// Restart implements store.Logs.
func (s *Store) Restart(ctx context.Context, log string, head store.Stamp, data []byte) (entry store.Entry, err error) {
	err = s.update(ctx, func(tx *bolt.Tx) error {
		if headOf(findLog(tx, log)) != head {
			return store.ErrConflict
		}
		if err := dropLog(tx, log); err != nil {
			return err
		}
		bucket, err := tx.Bucket(logsBucket).CreateBucket([]byte(log))
		if err != nil {
			return err
		}
		entry, err = s.putEntry(bucket, log, head, data)
		return err
	})
	return entry, err
}

// Append implements store.Logs.
func (s *Store) Append(ctx context.Context, log string, data []byte) (entry store.Entry, err error) {
	err = s.update(ctx, func(tx *bolt.Tx) (err error) {
		bucket := findLog(tx, log)
		if bucket == nil {
			return store.ErrNotFound
		}
		entry, err = s.putEntry(bucket, log, headOf(bucket), data)
		return err
	})
	return entry, err
}

func (s *Store) putEntry(bucket *bolt.Bucket, log string, prev store.Stamp, data []byte) (store.Entry, error) {
	entry := store.Entry{Stamp: max(store.Stamp(s.Now().UnixMicro()), prev+1), Prev: prev, Data: data}
	bucket.Tx().OnCommit(func() { s.fanout.Deliver(log, entry) })
	return entry, writeEntry(bucket, log, entry)
}

func writeEntry(bucket *bolt.Bucket, log string, entry store.Entry) error {
	// Keys only ever grow, so pages can be filled completely.
	bucket.FillPercent = 1
	key, value := appendNumber(nil, entry.Stamp), append(appendNumber(nil, entry.Prev), entry.Data...)
	if err := bucket.Put(key, value); err != nil {
		return err
	}
	return addToLogSum(bucket, checksum([]byte(log), key, value))
}

func readEntry(key, value []byte) store.Entry {
	return store.Entry{Stamp: store.Stamp(readNumber(key)), Prev: store.Stamp(readNumber(value)), Data: bytes.Clone(value[numberSize:])}
}

// Read implements store.Logs.
func (s *Store) Read(ctx context.Context, log string, after store.Stamp) (entries []store.Entry, err error) {
	err = s.view(ctx, func(tx *bolt.Tx) error {
		bucket := findLog(tx, log)
		if bucket == nil {
			return store.ErrNotFound
		}
		cursor, wanted := bucket.Cursor(), appendNumber(nil, after)
		if found, _ := cursor.Seek(wanted); !bytes.Equal(found, wanted) {
			entries = s.readWholeLog(bucket, log)
			return nil
		}
		for key, value := cursor.Next(); key != nil; key, value = cursor.Next() {
			entries = append(entries, readEntry(key, value))
		}
		return nil
	})
	return entries, err
}

// readWholeLog cannot tell which entry spoils a log's sum, so then it gives the data of none, but for
// those appended since Open found the damage. Otherwise one bad entry would stop the feed for good.
func (s *Store) readWholeLog(bucket *bolt.Bucket, log string) (entries []store.Entry) {
	name, sum, cursor := []byte(log), uint64(0), bucket.Cursor()
	for key, value := cursor.First(); key != nil; key, value = cursor.Next() {
		entries = append(entries, readEntry(key, value))
		sum += checksum(name, key, value)
	}
	if sum != bucket.Sequence() {
		head, wasFound := s.damagedHeads[log]
		for i, entry := range entries {
			entries[i].Data = damagedData()
			if wasFound && entry.Stamp == head {
				break
			}
		}
	}
	return entries
}

// Subscribe implements store.Logs.
func (s *Store) Subscribe(log string) (<-chan store.Entry, func()) {
	subscriber := s.fanout.Add(log)
	s.fanout.Deliver(log, store.Entry{})
	return subscriber, func() { s.fanout.Remove(log, subscriber) }
}

// Drop implements store.Logs.
func (s *Store) Drop(ctx context.Context, log string) error {
	return s.update(ctx, func(tx *bolt.Tx) error { return dropLog(tx, log) })
}
