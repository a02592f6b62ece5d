package results

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
)

// expiringSet holds the practice games that still have their moves, by when they ended. It is
// kept even while nothing expires, so that a limit set later reaches the older games too.
const expiringSet = "replays/practice"

var errExpired = fault.New(fault.Closed, "this server no longer keeps the replay of this practice game, but its result still counts")

func (a *Archive) addToExpiringReplays(ctx context.Context, game *Game) error {
	if !game.Mode.Rules().Casual || game.isExpired() {
		return nil
	}
	return a.store.Rank(ctx, expiringSet, game.ID, game.StartsAt.Add(game.Players[0].StoppedAt).UnixMilli())
}

// ExpireReplays cuts some of the practice games that ended longer ago than keep down to their results.
// Any number of nodes may call it at once.
func (a *Archive) ExpireReplays(ctx context.Context, keep time.Duration) error {
	oldest, err := a.store.Range(ctx, expiringSet, 0, batchSize)
	var work errgroup.Group
	for _, replay := range oldest {
		if a.store.Now().Sub(time.UnixMilli(replay.Score)) > keep {
			work.Go(func() error { return a.expire(ctx, replay.Member) })
		}
	}
	return errors.Join(err, work.Wait())
}

func (a *Archive) expire(ctx context.Context, id string) error {
	games, err := a.loadMany(ctx, id)
	for _, whole := range games {
		game := *whole
		game.Players = slices.Clone(game.Players)
		game.commitment, game.Seed, game.Players[0].Moves = cmp.Or(game.commitment, game.Commitment()), engine.Seed{}, nil
		err = errors.Join(a.store.Delete(ctx, ghostKey(ghostID(id, game.Players[0].ID))), a.store.Put(ctx, gameKey(id), game.encode()))
	}
	if err != nil {
		return err
	}
	return a.store.Unrank(ctx, expiringSet, id)
}
