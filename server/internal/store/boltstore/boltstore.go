// Package boltstore is the embedded store: one bbolt file, with pub/sub inside the process.
package boltstore

import (
	"context"
	"encoding/binary"
	"errors"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	bolt "go.etcd.io/bbolt"

	"github.com/acesup/acesup/server/internal/store"
)

var (
	logsBucket    = []byte("logs")
	recordsBucket = []byte("records")
	scoresBucket  = []byte("scores")
	orderBucket   = []byte("order")
	talliesBucket = []byte("tallies")
	checksBucket  = []byte("checks")
	sealBucket    = []byte("seal")

	// Older releases have only the buckets of data.
	dataBuckets = [][]byte{logsBucket, recordsBucket, scoresBucket, orderBucket, talliesBucket}
	allBuckets  = append([][]byte{checksBucket, sealBucket}, dataBuckets...)
)

// Store implements store.Store. Every write is synced to disk before it returns.
type Store struct {
	folder string
	lock   *flock.Flock
	isNew  bool
	shift  store.Shift
	fanout store.Fanout
	full   atomic.Pointer[fullDisk]
	// damagedHeads holds the last stamp of each log that Open found damaged.
	damagedHeads map[string]store.Stamp

	// Compact replaces db while it holds all three locks, so any one of them allows its use.
	db      *bolt.DB
	copying sync.Mutex
	writing sync.Mutex
	reading sync.RWMutex

	writes  chan *write
	closing chan struct{}
	stopped chan struct{}
}

// Open opens or creates the database in a folder, after reading all of it. If the file's structure
// or a ranked set is damaged, it changes nothing and returns a *Damaged. A damaged record or log is
// only logged, since it spoils nothing else.
func Open(folder string, shift store.Shift) (*Store, error) {
	lock, err := lockFolder(folder)
	if err != nil {
		return nil, err
	}
	s := &Store{
		folder:  folder,
		lock:    lock,
		isNew:   !Exists(folder),
		shift:   shift,
		writes:  make(chan *write),
		closing: make(chan struct{}),
		stopped: make(chan struct{}),
	}
	if err := s.openFile(); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	go s.writeUntilClosed()
	return s, nil
}

func (s *Store) openFile() error {
	if err := os.RemoveAll(draftFolder(s.folder)); err != nil {
		return err
	}
	if s.isNew {
		if err := create(s.folder); err != nil {
			return err
		}
	}
	damage, isSealed, err := check(s.folder)
	if err != nil {
		return err
	}
	if s.db, err = openBolt(File(s.folder), false); err != nil {
		return err
	}
	if isSealed {
		err = s.db.View(func(tx *bolt.Tx) error { s.noteDamage(tx, damage); return nil })
	} else {
		err = s.db.Update(addChecksums)
	}
	if err != nil {
		return errors.Join(err, s.db.Close())
	}
	return nil
}

// check returns the damage that is confined to single items, and fails on any other.
func check(folder string) (damage []store.Item, isSealed bool, err error) {
	snapshot, err := OpenSnapshot(folder)
	if err != nil {
		return nil, false, err
	}
	err = snapshot.findDamage(func(item store.Item) error {
		if !item.IsConfined() {
			return snapshot.damaged(item)
		}
		damage = append(damage, item)
		return nil
	})
	return damage, snapshot.isSealed, errors.Join(err, snapshot.Close())
}

func (s *Store) noteDamage(tx *bolt.Tx, damage []store.Item) {
	s.damagedHeads = map[string]store.Stamp{}
	for _, item := range damage {
		slog.Error("the store holds damaged data, which will not be served", "file", File(s.folder), "error", item.DescribeDamage())
		if item.Kind == store.Log {
			s.damagedHeads[item.Name] = headOf(findLog(tx, item.Name))
		}
	}
}

// Folder returns the folder that the store was opened in.
func (s *Store) Folder() string { return s.folder }

// IsNew reports whether Open created the store.
func (s *Store) IsNew() bool { return s.isNew }

// Now implements store.Store.
func (s *Store) Now() time.Time { return time.Now().Add(s.shift()).UTC() }

// Ping implements store.Store.
func (s *Store) Ping(ctx context.Context) error {
	if err := s.refuseIfFull(); err != nil {
		return err
	}
	return s.view(ctx, func(*bolt.Tx) error { return nil })
}

// view obeys the context, so that work which only reads can be interrupted too.
func (s *Store) view(ctx context.Context, read func(*bolt.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.reading.RLock()
	defer s.reading.RUnlock()
	return s.db.View(read)
}

// Close finishes the writes under way and releases the folder.
func (s *Store) Close() error {
	close(s.closing)
	<-s.stopped
	s.writing.Lock()
	defer s.writing.Unlock()
	return errors.Join(s.db.Close(), s.lock.Unlock())
}

// Numbers are big-endian so that keys sort in numeric order.
const numberSize = 8

func appendNumber[N ~int64](key []byte, number N) []byte {
	return binary.BigEndian.AppendUint64(key, uint64(number))
}

func readNumber(data []byte) int64 { return int64(binary.BigEndian.Uint64(data)) }
