package results

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/acesup/acesup/server/internal/store"
)

// WholeHistory is History for exporting and deleting, which must not miss a game that is still in the feed.
func (a *Archive) WholeHistory(ctx context.Context, player string) (History, error) {
	a.AwaitReaders(ctx)
	if err := a.histories.CatchUp(ctx); err != nil {
		return nil, err
	}
	return a.History(ctx, player)
}

// Forget takes a player out of every list, and deletes the games and cups in which no other player is left.
// Shared games hold no name, so they show an anonymous seat once the player's record is gone too.
// A damaged game is left for the operator, since it may be shared. If Forget fails it can be run again.
func (a *Archive) Forget(ctx context.Context, player string) error {
	err := store.Drain(ctx, a.store, historySet(player), func(member string) error {
		// Of a damaged entry, whatever can be read is used.
		played, _ := parsePlayed(store.Ranked{Member: member})
		return a.forgetGame(ctx, played, player)
	})
	if err == nil {
		err = store.Drain(ctx, a.store, cupsSet(player), func(cup string) error { return a.forgetCup(ctx, cup, player) })
	}
	if err != nil {
		return err
	}
	return errors.Join(a.forgetChallenges(ctx, player), a.forgetInheritedGhosts(ctx, player), a.store.Unrank(ctx, unlistedSet, player))
}

func (a *Archive) forgetGame(ctx context.Context, played Played, player string) error {
	var writes errgroup.Group
	writes.Go(func() error { return a.takeOffTable(ctx, played, player) })
	writes.Go(func() error { return a.store.Unrank(ctx, expiringSet, played.Game) })
	writes.Go(func() error { return a.forgetGhost(ctx, ghostID(played.Game, player), player) })
	games, err := a.loadMany(ctx, played.Game)
	if err := errors.Join(err, writes.Wait()); err != nil || len(games) == 0 {
		return err
	}
	// A merge may have given the game to someone else.
	if people, err := a.people(ctx, games[0]); err != nil || slices.ContainsFunc(people, func(other Player) bool { return other.ID != player }) {
		return err
	}
	if err := a.takeOffShortLists(ctx, games[0]); err != nil {
		return err
	}
	return a.store.Delete(ctx, gameKey(played.Game))
}

// takeOffTable removes an attempt from the site's leaderboard, or from its group's table.
func (a *Archive) takeOffTable(ctx context.Context, played Played, player string) error {
	if played.Group != "" {
		return a.groups.DropResult(ctx, played.Group, played.Day, player)
	}
	return a.store.Unrank(ctx, leaderboardSet(played.Day, played.Level), player)
}
