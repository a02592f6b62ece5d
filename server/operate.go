package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/acesup/acesup/server/internal/backup"
	"github.com/acesup/acesup/server/internal/migrate"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/store"
)

// These read only a Config's Redis and Data. Each returns a sentence that says what it did.

// Export writes all of a store's lasting data to a file. Servers may go on using a Redis meanwhile.
func Export(ctx context.Context, config Config, file io.Writer) (string, error) {
	return withExistingStore(ctx, config, func(s store.Store, name string) (string, error) {
		counts, err := backup.Export(ctx, s, file)
		return fmt.Sprintf("Exported %s from %s.", counts, name), err
	})
}

// Import checks all of a file that Export wrote, and only then fills an empty store from it.
// With merge the store may hold other data, which is kept as it is. No server may be using the store.
func Import(ctx context.Context, config Config, file io.Reader, merge bool) (report string, err error) {
	checked, err := backup.Open(file)
	if err != nil {
		return "", fmt.Errorf("nothing was imported: %w", err)
	}
	defer func() { err = errors.Join(err, checked.Close()) }()
	s, name, err := openStore(ctx, config)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	switch err := checked.Import(ctx, s, merge); {
	case errors.Is(err, backup.ErrImported):
		return fmt.Sprintf("This file was already imported into %s, so nothing was changed.", name), nil
	case err != nil:
		return "", fmt.Errorf("cannot import into %s: %w", name, err)
	case merge:
		return fmt.Sprintf("Of %s, %s now has all that it lacked.", checked.Counts, name), nil
	}
	return fmt.Sprintf("Imported %s into %s.", checked.Counts, name), nil
}

// SetListed takes a player off the leaderboards and keeps them off, or puts them back.
func SetListed(ctx context.Context, config Config, player string, listed bool) (string, error) {
	player = strings.ToLower(strings.TrimSpace(player))
	return withExistingStore(ctx, config, func(s store.Store, name string) (string, error) {
		known, err := players.New(s).Find(ctx, []string{player})
		switch {
		case err != nil:
			return "", err
		case known[player].Name == "":
			return "", fmt.Errorf("no player has the ID %.40q: /api/v1/daily/DATE/LEVEL gives each entry's", player)
		}
		if err := migrate.Run(ctx, s); err != nil {
			return "", fmt.Errorf("cannot use %s: %w", name, err)
		}
		outcome := " is off the leaderboards, and will stay off."
		if listed {
			outcome = " is back on the leaderboards."
		}
		return known[player].Name + outcome, results.New(s).SetListed(ctx, player, listed)
	})
}
