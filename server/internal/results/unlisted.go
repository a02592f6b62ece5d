package results

import (
	"context"
	"errors"
)

// unlistedSet holds the players whom the operator keeps off the leaderboards.
const unlistedSet = "unlisted"

// SetListed takes a player off every leaderboard and keeps them off, or puts all their results back.
// They keep their games and streaks.
func (a *Archive) SetListed(ctx context.Context, player string, listed bool) (err error) {
	if listed {
		err = a.store.Unrank(ctx, unlistedSet, player)
	} else {
		err = a.store.Rank(ctx, unlistedSet, player, 0)
	}
	if err != nil {
		return err
	}
	history, err := a.WholeHistory(ctx, player)
	for _, played := range history.Dailies() {
		if listed {
			err = errors.Join(err, a.readGames(ctx, decodeOutcome, a.addToLeaderboard, played.Game))
		} else {
			err = errors.Join(err, a.store.Unrank(ctx, leaderboardSet(played.Day, played.Level), player))
		}
	}
	return err
}
