package boltstore

import (
	"cmp"
	"context"
	"errors"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/acesup/acesup/server/internal/store"
)

const maxBatch = 1024

type write struct {
	// change may return store.ErrNotFound or store.ErrConflict only before it has changed anything.
	change func(*bolt.Tx) error
	result error
	done   chan struct{}
}

// update runs change in a transaction and returns once that is on disk.
// The context is obeyed only while the write waits its turn.
func (s *Store) update(ctx context.Context, change func(*bolt.Tx) error) error {
	if err := cmp.Or(ctx.Err(), s.refuseIfFull()); err != nil {
		return err
	}
	queued := &write{change: change, done: make(chan struct{})}
	select {
	case s.writes <- queued:
		<-queued.done
		return queued.result
	case <-s.closing:
		return bolterrors.ErrDatabaseNotOpen
	case <-ctx.Done():
		return ctx.Err()
	}
}

// writeUntilClosed commits all waiting writes together. A lone write goes at once,
// where bbolt's own Batch would hold it for 10 ms.
func (s *Store) writeUntilClosed() {
	defer close(s.stopped)
	for {
		select {
		case first := <-s.writes:
			s.commit(s.gather(first))
		case <-s.closing:
			return
		}
	}
}

func (s *Store) gather(first *write) []*write {
	batch := []*write{first}
	for len(batch) < maxBatch {
		select {
		case next := <-s.writes:
			batch = append(batch, next)
		default:
			return batch
		}
	}
	return batch
}

func (s *Store) commit(batch []*write) {
	s.writing.Lock()
	defer s.writing.Unlock()
	err := s.db.Update(func(tx *bolt.Tx) error {
		for _, w := range batch {
			w.result = w.change(tx)
			if w.result != nil && !errors.Is(w.result, store.ErrNotFound) && !errors.Is(w.result, store.ErrConflict) {
				return w.result
			}
		}
		return seal(tx)
	})
	err = s.noteFull(err)
	for _, w := range batch {
		if err != nil {
			w.result = err
		}
		close(w.done)
	}
}
