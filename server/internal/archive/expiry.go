package archive

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/protocol"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

const (
	// replaySet holds the practice games that still have their moves, by when they ended. It is
	// kept even while nothing expires, so that a limit set later reaches the older games too.
	replaySet   = "replays/practice"
	expiryBatch = 100
)

var errExpired = fault.New(fault.Closed, "this server no longer keeps the replay of this practice game, but its result still counts")

// summaryKey holds what is left of an expired game: its report, without the deal and the moves.
func summaryKey(id string) string { return "summary/" + id }

// ExpireReplays cuts some of the practice games that ended longer ago than keep down to their results.
// Any number of nodes may call it at once.
func (a *Archive) ExpireReplays(ctx context.Context, keep time.Duration) error {
	oldest, err := a.store.Range(ctx, replaySet, 0, expiryBatch)
	if err != nil {
		return err
	}
	var work errgroup.Group
	for _, replay := range oldest {
		if a.store.Now().Sub(time.UnixMilli(replay.Score)) > keep {
			work.Go(func() error { return a.expire(ctx, replay.Member) })
		}
	}
	return work.Wait()
}

func (a *Archive) expire(ctx context.Context, id string) error {
	game, err := store.Load[*race.Race](ctx, a.store, gameKey(id))
	if err == nil {
		err = a.summarize(ctx, game)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return a.store.Unrank(ctx, replaySet, id)
}

func (a *Archive) summarize(ctx context.Context, game *race.Race) error {
	summary := protocol.GameOf(game, a.store.Now())
	summary.Seed, summary.Rows, summary.Players[0].Moves = "", [][]engine.Card{}, []protocol.TimedMove{}
	if err := store.Save(ctx, a.store, summaryKey(game.ID), summary); err != nil {
		return err
	}
	if err := a.store.Delete(ctx, ghostKey(ghostID(game.ID, game.Racers[0].ID))); err != nil {
		return err
	}
	return a.store.Delete(ctx, gameKey(game.ID))
}

// summary returns nil for a game that has not expired.
func (a *Archive) summary(ctx context.Context, id string) (*protocol.Game, error) {
	summary, err := store.Load[*protocol.Game](ctx, a.store, summaryKey(id))
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return summary, err
}

func (a *Archive) forgetSummary(ctx context.Context, id, player string) error {
	summary, err := a.summary(ctx, id)
	if summary == nil {
		return err
	}
	if err := a.store.Unrank(ctx, resultsSet(player, summary.Level), id); err != nil {
		return err
	}
	return a.store.Delete(ctx, summaryKey(id))
}
