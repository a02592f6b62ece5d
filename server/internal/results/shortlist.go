package results

import (
	"context"
	"errors"

	"github.com/acesup/acesup/server/internal/store"
)

// shortList is a ranked set that keeps the IDs of only its newest games. It holds nothing else of them,
// so it shows each rename and deletion at once.
type shortList struct {
	set  string
	size int
}

func (l shortList) add(ctx context.Context, s store.Store, game *Game) error {
	if err := s.Rank(ctx, l.set, game.ID, store.NewestFirst(game.StartsAt)); err != nil {
		return err
	}
	listed, err := store.All(ctx, s, l.set)
	for _, old := range listed[min(l.size, len(listed)):] {
		err = errors.Join(err, s.Unrank(ctx, l.set, old.Member))
	}
	return err
}

// games returns those that still exist, newest first.
func (l shortList) games(ctx context.Context, a *Archive) ([]*Game, error) {
	listed, err := a.store.Range(ctx, l.set, 0, l.size)
	if err != nil || len(listed) == 0 {
		return nil, err
	}
	ids := make([]string, len(listed))
	for i, ranked := range listed {
		ids[i] = ranked.Member
	}
	return a.loadMany(ctx, ids...)
}

// takeOffShortLists is for a game that is being deleted.
func (a *Archive) takeOffShortLists(ctx context.Context, game *Game) error {
	err := a.store.Unrank(ctx, publicRaces.set, game.ID)
	if _, ghost, found := game.challenge(); found {
		err = errors.Join(err, a.store.Unrank(ctx, challengesTo(ghost.Person()).set, game.ID))
	}
	return err
}
