package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/acesup/acesup/server/internal/backup"
	"github.com/acesup/acesup/server/internal/control"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
)

// These read only a Config's Redis, Data and Progress. Each returns a report of what it did.

const progressInterval = 2 * time.Second

// Export writes all of a store's lasting data to a file, and fails on any damage. Servers may go on
// running meanwhile. An export of the embedded store is of one moment.
func Export(ctx context.Context, config Config, file io.Writer) (string, error) {
	report, err := export(ctx, config, file, func(damage *backup.Damage) error { return damage })
	damage, isDamage := errors.AsType[*backup.Damage](err)
	switch {
	case !isDamage:
		return report, err
	case config.Redis != "" || damage.IsConfined():
		// A restore would throw away all that has happened since the backup, for the sake of one item.
		return "", fmt.Errorf("%w\nTo save all the rest: %s\nThe section on damage in docs/backups.md says how to get it back from a backup",
			err, config.command("export", "--skip-damaged rest.jsonl"))
	}
	return "", explainFolder(config, &boltstore.Damaged{File: boltstore.File(config.folder()), Cause: damage.Error()})
}

// ExportUndamaged is Export, but it leaves out whatever is damaged, and lists that in its report.
func ExportUndamaged(ctx context.Context, config Config, file io.Writer) (string, error) {
	var leftOut []string
	report, err := export(ctx, config, file, func(damage *backup.Damage) error {
		leftOut = append(leftOut, damage.Error())
		return nil
	})
	if err != nil || len(leftOut) == 0 {
		return report, err
	}
	return report + " Left out:\n  " + strings.Join(leftOut, "\n  "), nil
}

func export(ctx context.Context, config Config, file io.Writer, onDamage func(*backup.Damage) error) (string, error) {
	progress, stop := showProgress(config, "Reading the store")
	defer stop()
	write := func(source store.Source) (string, error) {
		isDamaged := false
		counts, err := backup.Export(ctx, source, file, backup.ExportOptions{Progress: progress, OnDamage: func(damage *backup.Damage) error {
			isDamaged = true
			return onDamage(damage)
		}})
		switch {
		case err != nil && ctx.Err() != nil:
			return "", fmt.Errorf("the export is not complete: %w", context.Cause(ctx))
		case err == nil && isDamaged && counts == backup.Counts{}:
			return "", errBeyondSaving(config)
		}
		return fmt.Sprintf("Exported %s from %s.", counts, config.storeName()), err
	}
	if config.Redis != "" {
		return withExistingStore(ctx, config, func(s store.Store) (string, error) { return write(backup.Live(s)) })
	}
	snapshot, err := takeSnapshot(ctx, config)
	if damaged, isDamaged := errors.AsType[*boltstore.Damaged](err); isDamaged {
		return "", fmt.Errorf("%w\nNothing was changed, and nothing in it can be saved. %s", damaged, restoreAdvice(config))
	} else if err != nil {
		return "", err
	}
	defer func() { _ = snapshot.Close() }()
	if snapshot.IsEmpty() {
		return "", errUnused(config)
	}
	return write(snapshot)
}

func errBeyondSaving(config Config) error {
	if config.Redis != "" {
		return errors.New("all that Redis holds is damaged: import a backup into an empty database")
	}
	return fmt.Errorf("%s is damaged, and nothing in it can be saved\n%s", boltstore.File(config.folder()), restoreAdvice(config))
}

// takeSnapshot asks the folder's server for a copy, or reads the file itself if there is no server.
func takeSnapshot(ctx context.Context, config Config) (*boltstore.Snapshot, error) {
	folder := config.folder()
	if !boltstore.Exists(folder) {
		return nil, errUnused(config)
	}
	switch answer, err := control.Call(ctx, folder, snapshotRoute, nil); {
	case err == nil:
		defer answer.Close()
		return boltstore.ReceiveSnapshot(folder, "", answer)
	case !errors.Is(err, control.ErrNoServer):
		return nil, err
	}
	snapshot, err := boltstore.OpenSnapshot(folder)
	if err != nil {
		return nil, explainSilence(config, explainFolder(config, err))
	}
	return snapshot, nil
}

