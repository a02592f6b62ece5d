package boltstore

import (
	"errors"
	"os"

	bolt "go.etcd.io/bbolt"
)

// compactionStep is how many bytes are copied in one transaction, which bounds the memory used.
const compactionStep = 16 << 20

// Compact rewrites the file without its free pages, and returns its size before and after.
// Reads go on meanwhile, and writes wait. If it fails, the store is as it was.
func (s *Store) Compact() (before, after int64, err error) {
	s.copying.Lock()
	defer s.copying.Unlock()
	s.writing.Lock()
	defer s.writing.Unlock()
	old, err := os.Stat(File(s.folder))
	if err != nil {
		return 0, 0, err
	}
	err = withDraft(s.folder, func(draft string) error {
		if after, err = copyCompactly(s.db, File(draft)); err != nil {
			return err
		}
		s.reading.Lock()
		defer s.reading.Unlock()
		// Windows cannot replace a file that is open.
		err := s.db.Close()
		if err == nil {
			err = install(draft, s.folder)
		}
		db, openErr := openBolt(File(s.folder), false)
		if openErr == nil {
			s.db = db
		}
		return errors.Join(err, openErr)
	})
	return old.Size(), after, err
}

func copyCompactly(from *bolt.DB, path string) (size int64, err error) {
	to, err := openBolt(path, false)
	if err != nil {
		return 0, err
	}
	to.NoSync = true
	if err = bolt.Compact(to, from, compactionStep); err == nil {
		to.NoSync = false
		err = errors.Join(to.Update(seal), to.View(func(tx *bolt.Tx) error { size = tx.Size(); return nil }))
	}
	if err := errors.Join(err, to.Close()); err != nil {
		return 0, err
	}
	// bbolt grows a file ahead of need.
	return size, os.Truncate(path, size)
}
