package boltstore

import (
	"fmt"
	"time"

	"github.com/acesup/acesup/server/internal/disk"
	"github.com/acesup/acesup/server/internal/store"
)

// After the disk refuses a commit, all writes are refused for this long. Otherwise the small ones
// that still fit would make the node look well, and each failure has bbolt read the whole file.
const fullPause = 5 * time.Second

type fullDisk struct {
	reason error
	since  time.Time
}

// noteFull remembers a commit that failed for want of space, and marks its error as store.ErrFull.
func (s *Store) noteFull(err error) error {
	if !disk.IsFull(err) {
		return err
	}
	full := &fullDisk{fmt.Errorf("%w: %w", store.ErrFull, err), time.Now()}
	s.full.Store(full)
	return full.reason
}

func (s *Store) refuseIfFull() error {
	if full := s.full.Load(); full != nil && time.Since(full.since) < fullPause {
		return full.reason
	}
	return nil
}
