package backup

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/migrate"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/store"
)

// importKey holds the progress of the latest import.
const importKey = "import"

type progress struct {
	File string `json:"file"`
	Done bool   `json:"done"`
}

var (
	// ErrImported means that the store was already filled from this very file, and was left as it is.
	ErrImported = errors.New("this file has already been imported")

	errNotEmpty = errors.New("the store already holds other data: import into an empty one, " +
		"or give --merge to add only what it lacks")
	errUnfinished = errors.New("an import into this store has not finished: run it again")
	errServing    = errors.New("a server is using this store: stop every server first")
)

func loadProgress(ctx context.Context, s store.Store) (progress, error) {
	latest, err := store.Load[progress](ctx, s, importKey)
	if errors.Is(err, store.ErrNotFound) {
		return progress{Done: true}, nil
	}
	return latest, err
}

// CheckWhole refuses a store that holds only part of an import, where a player could be offered a daily again.
func CheckWhole(ctx context.Context, s store.Store) error {
	latest, err := loadProgress(ctx, s)
	if err == nil && !latest.Done {
		return errUnfinished
	}
	return err
}

// File is an export that has been read to its end and found sound.
type File struct {
	Counts
	id string
	// spool is a private copy, since the source may be a pipe, or change.
	spool *os.File
}

// Open checks a whole export. Close the File when done.
func Open(source io.Reader) (*File, error) {
	spool, err := os.CreateTemp("", "acesup-import")
	if err != nil {
		return nil, err
	}
	f := &File{spool: spool}
	head, err := walk(io.TeeReader(source, spool), f.add)
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	f.id = head.ID
	return f, nil
}

// Close deletes the private copy.
func (f *File) Close() error { return errors.Join(f.spool.Close(), os.Remove(f.spool.Name())) }

// Import fills an empty store, or with merge adds what a store lacks. It never changes what is
// there, so if it fails it can be run again. No server may be using the store.
func (f *File) Import(ctx context.Context, s store.Store, merge bool) error {
	if err := f.checkTarget(ctx, s, merge); err != nil {
		return err
	}
	if err := migrate.Run(ctx, s); err != nil {
		return err
	}
	if err := store.Save(ctx, s, importKey, progress{File: f.id}); err != nil {
		return err
	}
	if _, err := f.spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if err := fill(ctx, s, f.spool); err != nil {
		return err
	}
	// This converts the games of an older file, and puts every game in the lists where it belongs.
	if err := results.New(s).Migrate(ctx); err != nil {
		return err
	}
	return store.Save(ctx, s, importKey, progress{File: f.id, Done: true})
}

func (f *File) checkTarget(ctx context.Context, s store.Store, merge bool) error {
	latest, err := loadProgress(ctx, s)
	switch {
	case err != nil:
		return err
	case merge:
	case latest.File == f.id && latest.Done:
		// Going through it again would bring back players who have since deleted their data.
		return ErrImported
	case latest.File != f.id:
		if err := checkEmpty(ctx, s); err != nil {
			return err
		}
	}
	serving, err := cluster.IsServed(ctx, s)
	if serving {
		return errServing
	}
	return err
}

func checkEmpty(ctx context.Context, s store.Store) error {
	for _, kind := range []store.Kind{store.Record, store.RankedSet, store.Log} {
		if names, err := lastingNames(ctx, s, kind); err != nil {
			return err
		} else if len(names) > 0 {
			return errNotEmpty
		}
	}
	return nil
}

func fill(ctx context.Context, s store.Store, file io.Reader) error {
	writes, ctx := errgroup.WithContext(ctx)
	writes.SetLimit(atOnce)
	_, err := walk(file, func(it item) {
		switch it.Kind {
		case store.Record:
			writes.Go(func() error { return addRecord(ctx, s, it) })
		case store.Log:
			writes.Go(func() error { return addLog(ctx, s, it) })
		case store.RankedSet:
			for member, score := range it.Members {
				writes.Go(func() error { return addMember(ctx, s, it.Name, member, score) })
			}
		}
	})
	return errors.Join(err, writes.Wait())
}

func addRecord(ctx context.Context, s store.Store, record item) error {
	_, err := s.Claim(ctx, record.Name, slices.Concat(record.Value, record.Packed))
	return err
}

func addMember(ctx context.Context, s store.Store, set, member string, score int64) error {
	if held, err := store.Holds(ctx, s, set, member); held || err != nil {
		return err
	}
	return s.Rank(ctx, set, member, score)
}

func addLog(ctx context.Context, s store.Store, log item) error {
	entries := make([]store.Entry, len(log.Entries))
	for i, e := range log.Entries {
		entries[i] = store.Entry{Stamp: e.Stamp, Prev: e.Prev, Data: e.Data}
	}
	if err := s.Restore(ctx, log.Name, entries); err != nil && !errors.Is(err, store.ErrConflict) {
		return err
	}
	return live.Revive(ctx, s, log.Name)
}
