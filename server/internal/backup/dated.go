package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/acesup/acesup/server/internal/disk"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
)

const (
	// KeptDays is the longest that a dated backup is kept, which players are told.
	KeptDays = 7

	interval = 24 * time.Hour
	// tendInterval is also how soon a backup that failed is tried again.
	tendInterval = time.Hour
	lifetime     = KeptDays*24*time.Hour - tendInterval

	// Windows allows no colon in a name.
	dateLayout = "2006-01-02T150405Z"
	dateLength = len(dateLayout)

	fileSuffix, replacedSuffix = ".jsonl.gz", "-replaced"
	// incompleteLabel marks a backup that lacks something because it was damaged.
	incompleteLabel = "-incomplete"
)

// Dated is the folder of an embedded store's own backups, and of the stores that restores have replaced.
// Anything else in it is the owner's, and is left alone.
type Dated struct{ Folder string }

// DatedIn returns the backups of a data folder.
func DatedIn(data string) Dated { return Dated{filepath.Join(data, "backups")} }

type datedEntry struct {
	path     string
	made     time.Time
	isBackup bool
	isDraft  bool
}

// list puts the newest first.
func (d Dated) list() (entries []datedEntry, err error) {
	found, err := os.ReadDir(d.Folder)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	for _, file := range slices.Backward(found) {
		name := file.Name()
		made, dateErr := time.Parse(dateLayout, name[:min(len(name), dateLength)])
		entry := datedEntry{filepath.Join(d.Folder, name), made, strings.HasSuffix(name, fileSuffix), strings.HasSuffix(name, disk.DraftSuffix)}
		if dateErr == nil && (entry.isBackup || entry.isDraft || strings.Contains(name, replacedSuffix)) {
			entries = append(entries, entry)
		}
	}
	return entries, err
}

// Files returns the paths of the backups, newest first.
func (d Dated) Files() (paths []string, err error) {
	entries, err := d.list()
	for _, entry := range entries {
		if entry.isBackup {
			paths = append(paths, entry.path)
		}
	}
	return paths, err
}

// IsIncomplete reports whether one of the Files lacks something that was damaged when it was taken.
func IsIncomplete(path string) bool { return strings.HasSuffix(path, incompleteLabel+fileSuffix) }

func (d Dated) pathAt(moment time.Time, suffix string) string {
	return filepath.Join(d.Folder, moment.UTC().Format(dateLayout)+suffix)
}

// MakeRoom creates a folder for a store that is being replaced. It expires as a backup does.
func (d Dated) MakeRoom(now time.Time) (string, error) {
	if err := disk.MakeFolder(d.Folder); err != nil {
		return "", err
	}
	path := d.pathAt(now, replacedSuffix)
	for n := 2; boltstore.Exists(path); n++ {
		path = d.pathAt(now, fmt.Sprint(replacedSuffix, "-", n))
	}
	return path, disk.MakeFolder(path)
}

// BeforeMigration backs up a store that is in an older format, and does nothing with any other.
func (d Dated) BeforeMigration(ctx context.Context, s *boltstore.Store) error {
	format, _, err := store.ReadMark(ctx, s)
	if err != nil || format == 0 || format == store.Format {
		// Whoever goes on to use the store meets the same error, and can say more about it.
		return ctx.Err()
	}
	// Half an import is not worth keeping, and must be allowed to finish.
	if err := d.take(ctx, s, fmt.Sprint("-format-", format)); !errors.Is(err, ErrUnfinished) {
		return err
	}
	return nil
}

// take leaves out a damaged record or log, or one bad game would stop all backups, and then
// labels the backup as incomplete. Wider damage fails it.
func (d Dated) take(ctx context.Context, s *boltstore.Store, label string) error {
	if err := disk.MakeFolder(d.Folder); err != nil {
		return err
	}
	path, isIncomplete := d.pathAt(s.Now(), label+fileSuffix), false
	snapshot, err := s.Snapshot()
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Close() }()
	err = disk.WriteWhole(path, func(file *os.File) error {
		packed := gzip.NewWriter(file)
		_, err := Export(ctx, snapshot, packed, ExportOptions{OnDamage: func(damage *Damage) error {
			if !damage.IsConfined() {
				return damage
			}
			slog.Error("damaged data is left out of the backup", "error", damage)
			isIncomplete = true
			return nil
		}})
		return errors.Join(err, packed.Close(), disk.InheritOwner(file.Name()))
	})
	if whole := path; err == nil && isIncomplete {
		path = strings.TrimSuffix(whole, fileSuffix) + incompleteLabel + fileSuffix
		err = os.Rename(whole, path)
	}
	if err == nil {
		slog.Info("backed up the store", "file", path)
	}
	return err
}

// Keep backs a store up once a day and deletes the backups that have expired, until ctx ends.
// A new store has nothing worth keeping for its first hour.
func (d Dated) Keep(ctx context.Context, s *boltstore.Store) {
	ticker := time.NewTicker(tendInterval)
	defer ticker.Stop()
	for waits := s.IsNew(); ctx.Err() == nil; waits = true {
		if waits {
			select {
			case <-ticker.C:
			case <-ctx.Done():
				return
			}
		}
		if err := d.tend(ctx, s); err != nil && ctx.Err() == nil {
			slog.Error("the daily backup failed, and will be tried again in an hour", "folder", d.Folder, "error", err)
		}
	}
}

// tend also expires before it backs up, since that may be what makes room.
func (d Dated) tend(ctx context.Context, s *boltstore.Store) error {
	now := s.Now()
	latest, err := d.expire(now)
	if now.Sub(latest) < interval {
		return err
	}
	takeErr := d.take(ctx, s, "")
	_, err = d.expire(s.Now())
	return errors.Join(takeErr, err)
}

// expire returns when the latest backup was made. That one stays however old it is, until there is a newer.
// One that a wrong clock dated ahead does not count, or none would be taken until that date.
//
// The latest whole backup may hold the only sound copy of something. So even on a server that was stopped
// for weeks, it stays through as many daily backups as it usually would.
func (d Dated) expire(now time.Time) (latest time.Time, err error) {
	entries, err := d.list()
	newer, hasWhole := 0, false
	for _, entry := range entries {
		age := now.Sub(entry.made)
		isSpared := false
		if entry.isBackup && age >= 0 {
			isSpared = newer == 0 || !hasWhole && !IsIncomplete(entry.path) && newer < KeptDays-1
			latest, newer, hasWhole = cmp.Or(latest, entry.made), newer+1, hasWhole || !IsIncomplete(entry.path)
		}
		if entry.isDraft || age >= lifetime && !isSpared {
			err = errors.Join(err, os.RemoveAll(entry.path))
		}
	}
	return latest, err
}
