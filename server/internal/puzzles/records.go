package puzzles

import (
	"context"
	"errors"

	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/store"
)

// progressLog is a log of one entry, because a log can be replaced on the condition that no other tab just has.
func progressLog(player string) string { return "puzzles/" + player }

// Records holds every player's Progress. Any number of nodes may share one store.
type Records struct{ store store.Store }

// NewRecords returns the records kept in a store.
func NewRecords(s store.Store) Records { return Records{s} }

// Of returns a player's progress, which is zero if they have none.
func (r Records) Of(ctx context.Context, player string) (Progress, error) {
	progress, _, err := r.read(ctx, player)
	return progress, err
}

// read takes a damaged record for a fresh start, so that the next write mends it.
func (r Records) read(ctx context.Context, player string) (progress Progress, head store.Stamp, err error) {
	entries, err := r.store.Read(ctx, progressLog(player), 0)
	if err != nil {
		return progress, 0, store.UnlessMissing(err)
	}
	progress, err = store.Decode[Progress](progressLog(player), entries[0].Data)
	return progress, entries[0].Stamp, store.UnlessDamaged(err)
}

// update stores a change, if it reports one, and makes it again if another came first.
// Nothing is stored for a stranger, whose ID is empty.
func (r Records) update(ctx context.Context, player string, change func(*Progress) (changed bool, err error)) (Progress, error) {
	for {
		progress, head, err := r.read(ctx, player)
		if err != nil {
			return progress, err
		}
		if changed, err := change(&progress); err != nil || !changed || player == "" {
			return progress, err
		}
		_, err = r.store.Restart(ctx, progressLog(player), head, store.Encode(progress))
		if err == nil && head == 0 {
			err = r.forgetIfDeleted(ctx, player)
		}
		if !errors.Is(err, store.ErrConflict) {
			return progress, err
		}
	}
}

// forgetIfDeleted undoes the work of a request that was under way while its player was deleted.
func (r Records) forgetIfDeleted(ctx context.Context, player string) error {
	known, err := players.New(r.store).Find(ctx, []string{player})
	if err != nil || len(known) > 0 {
		return err
	}
	return r.Forget(ctx, player)
}

// Forget removes a player's progress.
func (r Records) Forget(ctx context.Context, player string) error {
	return r.store.Drop(ctx, progressLog(player))
}

// Merge gives one player's best run and waiting puzzles to another. It is safe to repeat.
func (r Records) Merge(ctx context.Context, from, into string) error {
	old, head, err := r.read(ctx, from)
	if err != nil || head == 0 {
		return err
	}
	_, err = r.update(ctx, into, func(progress *Progress) (bool, error) {
		progress.absorb(old)
		return true, nil
	})
	return err
}
