package boltstore

import (
	"encoding/binary"
	"errors"
	"hash/crc32"

	bolt "go.etcd.io/bbolt"
)

// bbolt has no checksums of its data, so the store keeps its own. They lie beside the data, which
// older releases can therefore still read, and they cost a move no further page.
//
//   - The "checks" bucket holds a checksum under the key of each record.
//   - A log's bucket has the sum of its entries' checksums as its sequence, and "logs" the sum of those.
//   - Ranked sets need none, since "scores", "order" and "tallies" must agree.
//   - The seal names the last transaction that kept all this up. If that is not the file's last,
//     a program that knows nothing of checksums has written since, and they are made afresh.

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	sealKey    = []byte("commit")
)

// checksum is odd, so that no multiple of it is zero and any wrong count changes a sum.
func checksum(parts ...[]byte) uint64 {
	var sum uint32
	for _, part := range parts {
		sum = crc32.Update(sum, castagnoli, part)
	}
	return uint64(sum)<<1 | 1
}

func checkOf(key, value []byte) []byte {
	return binary.BigEndian.AppendUint32(nil, uint32(checksum(key, value)>>1))
}

// damagedData is read in place of what fails its checksum. No decoder takes it, so the reader
// meets a store.Unreadable for that one key, as it would on any store.
func damagedData() []byte { return []byte("damaged") }

func addToLogSum(log *bolt.Bucket, change uint64) error {
	logs := log.Tx().Bucket(logsBucket)
	return errors.Join(log.SetSequence(log.Sequence()+change), logs.SetSequence(logs.Sequence()+change))
}

// seal must end every transaction that writes. Its number is followed by its own checksum.
func seal(tx *bolt.Tx) error {
	commit := appendNumber(nil, int64(tx.ID()))
	return tx.Bucket(sealBucket).Put(sealKey, append(commit, checkOf(sealKey, commit)...))
}

// addChecksums takes the file's contents as they are, and creates any bucket that it lacks.
func addChecksums(tx *bolt.Tx) error {
	if tx.Bucket(checksBucket) != nil {
		if err := tx.DeleteBucket(checksBucket); err != nil {
			return err
		}
	}
	for _, name := range allBuckets {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	r, logs := recordsOf(tx), tx.Bucket(logsBucket)
	var names [][]byte
	err := errors.Join(
		r.values.ForEach(func(key, value []byte) error { return r.checks.Put(key, checkOf(key, value)) }),
		logs.ForEachBucket(func(name []byte) error { names = append(names, name); return nil }),
		logs.SetSequence(0),
	)
	for _, name := range names {
		log, sum := logs.Bucket(name), uint64(0)
		err = errors.Join(err,
			log.ForEach(func(key, value []byte) error { sum += checksum(name, key, value); return nil }),
			log.SetSequence(0))
		err = errors.Join(err, addToLogSum(log, sum))
	}
	return errors.Join(err, seal(tx))
}
