// Package boltstore is the embedded store: one bbolt file, with pub/sub inside the process.
package boltstore

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/acesup/acesup/server/internal/store"
)

const (
	fileName = "acesup.db"
	lockWait = time.Second
)

// ErrLocked means that another process has the folder's database open.
var ErrLocked = errors.New("the data folder is in use")

var (
	logsBucket    = []byte("logs")
	recordsBucket = []byte("records")
	scoresBucket  = []byte("scores")
	orderBucket   = []byte("order")
	talliesBucket = []byte("tallies")
)

// Store implements store.Store. Every write is synced to disk before it returns.
type Store struct {
	db     *bolt.DB
	shift  store.Shift
	fanout store.Fanout
	full   atomic.Pointer[fullDisk]

	writes  chan *write
	closing chan struct{}
	stopped chan struct{}
}

// Exists reports whether a folder may hold a database. If it cannot tell, Open says why.
func Exists(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, fileName))
	return !errors.Is(err, os.ErrNotExist)
}

// Open opens or creates the database in a folder.
func Open(folder string, shift store.Shift) (*Store, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	db, err := bolt.Open(filepath.Join(folder, fileName), 0o600, &bolt.Options{
		Timeout: lockWait,
		// The free list is rebuilt on opening, which saves writing it with every move.
		NoFreelistSync: true,
		FreelistType:   bolt.FreelistMapType,
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrLocked
	} else if err != nil {
		return nil, err
	}
	if err := createBuckets(db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s := &Store{
		db:      db,
		shift:   shift,
		writes:  make(chan *write),
		closing: make(chan struct{}),
		stopped: make(chan struct{}),
	}
	go s.writeUntilClosed()
	return s, nil
}

// createBuckets writes only if one is missing, so that a store on a full disk can still be exported.
func createBuckets(db *bolt.DB) error {
	tx, err := db.Begin(true)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	created := false
	for _, name := range [][]byte{logsBucket, recordsBucket, scoresBucket, orderBucket, talliesBucket} {
		created = created || tx.Bucket(name) == nil
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return fmt.Errorf("create bucket %s: %w", name, err)
		}
	}
	if !created {
		return nil
	}
	return tx.Commit()
}

// Now implements store.Store.
func (s *Store) Now() time.Time { return time.Now().Add(s.shift()).UTC() }

// Ping implements store.Store.
func (s *Store) Ping(context.Context) error {
	if err := s.refuseIfFull(); err != nil {
		return err
	}
	return s.db.View(func(*bolt.Tx) error { return nil })
}

// Close finishes the writes under way and releases the folder.
func (s *Store) Close() error {
	close(s.closing)
	<-s.stopped
	return s.db.Close()
}

// Numbers are big-endian so that keys sort in numeric order.
const numberSize = 8

func appendNumber[N ~int64](key []byte, number N) []byte {
	return binary.BigEndian.AppendUint64(key, uint64(number))
}

func readNumber(data []byte) int64 { return int64(binary.BigEndian.Uint64(data)) }
