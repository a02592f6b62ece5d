package boltstore

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/acesup/acesup/server/internal/disk"
	"github.com/acesup/acesup/server/internal/store"
)

const (
	// FileName is the name of the database within its folder.
	FileName = "acesup.db"

	lockWait, lockRetry = time.Second, 50 * time.Millisecond
)

// ErrLocked means that another process has the folder's database open.
var ErrLocked = errors.New("locked by another acesup")

// File returns the path of a folder's database.
func File(folder string) string { return filepath.Join(folder, FileName) }

// draftFolder is where a database is made before it takes its place, so that none is ever seen half made.
func draftFolder(folder string) string { return filepath.Join(folder, "acesup.draft") }

// Exists reports whether a folder may hold a database. If it cannot tell, Open says why.
func Exists(folder string) bool {
	_, err := os.Lstat(File(folder))
	return !errors.Is(err, os.ErrNotExist)
}

// lockFolder keeps out other writers even while the database, which has a lock of its own, is being replaced.
func lockFolder(folder string) (*flock.Flock, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(folder, "acesup.lock"))
	if _, err := lock.TryLockContext(ctx, lockRetry); errors.Is(err, context.DeadlineExceeded) {
		return nil, ErrLocked
	} else if err != nil {
		return nil, err
	}
	if err := disk.InheritOwner(lock.Path()); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return lock, nil
}

// openBolt must be given a sound file, unless readOnly: then bbolt looks at only its first two pages.
func openBolt(path string, readOnly bool) (*bolt.DB, error) {
	db, err := bolt.Open(path, 0o600, &bolt.Options{
		Timeout:  lockWait,
		ReadOnly: readOnly,
		// The free list is rebuilt on opening, which saves writing it with every move.
		NoFreelistSync: true,
		FreelistType:   bolt.FreelistMapType,
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrLocked
	}
	return db, err
}

// withDraft gives work an empty folder, and removes it afterwards.
func withDraft(folder string, work func(draft string) error) error {
	draft := draftFolder(folder)
	if err := errors.Join(os.RemoveAll(draft), disk.MakeFolder(draft)); err != nil {
		return err
	}
	return errors.Join(work(draft), os.RemoveAll(draft))
}

func install(draft, folder string) error {
	if err := disk.InheritOwner(File(draft)); err != nil {
		return err
	}
	return disk.Move(File(draft), File(folder))
}

func create(folder string) error {
	return withDraft(folder, func(draft string) error {
		db, err := openBolt(File(draft), false)
		if err != nil {
			return err
		}
		if err := errors.Join(db.Update(addChecksums), db.Close()); err != nil {
			return err
		}
		return install(draft, folder)
	})
}

// Replace has fill write a new store, and only then puts that in a folder. The database that was
// there, sound or not, is moved to the folder that makeRoom returns.
func Replace(folder string, fill func(store.Store) error, makeRoom func() (string, error)) (err error) {
	lock, err := lockFolder(folder)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	// An older release holds only the database's own lock.
	if old, err := openBolt(File(folder), true); errors.Is(err, ErrLocked) {
		return err
	} else if err == nil {
		_ = old.Close()
	}
	return withDraft(folder, func(draft string) error {
		s, err := Open(draft, store.RealTime)
		if err != nil {
			return err
		}
		if err := errors.Join(fill(s), s.Close()); err != nil {
			return err
		}
		if Exists(folder) {
			aside, err := makeRoom()
			if err == nil {
				err = disk.Move(File(folder), File(aside))
			}
			if err != nil {
				return err
			}
		}
		return install(draft, folder)
	})
}
