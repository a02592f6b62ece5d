package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"

	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
	"github.com/acesup/acesup/server/internal/store/redisstore"
)

const connectTimeout = 5 * time.Second

func (c Config) folder() string { return cmp.Or(c.Data, filepath.Join(xdg.DataHome, "acesup")) }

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
	s, err = boltstore.Open(folder, store.RealTime)
	switch {
	case errors.Is(err, boltstore.ErrLocked):
		return nil, "", fmt.Errorf("the data folder %s is locked by another acesup: "+
			"stop that one first. For a second server, choose another folder with --data, or share games with --redis", folder)
	case err != nil:
		return nil, "", fmt.Errorf("cannot open the data folder %s: %w\nChoose another with --data", folder, err)
	}
	return s, folder, nil
}

// withExistingStore refuses a store that no server has used, so that a mistyped flag cannot give an empty backup.
func withExistingStore(ctx context.Context, config Config, work func(s store.Store, name string) (string, error)) (_ string, err error) {
	const unused = "%s holds no Aces Up data: check --data and --redis"
	if config.Redis == "" && !boltstore.Exists(config.folder()) {
		return "", fmt.Errorf(unused, config.folder())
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
		return "", fmt.Errorf(unused, name)
	}
	return work(s, name)
}
