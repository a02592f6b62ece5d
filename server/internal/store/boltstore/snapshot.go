package boltstore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/acesup/acesup/server/internal/disk"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore/boltfile"
)

// Damaged means that a database cannot be trusted as a whole.
type Damaged struct {
	File, Cause string
}

func (d *Damaged) Error() string { return fmt.Sprintf("%s is damaged: %s", d.File, d.Cause) }

// Snapshot is a database at one moment. It implements store.Source without bbolt, so it can read
// what is left of a damaged one. It is not safe for concurrent use.
type Snapshot struct {
	path     string
	taken    time.Time
	file     *boltfile.File
	buckets  map[string]boltfile.Bucket
	isSealed bool
	// faults are those that belong to no one bucket.
	faults []error
	close  func() error
}

// OpenSnapshot reads the database of a folder that no server is using. It writes nothing.
func OpenSnapshot(folder string) (*Snapshot, error) {
	file, err := os.Open(File(folder))
	if err != nil {
		return nil, err
	}
	// This keeps writers out. If bbolt cannot even open the file, there are none.
	lock, err := openBolt(File(folder), true)
	if errors.Is(err, ErrLocked) {
		return nil, errors.Join(err, file.Close())
	}
	return readSnapshot(File(folder), file, func() error {
		if lock != nil {
			return errors.Join(lock.Close(), file.Close())
		}
		return file.Close()
	})
}

// WriteTo copies the database as it is at one moment, while writes go on. They cannot reuse
// pages until it returns, and may have to wait for it, so w must be quick.
func (s *Store) WriteTo(w io.Writer) (written int64, err error) {
	s.copying.Lock()
	defer s.copying.Unlock()
	err = s.db.View(func(tx *bolt.Tx) error {
		written, err = tx.WriteTo(w)
		return err
	})
	return written, err
}

// Snapshot copies the database to a scratch file in its folder, to be read at leisure.
func (s *Store) Snapshot() (*Snapshot, error) {
	return ReceiveSnapshot(s.folder, s.folder, s)
}

// ReceiveSnapshot keeps what WriteTo gives for a folder's store in a scratch file, until it is closed.
func ReceiveSnapshot(folder, scratchFolder string, from io.WriterTo) (*Snapshot, error) {
	scratch, err := disk.Scratch(scratchFolder)
	if err != nil {
		return nil, err
	}
	if _, err := from.WriteTo(scratch); err != nil {
		return nil, errors.Join(err, scratch.Close())
	}
	return readSnapshot(File(folder), scratch, scratch.Close)
}

func readSnapshot(path string, data *os.File, closeData func() error) (*Snapshot, error) {
	info, err := data.Stat()
	if err != nil {
		return nil, errors.Join(err, closeData())
	}
	file, err := boltfile.Open(data, info.Size())
	if err != nil {
		return nil, errors.Join(&Damaged{path, err.Error()}, closeData())
	}
	s := &Snapshot{path: path, taken: time.Now().UTC(), file: file, faults: file.Faults, close: closeData}
	s.findBuckets()
	s.readSeal()
	return s, nil
}

func (s *Snapshot) findBuckets() {
	s.buckets = map[string]boltfile.Bucket{}
	for entry, err := range s.file.Entries(s.file.Root, nil) {
		switch {
		case err != nil:
			s.faults = append(s.faults, err)
		case entry.Bucket == nil || !slices.ContainsFunc(allBuckets, func(name []byte) bool { return bytes.Equal(name, entry.Key) }):
			s.faults = append(s.faults, fmt.Errorf("%.60q is not one of its buckets", entry.Key))
		default:
			s.buckets[string(entry.Key)] = *entry.Bucket
		}
	}
}

func (s *Snapshot) readSeal() {
	bucket, found := s.buckets[string(sealBucket)]
	if !found {
		return
	}
	for entry, err := range s.file.Entries(bucket, nil) {
		if err == nil && len(entry.Value) > numberSize && bytes.Equal(entry.Value[numberSize:], checkOf(entry.Key, entry.Value[:numberSize])) {
			s.isSealed = uint64(readNumber(entry.Value)) == s.file.Commit
			return
		}
	}
	// Only a release that keeps checksums makes this bucket, so they are better believed than not.
	s.isSealed, s.faults = true, append(s.faults, errors.New("its seal cannot be read"))
}

func (s *Snapshot) damaged(item store.Item) error { return &Damaged{s.path, item.DescribeDamage()} }

// IsEmpty reports whether the store is sound and holds no record.
func (s *Snapshot) IsEmpty() bool {
	for _, err := range s.file.Entries(s.buckets[string(recordsBucket)], nil) {
		if err == nil {
			return false
		}
	}
	return s.findDamage(s.damaged) == nil
}

// Now implements store.Source. It returns when the snapshot was taken.
func (s *Snapshot) Now() time.Time { return s.taken }

// Get implements store.Source. A record that a damaged page hides is not found, and Walk tells of it.
func (s *Snapshot) Get(_ context.Context, name string) ([]byte, error) {
	key := []byte(name)
	find := func(bucket []byte) []byte {
		for entry, err := range s.file.Entries(s.buckets[string(bucket)], key) {
			if err == nil && bytes.Equal(entry.Key, key) {
				return entry.Value
			} else if err == nil {
				break
			}
		}
		return nil
	}
	switch value, check := find(recordsBucket), find(checksBucket); {
	case value == nil:
		return nil, store.ErrNotFound
	case s.isSealed && check != nil && !bytes.Equal(check, checkOf(key, value)):
		return damagedData(), nil
	default:
		return value, nil
	}
}

// Close releases the file.
func (s *Snapshot) Close() error { return s.close() }
