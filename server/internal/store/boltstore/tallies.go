package boltstore

import (
	"bytes"
	"context"

	bolt "go.etcd.io/bbolt"
)

// bbolt cannot count keys without visiting them. So for each leading run of a score's bytes,
// the "tallies" bucket holds how many members' scores begin with it. Counting below a bound
// then adds at most 255 tallies for each byte, however large the set.

// The first byte of every score is zero.
const shortestRun = 2

func tallyKey(set string, score int64, length int) []byte {
	return append(append(setPrefix(set), byte(length)), appendNumber(nil, score)[:length]...)
}

func tally(tx *bolt.Tx, set string, score, change int64) (err error) {
	tallies := tx.Bucket(talliesBucket)
	for length := shortestRun; length <= numberSize && err == nil; length++ {
		key, count := tallyKey(set, score, length), change
		if stored := tallies.Get(key); stored != nil {
			count += readNumber(stored)
		}
		if count == 0 {
			err = tallies.Delete(key)
		} else {
			err = tallies.Put(key, appendNumber(nil, count))
		}
	}
	return err
}

// CountBelow implements store.RankedSets.
func (s *Store) CountBelow(ctx context.Context, set string, bounds ...int64) ([]int, error) {
	counts := make([]int, len(bounds))
	return counts, s.view(ctx, func(tx *bolt.Tx) error {
		cursor := tx.Bucket(talliesBucket).Cursor()
		for i, bound := range bounds {
			for length := shortestRun; length <= numberSize; length++ {
				end := tallyKey(set, bound, length)
				key, value := cursor.Seek(end[:len(end)-1])
				for ; key != nil && bytes.Compare(key, end) < 0; key, value = cursor.Next() {
					counts[i] += int(readNumber(value))
				}
			}
		}
		return nil
	})
}