// Import checks all of a file that Export wrote, and only then fills an empty store from it.
// With merge the store may hold other data, which is kept as it is. No server may be using the store.
func Import(ctx context.Context, config Config, file io.Reader, merge bool) (report string, err error) {
	progress, stop := showProgress(config, "Checking the file")
	defer stop()
	checked, err := backup.Open(ctx, file, progress)
	if err != nil {
		return "", fmt.Errorf("nothing was imported: %w", orInterrupted(ctx, err))
	}
	defer func() { err = errors.Join(err, checked.Close()) }()
	progress.Begin("Opening the store", 0)
	s, name, err := openStore(ctx, config)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	switch err := checked.Import(ctx, s, merge); {
	case errors.Is(err, backup.ErrImported):
		return fmt.Sprintf("This file was already imported into %s, so nothing was changed.", name), nil
	case err != nil && ctx.Err() != nil:
		return "", fmt.Errorf("the import into %s is not finished, so run it again: %w", name, orInterrupted(ctx, err))
	case err != nil:
		return "", fmt.Errorf("cannot import into %s: %w", name, err)
	case merge:
		return fmt.Sprintf("Of %s, %s now has all that it lacked.", checked.Counts, name), nil
	}
	return fmt.Sprintf("Imported %s into %s.", checked.Counts, name), nil
}

// Restore replaces the embedded store, sound or damaged, by the contents of a file that Export wrote.
// A nil file means the latest of the store's own backups. The store that was there is set aside
// once the new one is complete. No server may be using it.
func Restore(ctx context.Context, config Config, file io.Reader) (string, error) {
	if config.Redis != "" {
		return "", errors.New("restore is for the embedded store: for Redis, import the backup into an empty database")
	}
	dated := backup.DatedIn(config.folder())
	if file != nil {
		return restore(ctx, config, file)
	}
	files, err := dated.Files()
	if err != nil {
		return "", explainFolder(config, err)
	} else if len(files) == 0 {
		return "", fmt.Errorf("%s holds no backup: check --data, or name a file that export wrote", dated.Folder)
	}
	latest, err := os.Open(files[0])
	if err != nil {
		return "", err
	}
	defer func() { _ = latest.Close() }()
	report, err := restore(ctx, config, latest)
	if err == nil && backup.IsIncomplete(files[0]) {
		report += "\nThis backup lacks something that was damaged when it was taken."
		if whole := slices.IndexFunc(files, func(file string) bool { return !backup.IsIncomplete(file) }); whole >= 0 {
			report += " To add what it lacks from an earlier one: " + config.command("import", "--merge "+files[whole])
		}
	}
	if errors.Is(err, errBadBackup) && len(files) > 1 {
		err = fmt.Errorf("%w\nThat was %s. To restore the one before: %s", err, files[0], config.command("restore", files[1]))
	}
	return report, err
}

var errBadBackup = errors.New("the backup cannot be used, so nothing was changed")

func restore(ctx context.Context, config Config, file io.Reader) (string, error) {
	progress, stop := showProgress(config, "Checking the file")
	defer stop()
	folder, aside := config.folder(), ""
	checked, err := backup.Open(ctx, file, progress)
	if err == nil {
		defer func() { _ = checked.Close() }()
		err = boltstore.Replace(folder, func(s store.Store) error { return checked.Import(ctx, s, false) }, func() (_ string, err error) {
			aside, err = backup.DatedIn(folder).MakeRoom(time.Now())
			return aside, err
		})
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return "", fmt.Errorf("nothing was restored: %w", orInterrupted(ctx, err))
	case checked == nil:
		return "", fmt.Errorf("%w: %w", errBadBackup, err)
	case errors.Is(err, boltstore.ErrLocked):
		return "", fmt.Errorf("a server is using %s: stop it, and then restore", folder)
	case err != nil:
		return "", fmt.Errorf("cannot restore %s: %w", folder, err)
	}
	report := fmt.Sprintf("Restored %s as it was on %s, with %s.", folder, checked.Exported.UTC().Format("2 Jan 2006 at 15:04 MST"), checked.Counts)
	if aside != "" {
		report += fmt.Sprintf("\nThe store that it replaced is kept in %s for %d days.", aside, backup.KeptDays)
	} else {
		report += "\nThe folder held no store before. If the site keeps its data elsewhere, name that folder with --data."
	}
	return report, nil
}

// orInterrupted replaces whatever followed from an interruption by its cause.
func orInterrupted(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// showProgress writes a line at each interval until stop is called, so quick work shows none.
func showProgress(config Config, firstStage string) (_ *backup.Progress, stop func()) {
	if config.Progress == nil {
		return nil, func() {}
	}
	progress, stopped := new(backup.Progress), make(chan struct{})
	progress.Begin(firstStage, 0)
	var writing sync.WaitGroup
	writing.Go(func() {
		for ticks := time.Tick(progressInterval); ; {
			select {
			case <-ticks:
				_, _ = fmt.Fprintln(config.Progress, progress)
			case <-stopped:
				return
			}
		}
	})
	return progress, func() {
		close(stopped)
		writing.Wait()
	}
}
