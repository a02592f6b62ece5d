// Package archive keeps finished races for good.
package archive

import (
	"context"
	"errors"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/race"
	"github.com/acesup/acesup/server/internal/store"
)

// Archive is the permanent record of games.
type Archive struct{ store store.Store }

// New returns the archive kept in a store.
func New(s store.Store) *Archive { return &Archive{s} }

func gameKey(id string) string { return "game/" + id }

// Record keeps a finished race. Every node that sees the finish calls it, so repeats change nothing.
func (a *Archive) Record(ctx context.Context, finished *race.Race) error {
	_, err := store.SaveFirst(ctx, a.store, gameKey(finished.ID), finished)
	return err
}

// Game returns a recorded race.
func (a *Archive) Game(ctx context.Context, id string) (*race.Race, error) {
	game, err := store.Load[*race.Race](ctx, a.store, gameKey(id))
	if errors.Is(err, store.ErrNotFound) {
		return nil, fault.New(fault.NotFound, "there is no finished game with that ID")
	}
	return game, err
}
