package backup

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/cluster"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/migrate"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/store"
)

// importKey says how far the latest import got.
const importKey = "import"

type importMark struct {
	File string `json:"file"`
	Done bool   `json:"done"`
}

var (
	// ErrImported means that the store was already filled from this very file, and was left as it is.
	ErrImported = errors.New("this file has already been imported")
	// ErrUnfinished means that a store holds only part of an import.
	ErrUnfinished = errors.New("an import into this store has not finished: run it again")

	errNotEmpty = errors.New("the store already holds other data: import into an empty one, " +
		"or give --merge to add only what it lacks")
	errServing = errors.New("a server is using this store: stop every server first")
)

func loadImportMark(ctx context.Context, s store.Getter) (importMark, error) {
	latest, err := store.Load[importMark](ctx, s, importKey)
	if errors.Is(err, store.ErrNotFound) {
		return importMark{Done: true}, nil
	}
	return latest, err
}

// CheckWhole refuses a store that holds only part of an import, where a player could be offered a daily again.
func CheckWhole(ctx context.Context, s store.Getter) error {
	latest, err := loadImportMark(ctx, s)
	if err == nil && !latest.Done {
		return ErrUnfinished
	}
	return err
}

// Import fills an empty store, or with merge adds what a store lacks. It never changes what is
// there, so if it fails it can be run again. No server may be using the store.
func (f *File) Import(ctx context.Context, s store.Store, merge bool) error {
	if err := f.checkTarget(ctx, s, merge); err != nil {
		return err
	}
	if err := migrate.Run(ctx, s); err != nil {
		return err
	}
	if err := store.Save(ctx, s, importKey, importMark{File: f.id}); err != nil {
		return err
	}
	if _, err := f.spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if err := f.fill(ctx, s); err != nil {
		return err
	}
	if err := f.rebuild(ctx, s); err != nil {
		return err
	}
	return store.Save(ctx, s, importKey, importMark{File: f.id, Done: true})
}

func (f *File) checkTarget(ctx context.Context, s store.Store, merge bool) error {
	latest, err := loadImportMark(ctx, s)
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

func (f *File) fill(ctx context.Context, s store.Store) error {
	f.progress.Begin("Importing", f.total())
	writes, ctx := errgroup.WithContext(ctx)
	writes.SetLimit(atOnce)
	start := func(write func() error) {
		writes.Go(write)
		f.progress.add(1)
	}
	_, err := walk(f.spool, func(it item) error {
		switch it.Kind {
		case store.Record:
			start(func() error { return addRecord(ctx, s, it) })
		case store.Log:
			start(func() error { return addLog(ctx, s, it) })
		case store.RankedSet:
			for member, score := range it.Members {
				start(func() error { return addMember(ctx, s, it.Name, member, score) })
			}
		}
		return ctx.Err()
	})
	// A write that fails ends the walk too, and is the cause.
	return cmp.Or(writes.Wait(), err)
}

// rebuild converts the games of an older file, and puts every game in the lists where it belongs.
func (f *File) rebuild(ctx context.Context, s store.Store) error {
	games, err := store.RecordsUnder(ctx, s, results.GamePrefix)
	if err != nil {
		return err
	}
	archive := results.New(gameCounter{s, f.progress})
	f.progress.Begin("Rebuilding the histories and leaderboards", len(games)*len(archive.Readers))
	// Readers that only a server has, such as that of ratings, must also go through the new games.
	if err := archive.ResetReaders(ctx); err != nil {
		return err
	}
	return archive.Migrate(ctx)
}

// gameCounter counts each game that is read in a batch as progress.
type gameCounter struct {
	store.Store
	progress *Progress
}

func (c gameCounter) GetMany(ctx context.Context, keys []string) ([][]byte, error) {
	if len(keys) > 0 && strings.HasPrefix(keys[0], results.GamePrefix) {
		c.progress.add(len(keys))
	}
	return c.Store.GetMany(ctx, keys)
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
