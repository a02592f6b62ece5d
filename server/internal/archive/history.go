package archive

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/engine"
	"github.com/acesup/acesup/server/internal/protocol"
	race "github.com/acesup/acesup/server/internal/room"
	"github.com/acesup/acesup/server/internal/store"
)

// PageSize is how many games a page of history holds.
const PageSize = 20

func historySet(player string) string { return "history/" + player }

// resultsSet holds only unassisted games.
func resultsSet(player string, level engine.Level) string {
	return "results/" + player + "/" + level.String()
}

// History returns a page of a player's games, newest first and without names, and the cursor of
// the next page. The first page's cursor is 0, and so is the one after the last.
func (a *Archive) History(ctx context.Context, player string, cursor int64) (games []protocol.Game, next int64, err error) {
	return a.page(ctx, player, cursor, func(game *race.Race) (protocol.Game, error) { return protocol.GameOf(game, a.store.Now()), nil })
}

// AllGames returns the report of each of a player's games, newest first.
func (a *Archive) AllGames(ctx context.Context, player string) ([]protocol.Game, error) {
	all := []protocol.Game{}
	for cursor := int64(0); ; {
		games, next, err := a.page(ctx, player, cursor, func(game *race.Race) (protocol.Game, error) { return a.Report(ctx, game) })
		if all, cursor = append(all, games...), next; err != nil || next == 0 {
			return all, err
		}
	}
}

// page gives an expired game's summary in place of its report.
func (a *Archive) page(
	ctx context.Context, player string, cursor int64, report func(*race.Race) (protocol.Game, error),
) (reports []protocol.Game, next int64, err error) {
	entries, err := a.store.Range(ctx, historySet(player), cursor, PageSize+1)
	if err != nil {
		return nil, 0, err
	}
	if len(entries) > PageSize {
		entries, next = entries[:PageSize], entries[PageSize].Score
	}
	var gameKeys, summaryKeys []string
	for _, entry := range entries {
		gameKeys, summaryKeys = append(gameKeys, gameKey(entry.Member)), append(summaryKeys, summaryKey(entry.Member))
	}
	games, gamesErr := store.LoadMany[race.Race](ctx, a.store, gameKeys)
	summaries, err := store.LoadMany[protocol.Game](ctx, a.store, summaryKeys)
	if err := errors.Join(gamesErr, err); err != nil {
		return nil, 0, err
	}
	for i, game := range games {
		if summaries[i] != nil {
			reports = append(reports, *summaries[i])
		} else if game != nil {
			whole, err := report(game)
			if err != nil {
				return nil, 0, err
			}
			reports = append(reports, whole)
		}
	}
	return reports, next, nil
}

// Tally is how a player has done at one level, without assisted games.
type Tally struct {
	Played, Won int
	// Best is the result of BestGame, if any game was played.
	Best     Result
	BestGame string
}

// Tally counts a player's games at a level.
func (a *Archive) Tally(ctx context.Context, player string, level engine.Level) (Tally, error) {
	set := resultsSet(player, level)
	best, err := a.store.Range(ctx, set, 0, 1)
	if err != nil || len(best) == 0 {
		return Tally{}, err
	}
	counts, err := a.store.CountBelow(ctx, set, Result{Left: 1}.score(), store.ScoreLimit)
	if err != nil {
		return Tally{}, err
	}
	return Tally{Won: counts[0], Played: counts[1], Best: resultOf(best[0].Score), BestGame: best[0].Member}, nil
}

// Forget takes a player out of every list, and deletes the games in which no other player is left.
// Shared games hold no name, so they show an anonymous seat once the player's record is gone too.
// If it fails it can be run again.
func (a *Archive) Forget(ctx context.Context, player string) error {
	err := store.Drain(ctx, a.store, historySet(player), func(id string) error {
		game, err := store.Load[*race.Race](ctx, a.store, gameKey(id))
		if errors.Is(err, store.ErrNotFound) {
			return a.forgetSummary(ctx, id, player)
		} else if err != nil {
			return err
		}
		return a.forgetGame(ctx, game, player)
	})
	if err != nil {
		return err
	}
	return a.store.Unrank(ctx, unlistedSet, player)
}

func (a *Archive) forgetGame(ctx context.Context, game *race.Race, player string) error {
	var writes errgroup.Group
	for set, entry := range indexEntries(game, game.Racer(player)) {
		if set != historySet(player) {
			writes.Go(func() error { return a.store.Unrank(ctx, set, entry.Member) })
		}
	}
	if game.IsRanked() {
		writes.Go(func() error { return a.store.Unrank(ctx, leaderboardSet(game.Day, game.Level), player) })
	}
	writes.Go(func() error { return a.store.Delete(ctx, ghostKey(ghostID(game.ID, player))) })
	if err := writes.Wait(); err != nil {
		return err
	}
	people, err := a.people(ctx, game)
	if err != nil || len(people) > 1 {
		return err
	}
	return a.store.Delete(ctx, gameKey(game.ID))
}
