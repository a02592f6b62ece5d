package server

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/acesup/acesup/server/internal/avatar"
	"github.com/acesup/acesup/server/internal/backup"
	"github.com/acesup/acesup/server/internal/control"
	"github.com/acesup/acesup/server/internal/live"
	"github.com/acesup/acesup/server/internal/migrate"
	"github.com/acesup/acesup/server/internal/nickname"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/store"
	"github.com/acesup/acesup/server/internal/store/boltstore"
)

// These read only a Config's Redis and Data, and work whether or not a server is running.
// Each returns a sentence that says what it did.

// SetListed takes a player off the leaderboards and keeps them off, or puts them back.
func SetListed(ctx context.Context, config Config, player string, listed bool) (string, error) {
	return operate(ctx, config, listing{player, listed})
}

// Rename replaces a player's name wherever it is shown. An empty name names them after their avatar.
func Rename(ctx context.Context, config Config, player, name string) (string, error) {
	return operate(ctx, config, renaming{player, name})
}

// Compact gives the embedded store's free space back to the disk. Moves wait while it runs.
func Compact(ctx context.Context, config Config) (string, error) {
	if config.Redis != "" {
		return "", errors.New("compact is for the embedded store: Redis frees its own memory")
	}
	return operate(ctx, config, compaction{})
}

// operation is a change to a store. It travels as JSON to the server that has an embedded store open.
type operation interface {
	route() string
	run(context.Context, store.Store) (report string, err error)
}

func operate(ctx context.Context, config Config, op operation) (string, error) {
	if config.Redis == "" {
		switch answer, err := control.Call(ctx, config.folder(), op.route(), op); {
		case err == nil:
			defer answer.Close()
			var report strings.Builder
			_, err = answer.WriteTo(&report)
			return report.String(), err
		case !errors.Is(err, control.ErrNoServer):
			return "", err
		}
	}
	report, err := withExistingStore(ctx, config, func(s store.Store) (string, error) { return op.run(ctx, s) })
	return report, explainSilence(config, err)
}

type listing struct {
	Player string
	Listed bool
}

func (listing) route() string { return "/list" }

func (l listing) run(ctx context.Context, s store.Store) (string, error) {
	player, err := playerToChange(ctx, s, l.Player)
	if err != nil {
		return "", err
	}
	outcome := " is off the leaderboards, and will stay off."
	if l.Listed {
		outcome = " is back on the leaderboards."
	}
	return player.Name + outcome, results.New(s).SetListed(ctx, player.ID, l.Listed)
}

type renaming struct{ Player, Name string }

func (renaming) route() string { return "/rename" }

func (r renaming) run(ctx context.Context, s store.Store) (string, error) {
	player, err := playerToChange(ctx, s, r.Player)
	if err != nil {
		return "", err
	}
	oldName := player.Name
	if r.Name == "" {
		r.Name = avatar.Words(player.ShownAvatar())
	}
	if player.Name, err = nickname.Clean(r.Name); err != nil {
		return "", err
	}
	player.Unnamed = false
	// The record comes first, since a socket that connects brings the name in it to its room.
	if err := players.New(s).Save(ctx, player); err != nil {
		return "", err
	}
	return fmt.Sprintf("%s is now called %s.", oldName, player.Name), live.RenameInLogs(ctx, s, player)
}

type compaction struct{}

func (compaction) route() string { return "/compact" }

func (compaction) run(_ context.Context, s store.Store) (string, error) {
	embedded := s.(*boltstore.Store)
	before, after, err := embedded.Compact()
	if err != nil {
		return "", fmt.Errorf("cannot compact %s, which takes room for a copy of its data: %w", embedded.Folder(), err)
	}
	return fmt.Sprintf("%s went from %s to %s.", boltstore.File(embedded.Folder()), sizeInWords(before), sizeInWords(after)), nil
}

func sizeInWords(bytes int64) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%d kB", bytes/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

// playerToChange finds a player by ID, and then brings the store up to date as a server would.
func playerToChange(ctx context.Context, s store.Store, typed string) (players.Player, error) {
	typed = strings.Join(strings.Fields(typed), " ")
	id, registry := strings.ToLower(typed), players.New(s)
	known, err := registry.Find(ctx, []string{id})
	if err != nil {
		return players.Player{}, err
	}
	player, found := known[id]
	if !found {
		return player, noSuchPlayer(ctx, registry, typed)
	}
	if err := backup.CheckWhole(ctx, s); err != nil {
		return player, err
	}
	if err := migrate.Run(ctx, s); err != nil {
		return player, fmt.Errorf("cannot use the store: %w", err)
	}
	return player, nil
}

const mostNamesakes = 20

// noSuchPlayer takes what was typed for a name, and gives the IDs. It does not act on a name, since many can share one.
func noSuchPlayer(ctx context.Context, registry *players.Registry, typed string) error {
	named, err := registry.Named(ctx, typed)
	if err != nil {
		return err
	}
	if len(named) == 0 {
		return fmt.Errorf("no player has the ID %.40q, or that name: /api/v1/daily/DATE/LEVEL gives each entry's ID", typed)
	}
	var list strings.Builder
	for _, player := range named[max(0, len(named)-mostNamesakes):] {
		fmt.Fprintf(&list, "\n  %s  joined %s", player.ID, player.Created.UTC().Format("2 Jan 2006 15:04 MST"))
	}
	if len(named) > mostNamesakes {
		fmt.Fprintf(&list, "\n  and %d who joined earlier", len(named)-mostNamesakes)
	}
	return fmt.Errorf("no player has the ID %.40q. Give one of the IDs that have that name:%s", typed, &list)
}
