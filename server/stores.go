package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"github.com/acesup/acesup/server/internal/backup"
	"github.com/acesup/acesup/server/internal/disk"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
	"github.com/acesup/acesup/server/internal/store/redisstore"
)

const connectTimeout = 5 * time.Second

func (c Config) folder() string { return cmp.Or(c.Data, filepath.Join(xdg.DataHome, "acesup")) }

func (c Config) storeName() string {
	if c.Redis != "" {
		return "Redis"
	}
	return c.folder()
}

// openStore opens a store for writing. An embedded one that is about to be migrated is backed up first.
func openStore(ctx context.Context, config Config) (s store.Store, name string, err error) {
	if config.Redis != "" {
		ctx, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		if s, err = redisstore.Open(ctx, config.Redis, store.RealTime); err != nil {
			return nil, "", explainRedis(err)
		}
		return s, "Redis", nil
	}
	folder := config.folder()
	embedded, err := boltstore.Open(folder, store.RealTime)
	if err != nil {
		return nil, "", explainFolder(config, err)
	}
	// No server can do without these two records.
	_, _, err = store.ReadMark(ctx, embedded)
	if err = cmp.Or(err, backup.CheckWhole(ctx, embedded)); store.IsUnreadable(err) && !errors.Is(err, store.ErrNewer) {
		damaged := &boltstore.Damaged{File: boltstore.File(folder), Cause: "the record " + err.Error()}
		return nil, "", errors.Join(explainFolder(config, damaged), embedded.Close())
	}
	if err := backup.DatedIn(folder).BeforeMigration(ctx, embedded); err != nil {
		return nil, "", errors.Join(fmt.Errorf("%s was not migrated, since it could not be backed up first: %w", folder, err), embedded.Close())
	}
	return embedded, folder, nil
}

// explainFolder says what to do about an embedded store that cannot be opened.
func explainFolder(config Config, err error) error {
	folder := config.folder()
	switch damaged, isDamaged := errors.AsType[*boltstore.Damaged](err); {
	case isDamaged:
		return fmt.Errorf("%w\nNothing was changed. %s\nTo save what can still be read: %s", damaged,
			restoreAdvice(config), config.command("export", "--skip-damaged rest.jsonl"))
	case errors.Is(err, boltstore.ErrLocked):
		return fmt.Errorf("the data folder %s is %w: "+
			"stop that one first. For a second server, choose another folder with --data, or share games with --redis", folder, err)
	case errors.Is(err, os.ErrPermission):
		return fmt.Errorf("cannot open the data folder %s: %w\nRun this as its owner. Choose another with --data", folder, err)
	case disk.IsFull(err):
		return fmt.Errorf("cannot open the data folder %s, since its disk is full: %w", folder, err)
	}
	return fmt.Errorf("cannot open the data folder %s: %w\nChoose another with --data", folder, err)
}

// explainSilence is for a command that found no server to ask, and then found the folder locked.
func explainSilence(config Config, err error) error {
	if !errors.Is(err, boltstore.ErrLocked) {
		return err
	}
	return fmt.Errorf("the data folder %s is locked by another acesup, which takes no commands. "+
		"If it is starting or importing, try again later. If it is an older release, stop that one first", config.folder())
}

func restoreAdvice(config Config) string {
	if files, _ := backup.DatedIn(config.folder()).Files(); len(files) > 0 {
		return fmt.Sprintf("To restore the latest backup, %s: %s", filepath.Base(files[0]), config.command("restore", ""))
	}
	return "The folder holds no backup. To restore one of your own: " + config.command("restore", "FILE")
}

// command spells out a command for the same data folder. Every shell takes double quotes.
func (c Config) command(name, arguments string) string {
	switch {
	case c.Redis != "":
		name += " --redis URL"
	case strings.ContainsAny(c.Data, " '&();"):
		name += ` --data "` + c.Data + `"`
	case c.Data != "":
		name += " --data " + c.Data
	}
	return strings.TrimSpace("acesup " + name + " " + arguments)
}

// refuseIfLost keeps a new site from starting in the place of one whose file has gone, and outliving its backups.
func refuseIfLost(config Config) error {
	if config.Redis != "" || boltstore.Exists(config.folder()) {
		return nil
	}
	dated := backup.DatedIn(config.folder())
	if files, _ := dated.Files(); len(files) == 0 {
		return nil
	}
	return fmt.Errorf("%s is missing, though it has backups\n%s\nTo start a new site instead, move %s away",
		boltstore.File(config.folder()), restoreAdvice(config), dated.Folder)
}

// errUnused is for a store that no server has used, so that a mistyped flag cannot give an empty backup.
func errUnused(config Config) error {
	return cmp.Or(refuseIfLost(config), fmt.Errorf("%s holds no Aces Up data: check --data and --redis", config.storeName()))
}

func withExistingStore(ctx context.Context, config Config, work func(store.Store) (string, error)) (_ string, err error) {
	if config.Redis == "" && !boltstore.Exists(config.folder()) {
		return "", errUnused(config)
	}
	s, name, err := openStore(ctx, config)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	switch empty, err := store.IsEmpty(ctx, s); {
	case err != nil:
		return "", fmt.Errorf("cannot use %s: %w", name, err)
	case empty:
		return "", errUnused(config)
	}
	return work(s)
}
